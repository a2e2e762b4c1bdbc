//! `slidec design`: the hardest puzzles that fit a board.

mod checkpoint;
mod merge;
mod records;

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, ColorChoice, ValueEnum, value_parser};
use indicatif::HumanDuration;
use slide_check::describe::{self, counted};
use slide_check::write;
use slide_model::{Metric, Size};
use slide_solver::Limit;
use slide_solver::design::{Design, DesignError, DesignSearch, DesignSpec, Shapes, Shard};

use self::checkpoint::CheckpointFile;
use crate::background::{interrupt_flag, watch};
use crate::options::{self, Destination, Limits};
use crate::output::{Console, DiagnosticFormat, Reporter};
use crate::status::Status;

const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(2);

#[derive(Args)]
#[command(mut_arg("time_limit", |arg| arg.help("The time for the whole search [default: none]")))]
pub struct Arguments {
    /// The height of the board
    #[arg(long, value_name = "R", required_unless_present = "merge", value_parser = value_parser!(u8).range(1..))]
    rows: Option<u8>,
    /// The width of the board
    #[arg(long, value_name = "C", required_unless_present = "merge", value_parser = value_parser!(u8).range(1..))]
    columns: Option<u8>,
    /// How many cells stay empty
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(1..))]
    gaps: u8,
    /// How many sets of blocks to print
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u32).range(1..))]
    top: u32,
    /// How to count moves
    #[arg(long, default_value = "unit", value_parser = options::metric())]
    metric: Metric,
    /// Which blocks to build from
    #[arg(long, default_value = "rectangles", value_parser = options::one_of(Shapes::ALL, Shapes::name))]
    shapes: Shapes,
    /// Save the search to this file as it goes, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Do only part K of N, counting from 1, for `--merge` to join
    #[arg(long, value_name = "K/N", value_parser = shard)]
    shard: Option<Shard>,
    /// Join the JSON of every shard of a search; - is standard input
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["rows", "columns", "gaps", "top", "metric", "shapes", "checkpoint", "shard"])]
    merge: Vec<PathBuf>,
    /// A .slide file, or JSON [default: slide, but json for a shard]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    #[value(alias = "text")]
    Slide,
    Json,
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
    let (number, of) = numbers.ok_or("expected two numbers, such as 3/8")?;
    (1..=of).contains(&number).then_some(Shard { number, of }).ok_or("K must be from 1 to N")
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let console = Console::new(color, arguments.destination.output.clone());
    console.check_destination(arguments.merge.iter().chain(&arguments.checkpoint))?;

    let mut reporter = Reporter::new(console, DiagnosticFormat::Aside);
    let (brief, designs) = if arguments.merge.is_empty() {
        let brief = arguments.brief()?;
        match arguments.search(brief, &mut reporter)? {
            Some(designs) => (brief, designs),
            None => return Ok(reporter.abandon()),
        }
    } else {
        merge::shards(&arguments.merge)?
    };
    let usual = if arguments.shard.is_some() { Format::Json } else { Format::Slide };
    let format = arguments.destination.format(arguments.format).unwrap_or(usual);
    reporter.console.print(&match format {
        Format::Json => records::json(&brief, arguments.shard, &designs),
        Format::Slide => {
            let sources =
                (1..).zip(&designs).map(|(rank, design)| records::source(&brief, rank, design));
            let mut heading = write::comment(&records::command_line(&brief, arguments.shard));
            heading.extend(
                designs.is_empty().then(|| write::comment("No set of blocks fell to this shard.")),
            );
            [heading].into_iter().chain(sources).collect::<Vec<String>>().join("\n")
        }
    })?;
    reporter.finish()
}

impl Arguments {
    fn brief(&self) -> io::Result<DesignSpec> {
        let [rows, columns] = [self.rows, self.columns].map(|side| side.unwrap_or(1).into());
        let Self { metric, shapes, .. } = *self;
        let (size, gaps, top) = (Size::new(rows, columns), self.gaps.into(), self.top as usize);
        checked(DesignSpec { size, gaps, top, metric, shapes }).map_err(io::Error::other)
    }

    /// `None` if it was cut short, which has then been reported.
    fn search(
        &self,
        brief: DesignSpec,
        reporter: &mut Reporter,
    ) -> io::Result<Option<Vec<Design>>> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let checkpoint = self.checkpoint.as_ref().map(|path| CheckpointFile { path, brief, shard });
        let ledger = checkpoint.as_ref().map(CheckpointFile::load).transpose()?.unwrap_or_default();
        let sweep = DesignSearch::new(brief, shard, ledger);
        let save = || checkpoint.as_ref().map_or(Ok(()), |file| file.save(&sweep.checkpoint()));
        // A file that cannot be written should be known of now, and not in an hour.
        save()?;
        reporter.console.check_destination(self.checkpoint.iter())?;

        let resources = self.limits.resources();
        let budget =
            resources.budget().with_cancel(interrupt_flag()?).with_time(self.limits.chosen_time());
        let (began, head_start, mut saved) = (Instant::now(), sweep.part_done(), Instant::now());
        let on_tick = || {
            if saved.elapsed() >= BETWEEN_CHECKPOINTS {
                save()?;
                saved = Instant::now();
            }
            reporter.console.show_status(progress(&sweep, head_start, began.elapsed()))
        };
        let outcome = watch(&budget, || sweep.run(&resources, &budget), on_tick)?;
        save()?;
        let limit = match (outcome, &checkpoint) {
            (Ok(designs), _) => return Ok(Some(designs)),
            (Err(DesignError::Limit(limit)), _) => limit,
            (Err(DesignError::WrongDiameter), Some(file)) => {
                return Err(file.damaged("a diameter in it is false"));
            }
            (Err(DesignError::WrongDiameter), None) => panic!("two engines disagree on a diameter"),
        };
        let advice = match checkpoint {
            _ if limit == Limit::Memory => "allow more with `--memory-limit`",
            Some(_) => "the same command goes on from the checkpoint",
            None => "`--checkpoint FILE` would let it resume",
        };
        let done = (100.0 * sweep.part_done()).floor();
        reporter
            .notice(&format!("{} with about {done}% done; {advice}", describe::limit(limit)))?;
        reporter.raise(if limit == Limit::Cancelled {
            Status::Interrupted
        } else {
            Status::Unsettled
        });
        Ok(None)
    }
}

fn checked(brief: DesignSpec) -> Result<DesignSpec, String> {
    let DesignSpec { size, gaps, shapes, .. } = brief;
    if size.area() > shapes.most_cells() {
        let (most, area) = (shapes.most_cells(), size.area());
        Err(format!(
            "a search of {} takes at most {most} cells, and {size} has {area}",
            shapes.name()
        ))
    } else if !(1..size.area()).contains(&gaps) {
        Err(format!("a {size} board with {} has no room for a block", counted(gaps, "gap")))
    } else if brief.metric == Metric::Multi {
        Err("`multi` counts moves only in a tile puzzle, and a search tries larger blocks too"
            .to_owned())
    } else {
        Ok(brief)
    }
}

fn progress(sweep: &DesignSearch, head_start: f64, elapsed: Duration) -> String {
    let done = sweep.part_done();
    let mut parts = vec![format!("{:.1}% done", 100.0 * done)];
    // The first stocks are the smallest, and say little about the rest.
    if done - head_start >= 0.01 {
        let left = elapsed.mul_f64((1.0 - done) / (done - head_start));
        parts.push(format!("about {} left", HumanDuration(left)));
    }
    parts.extend(sweep.largest_diameter().map(|best| format!("largest diameter so far: {best}")));
    parts.join(" · ")
}
