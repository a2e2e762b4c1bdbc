//! `slidec analyze`: each puzzle's state graph.

use std::io;
use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};
use slide_check::{Entry, describe};
use slide_model::{Method, Metric};
use slide_solver::graph::{Analysis, GraphScope, StateGraph, start_may_fit};
use slide_solver::{Budget, Limit, Resources};

use crate::collection::{Collection, JobHandle, Step};
use crate::files::SourceFile;
use crate::options::{self, Destination, Limits, Selection};
use crate::output::analysis::View;
use crate::output::style::Palette;
use crate::output::{Console, DiagnosticFormat, Reporter, dot, json};
use crate::status::Status;

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for *.slide, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// How to count moves [default: each puzzle's own metric]
    #[arg(long, value_parser = options::metric())]
    metric: Option<Metric>,
    /// Keep to the states that the start can reach
    #[arg(long)]
    reachable: bool,
    /// Figures for people or for programs, or the graph itself for Graphviz [default: as the --output file is named, or text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    #[value(alias = "human")]
    Text,
    Json,
    Dot,
}

#[derive(Default)]
struct Outcome {
    text: String,
    /// Why the metric does not suit the puzzle.
    refusal: Option<String>,
    /// What ran out, and what to do about it.
    shortfall: Option<String>,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let Arguments { paths, selection, limits, .. } = arguments;
    let format = arguments.format();
    let console = Console::new(color, arguments.destination.output.clone());
    let diagnostics =
        if format == Format::Json { DiagnosticFormat::Json } else { DiagnosticFormat::Aside };
    let mut reporter = Reporter::new(console, diagnostics);
    let palette = reporter.console.palette;

    let work = |file: &SourceFile, entry: Entry, turn: &JobHandle| {
        (arguments.analyze(file, &entry, turn, palette), entry)
    };
    let mut separator = "";
    Collection { paths, selection, limits }.run(&mut reporter, work, |reporter, file, step| {
        let Step::Puzzle((outcome, entry)) = step else { return Ok(()) };
        reporter.diagnostics(file, Some(&entry), &slide_check::static_diagnostics(&entry))?;
        if !outcome.text.is_empty() && format != Format::Json {
            reporter.console.print(std::mem::replace(&mut separator, "\n"))?;
        }
        reporter.console.print(&outcome.text)?;
        if let Some(shortfall) = outcome.shortfall {
            reporter.raise(Status::Unsettled);
            reporter.notice(&format!("{}: \"{}\": {shortfall}", file.name, entry.name))?;
        }
        reporter.refusal(file, &entry, outcome.refusal)
    })?;
    reporter.finish()
}

impl Arguments {
    fn format(&self) -> Format {
        self.destination.format(self.format).unwrap_or_default()
    }

    fn analyze(
        &self,
        file: &SourceFile,
        entry: &Entry,
        turn: &JobHandle,
        palette: Palette,
    ) -> Outcome {
        let Some(puzzle) = &entry.puzzle else { return Outcome::default() };
        let metric = self.metric.unwrap_or(entry.own_metric());
        if let refusal @ Some(_) = describe::refusal(puzzle, metric, Method::Optimal) {
            return Outcome { refusal, ..Outcome::default() };
        }
        let scope = if self.reachable { GraphScope::Reachable } else { GraphScope::Whole };
        let analyze = |resources: &Resources, budget: &Budget| {
            let shortfall =
                |limit| shortfall(limit, !self.reachable && start_may_fit(puzzle, resources));
            if self.format() == Format::Dot {
                let atlas = StateGraph::new(puzzle, metric, scope, resources, budget);
                let text =
                    atlas.and_then(|atlas| dot::graph(entry, puzzle, &atlas, resources, budget));
                let shortfall = text.as_ref().err().copied().map(shortfall);
                return Outcome { text: text.unwrap_or_default(), refusal: None, shortfall };
            }
            let analysis = &Analysis::of(puzzle, metric, scope, resources, budget);
            let view = View::new(entry, puzzle, metric, scope, analysis);

            Outcome {
                text: match self.format() {
                    Format::Json => json::analysis(file, &view),
                    _ => view.for_people(palette),
                },
                refusal: None,
                shortfall: analysis.limit.map(shortfall),
            }
        };
        turn.perform(&entry.name, analyze, |outcome| outcome.shortfall.is_none())
    }
}

fn shortfall(limit: Limit, may_narrow: bool) -> String {
    let narrow = if may_narrow { "; `--reachable` keeps to the start's component" } else { "" };
    match limit {
        Limit::Memory => format!("the graph is too large for the memory limit{narrow}"),
        Limit::Time => format!("the time limit ran out; `--time-limit 0` lifts it{narrow}"),
        _ => describe::limit(limit).to_owned(),
    }
}
