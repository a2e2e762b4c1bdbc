//! `slidec compare`: the methods side by side.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};
use slide_api::{
    Comparison, Lengths, Measured, Method, Metric, Puzzle, Record, SolveOptions, Solver,
};

use crate::collection::{Collection, Item};
use crate::options::{LimitFlags, ProofFlag, Selection};
use crate::output::{
    Console, Content, DiagnosticFormat, OutputFlag, OutputFormat, Reporter, comparison,
};
use crate::status::Status;
use crate::value_parsers;

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for *.slide, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// How to count moves [default: each puzzle's own metric]
    #[arg(long, value_parser = value_parsers::metric())]
    metric: Option<Metric>,
    /// The methods to compare
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_values_t = value_parsers::USUAL_METHODS, value_parser = value_parsers::any_method())]
    methods: Vec<Method>,
    /// With astar, multiply the heuristic by W, for a route at most W times the optimum [default: 1]
    #[arg(long, value_name = "W", value_parser = value_parsers::weight)]
    weight: Option<f64>,
    /// How to show the figures [default: as the --output file is named, or text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    proof: ProofFlag,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl OutputFormat for Format {
    fn content(self) -> Content {
        if self == Self::Json { Content::Records } else { Content::Text }
    }
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let Arguments { paths, selection, limits, methods, weight, .. } = arguments;
    if weight.is_some() && !methods.contains(&Method::AStar) {
        return Err(io::Error::other("`--weight` goes with `astar` among the `--methods`"));
    }
    let (format, destination) = arguments.output.choose(arguments.format, Format::Text)?;
    let console = Console::new(color, destination);
    let mut reporter = Reporter::new(console, DiagnosticFormat::beside(format.content()));

    let options = SolveOptions::default().metric(arguments.metric).weight(weight.unwrap_or(1.0));
    let work = |solver: &Solver, puzzle: &Puzzle| solver.compare(puzzle, methods, &options);
    // Counts in different metrics cannot be averaged together.
    let mut by_metric: BTreeMap<Metric, Vec<Lengths>> = BTreeMap::new();
    let limits = arguments.proof.with(limits);
    Collection { paths, selection, limits }.run(&mut reporter, work, |reporter, file, item| {
        match item {
            Item::Puzzle(puzzle, Ok(Measured { report, metric, lengths, .. })) => {
                if !lengths.is_empty() {
                    by_metric.entry(metric).or_default().push(lengths);
                }
                reporter.report(file, &puzzle, report)
            }
            Item::Puzzle(puzzle, Err(error)) => reporter.failed_operation(file, &puzzle, &error),
            Item::EndOfFile => Ok(()),
        }
    })?;

    let palette = reporter.console.palette;
    let each = by_metric.iter().map(|(&metric, puzzles)| match format {
        Format::Text => comparison::table(metric, puzzles, palette),
        Format::Json => {
            Comparison::of(metric, puzzles).iter().map(|row| row.to_json() + "\n").collect()
        }
    });
    let output = match format {
        Format::Text if by_metric.is_empty() => {
            return reporter.finish_empty("No puzzle was solved.\n");
        }
        Format::Text => each.collect::<Vec<String>>().join("\n"),
        Format::Json => each.collect(),
    };
    reporter.console.print(&output)?;
    reporter.finish()
}
