//! `slidec design`: the hardest puzzles that fit a board.

mod checkpoint_file;

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, ColorChoice, ValueEnum, value_parser};
use indicatif::HumanDuration;
use slide_api::{Limit, Metric, Solver};
use slide_design::{self as design, Design, DesignSearch, DesignSpec, Shapes, Shard, Stopped};
use slide_model::Size;
use slide_syntax::decode;

use self::checkpoint_file::CheckpointFile;
use crate::interrupt::interrupt_flag;
use crate::options::LimitFlags;
use crate::output::{Console, Content, DiagnosticFormat, OutputFlag, OutputFormat, Reporter};
use crate::status::Status;
use crate::{files, value_parsers};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(2);
const RESUMES: &str = "the same command goes on from the checkpoint";
const NEEDS_A_FILE: &str = "`--checkpoint FILE` would let it resume";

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
    #[arg(long, default_value = "unit", value_parser = value_parsers::metric())]
    metric: Metric,
    /// Which blocks to build from
    #[arg(long, default_value = "rectangles", value_parser = value_parsers::one_of(&Shapes::ALL, Shapes::name))]
    shapes: Shapes,
    /// Save the search to this file as it goes, and resume from it [default: one in the cache folder]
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
    output: OutputFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Slide,
    Json,
}

impl OutputFormat for Format {
    fn content(self) -> Content {
        if self == Self::Json { Content::Records } else { Content::Slide }
    }
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
    let (number, of) = numbers.ok_or("expected two numbers, such as 3/8")?;
    (1..=of).contains(&number).then_some(Shard { number, of }).ok_or("K must be from 1 to N")
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let default = if arguments.shard.is_some() { Format::Json } else { Format::Slide };
    let (format, destination) = arguments.output.choose(arguments.format, default)?;
    let console = Console::new(color, destination);
    console.check_destination(arguments.merge.iter().chain(&arguments.checkpoint))?;

    let mut reporter = Reporter::new(console, DiagnosticFormat::HumanOnStderr);
    let mut checkpoint = None;
    let (spec, designs) = if arguments.merge.is_empty() {
        let (spec, shard) = (arguments.spec()?, arguments.shard.unwrap_or(Shard::WHOLE));
        checkpoint = CheckpointFile::new(arguments.checkpoint.as_ref(), spec, shard);
        match arguments.search(spec, shard, checkpoint.as_ref(), &mut reporter)? {
            Some(designs) => (spec, designs),
            None => return Ok(reporter.abandon()),
        }
    } else {
        merge(&arguments.merge)?
    };
    reporter.console.print(&match format {
        Format::Json => design::json(&spec, arguments.shard, &designs),
        Format::Slide => design::slide_text(&spec, arguments.shard, &designs),
    })?;
    reporter.finish().inspect(|_| checkpoint.iter().for_each(CheckpointFile::discard))
}

impl Arguments {
    fn spec(&self) -> io::Result<DesignSpec> {
        let [rows, columns] = [self.rows, self.columns].map(|side| side.unwrap_or(1).into());
        let (metric, shapes) = (self.metric.into(), self.shapes);
        let (size, gaps, top) = (Size::new(rows, columns), self.gaps.into(), self.top as usize);
        design::checked(DesignSpec { size, gaps, top, metric, shapes }).map_err(io::Error::other)
    }

    /// `None` if it was cut short, which has then been reported.
    fn search(
        &self,
        spec: DesignSpec,
        shard: Shard,
        checkpoint: Option<&CheckpointFile>,
        reporter: &mut Reporter,
    ) -> io::Result<Option<Vec<Design>>> {
        let saved_state = checkpoint.map(CheckpointFile::load).transpose()?.unwrap_or_default();
        let solver = Solver::new(self.limits.for_whole_run()).with_cancel(interrupt_flag());
        let timed = match design::set_up(&solver, spec, shard, saved_state) {
            Ok(timed) => timed,
            Err(limit) => {
                return report_stop(reporter, limit, "while the blocks were being listed", RESUMES);
            }
        };
        let search = &timed.search;
        // A cache that cannot be written is no reason to refuse the search.
        let save = || match checkpoint.map(|file| file.save(&search.checkpoint())) {
            Some(Err(error)) if self.checkpoint.is_some() => Err(error),
            outcome => Ok(matches!(outcome, Some(Ok(())))),
        };
        // A file that cannot be written should be reported now, and not in an hour.
        if !save()? {
            reporter
                .warning(&format!("the search cannot be saved in the cache; {NEEDS_A_FILE}"))?;
        }
        reporter.console.check_destination(self.checkpoint.iter())?;

        let (began, done_at_start, mut saved) =
            (Instant::now(), search.part_done(), Instant::now());
        let on_tick = || {
            if saved.elapsed() >= CHECKPOINT_INTERVAL {
                save()?;
                saved = Instant::now();
            }
            reporter.console.show_status(progress(search, done_at_start, began.elapsed()))
        };
        let outcome = solver.run_with_ticks(|| design::run(&solver, &timed), on_tick)?;
        let advice = if save()? { RESUMES } else { NEEDS_A_FILE };
        let limit = match (outcome, checkpoint) {
            (Ok(designs), _) => return Ok(Some(designs)),
            (Err(Stopped::Limit(limit)), _) => limit,
            (Err(Stopped::WrongDiameter), Some(file)) => {
                return Err(file.error("is damaged: a diameter in it is false"));
            }
            (Err(Stopped::WrongDiameter), None) => panic!("two engines disagree on a diameter"),
        };
        let done = (100.0 * search.part_done()).floor();
        report_stop(reporter, limit, &format!("with about {done}% done"), advice)
    }
}

/// Says why the search gave no designs. The advice is for any limit but that of memory.
fn report_stop(
    reporter: &mut Reporter,
    limit: Limit,
    when: &str,
    advice: &str,
) -> io::Result<Option<Vec<Design>>> {
    let advice = if limit == Limit::Memory { "allow more with `--memory-limit`" } else { advice };
    reporter.warning(&format!("{} {when}; {advice}", limit.cause()))?;
    reporter.raise(Status::stopped_by(limit));
    Ok(None)
}

fn merge(paths: &[PathBuf]) -> io::Result<(DesignSpec, Vec<Design>)> {
    let read = |path: &PathBuf| {
        let name = files::shown(path);
        match decode(&files::read_bytes(path)?) {
            Ok((text, _)) => Ok((name, text)),
            Err(error) => Err(io::Error::other(format!("{name}: {error}"))),
        }
    };
    let files = paths.iter().map(read).collect::<io::Result<Vec<_>>>()?;
    design::merge::shards(&files).map_err(io::Error::other)
}

fn progress(search: &DesignSearch, done_at_start: f64, elapsed: Duration) -> String {
    let done = search.part_done();
    let mut parts = vec![format!("{:.1}% done", 100.0 * done)];
    // The first sets of blocks are the smallest, and say little about the rest.
    if done - done_at_start >= 0.01 {
        let left = elapsed.mul_f64((1.0 - done) / (done - done_at_start));
        parts.push(format!("about {} left", HumanDuration(left)));
    }
    parts.extend(search.largest_diameter().map(|best| format!("largest diameter so far: {best}")));
    parts.join(" · ")
}
