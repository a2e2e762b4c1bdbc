//! `slidec pack`: chooses, sorts, merges and splits puzzles.

use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::{Args, ColorChoice};
use slide_api::internal::range_from_text;
use slide_api::{Metric, Pack, PackOptions, Puzzle, Solver};
use slide_syntax::{counted, printable, quoted};

use crate::collection::{Collection, Item};
use crate::options::{LimitFlags, OrderFlags, ProofFlag, Selection};
use crate::output::{Console, Content, DiagnosticFormat, OutputFlag, Reporter};
use crate::status::Status;
use crate::{files, value_parsers};

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for *.slide, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Only puzzles with this optimum, such as 12, 10..20 or 30..
    #[arg(long, value_name = "RANGE", value_parser = range_from_text)]
    moves: Option<RangeInclusive<u32>>,
    /// The metric for --moves and --sort [default: each puzzle's own]
    #[arg(long, value_parser = value_parsers::metric())]
    metric: Option<Metric>,
    /// Keep only the first of puzzles that repeat each other
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    sorting: OrderFlags,
    /// Call the puzzles by this name and their number
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// Write a new file for each puzzle into this folder
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    split: Option<PathBuf>,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    proof: ProofFlag,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let Arguments { paths, selection, limits, .. } = arguments;
    let console = Console::new(color, arguments.output.holding(Content::Slide, false)?);
    let mut reporter = Reporter::new(console, DiagnosticFormat::HumanOnStderr);
    let options = arguments.options();
    // A wrong name should be refused before any search.
    Pack::of([], &options).map_err(io::Error::other)?;

    let work = |solver: &Solver, puzzle: &Puzzle| options.measure(solver, puzzle);
    let (mut measured, limits) = (Vec::new(), arguments.proof.with(limits));
    Collection { paths, selection, limits }.run(&mut reporter, work, |reporter, file, item| {
        let Item::Puzzle(puzzle, report) = item else { return Ok(()) };
        let errors = puzzle.diagnostics().into_iter().filter(|it| it.is_error()).collect();
        reporter.diagnostics(file, Some(&puzzle), errors)?;
        measured.push((puzzle, report));
        Ok(())
    })?;
    // A pack that lacks a puzzle by accident could be taken for the whole collection.
    if reporter.status() != Status::Success {
        reporter.note("nothing was written")?;
        return Ok(reporter.abandon());
    }

    let pack = Pack::of(measured, &options).map_err(io::Error::other)?;
    report_doubts(&pack, &mut reporter)?;
    if pack.puzzles.is_empty() {
        let status = if pack.undecided.is_empty() { Status::Failed } else { Status::LimitReached };
        reporter.error(status, "no puzzle was chosen, so nothing was written")?;
        return Ok(reporter.abandon());
    }
    match &arguments.split {
        Some(folder) => split(&pack, folder, &mut reporter)?,
        None => {
            if let Some(name) = pack.repeated_name() {
                let name = quoted(name);
                reporter
                    .warning(&format!("two puzzles are named {name}; `--name` renames them all"))?;
            }
            reporter.console.print(&pack.text().map_err(io::Error::other)?)?;
        }
    }
    reporter.finish()
}

impl Arguments {
    fn options(&self) -> PackOptions {
        let options = PackOptions::default()
            .moves(self.moves.clone())
            .metric(self.metric)
            .sort(self.sorting.order())
            .reverse(self.sorting.reverse)
            .unique(self.unique);
        self.name.iter().fold(options, PackOptions::name)
    }
}

fn report_doubts(pack: &Pack, reporter: &mut Reporter) -> io::Result<()> {
    const REMEDY: &str = "raise `--time-limit`, and for a large board of tiles add `--prove`";
    let shown =
        |puzzle: &Puzzle| format!("{}: {} is left out", puzzle.path(), quoted(puzzle.name()));
    for puzzle in &pack.repeats {
        reporter.note(&format!("{}, as it repeats an earlier puzzle", shown(puzzle)))?;
    }
    for puzzle in &pack.undecided {
        reporter.raise(Status::LimitReached);
        let why = "as its optimum is not known to be in the range";
        reporter.warning(&format!("{}, {why}; {REMEDY}", shown(puzzle)))?;
    }
    for puzzle in &pack.unproved {
        reporter.raise(Status::LimitReached);
        let (path, name) = (puzzle.path(), quoted(puzzle.name()));
        reporter.warning(&format!(
            "{path}: {name} may be out of order, as its optimum is not proved; {REMEDY}"
        ))?;
    }
    Ok(())
}

fn split(pack: &Pack, folder: &Path, reporter: &mut Reporter) -> io::Result<()> {
    let all = pack.files().map_err(io::Error::other)?;
    std::fs::create_dir_all(folder).map_err(|error| files::failure("make", folder, &error))?;
    let mut written = 0;
    for (name, text) in &all {
        written += usize::from(files::write_new(&folder.join(name), text.as_bytes())?);
    }
    let kept = match all.len() - written {
        0 => String::new(),
        count => format!(", and found {} there already", counted(count, "file")),
    };
    let others = files::find(&[folder.to_owned()]).len().saturating_sub(all.len());
    let folder = folder.display().to_string();
    if others > 0 {
        let others = counted(others, "other `.slide` file");
        reporter.warning(&format!("{folder} also holds {others}, perhaps of an earlier split"))?;
    }
    let outcome = format!("wrote {} to {}{kept}\n", counted(written, "file"), printable(&folder));
    reporter.console.print_to_stderr(&outcome)
}
