//! `slidec export`: each puzzle as JSON that a game can load.

use std::io;
use std::path::PathBuf;

use clap::{Args, ColorChoice};
use slide_api::{Exported, LEVEL_SCHEMA, Metric, Puzzle, Record, Solver};

use crate::collection::{Collection, Item};
use crate::options::{LimitFlags, ProofFlag, Selection};
use crate::output::{Console, Content, DiagnosticFormat, OutputFlag, Reporter};
use crate::status::Status;
use crate::value_parsers;

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for *.slide, or - for standard input
    #[arg(value_name = "PATH", required_unless_present = "schema")]
    paths: Vec<PathBuf>,
    /// The metric in which the solution is shortest [default: each puzzle's own]
    #[arg(long, value_parser = value_parsers::metric())]
    metric: Option<Metric>,
    /// How to find the solution
    #[arg(long, default_value = "optimal", value_parser = value_parsers::or_hand(value_parsers::USUAL_METHODS))]
    method: value_parsers::MethodOrHand,
    /// The one format: a line of JSON for each puzzle [default: a list for a .json file, or else that]
    #[arg(long, value_parser = ["json"])]
    format: Option<String>,
    /// Print the JSON Schema of such a line instead
    #[arg(long, conflicts_with = "paths")]
    schema: bool,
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
    let content = if arguments.schema { Content::Json } else { Content::Records };
    let console =
        Console::new(color, arguments.output.holding(content, arguments.format.is_some())?);
    let mut reporter = Reporter::new(console, DiagnosticFormat::HumanOnStderr);
    if arguments.schema {
        reporter.console.print(LEVEL_SCHEMA)?;
        return reporter.finish();
    }
    let options = arguments.method.options().metric(arguments.metric);
    let work = |solver: &Solver, puzzle: &Puzzle| {
        solver
            .export(puzzle, &options)
            .map(|Exported { report, level, .. }| (report, level.to_json() + "\n"))
    };
    let limits = arguments.proof.with(limits);
    Collection { paths, selection, limits }.run(&mut reporter, work, |reporter, file, item| {
        match item {
            Item::Puzzle(puzzle, Ok((report, level))) => {
                reporter.report(file, &puzzle, report)?;
                reporter.console.print(&level)
            }
            Item::Puzzle(puzzle, Err(error)) => reporter.failed_operation(file, &puzzle, &error),
            Item::EndOfFile => Ok(()),
        }
    })?;
    reporter.finish()
}
