//! `slidec compare`: the methods side by side.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};
use slide_check::{Entry, Report, verify};
use slide_model::{Method, Metric};
use slide_solver::{Answer, Findings, Question, check_method};

use crate::collection::{Collection, JobHandle, Step};
use crate::files::SourceFile;
use crate::options::{self, Destination, Limits, Selection};
use crate::output::comparison::{self, Lengths};
use crate::output::{Console, DiagnosticFormat, Reporter, json};
use crate::status::Status;

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for *.slide, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// How to count moves [default: each puzzle's own metric]
    #[arg(long, value_parser = options::metric())]
    metric: Option<Metric>,
    /// How to show the figures [default: as the --output file is named, or text]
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
    Text,
    Json,
}

struct Measured {
    entry: Entry,
    report: Report,
    /// Why the metric does not suit this puzzle.
    refusal: Option<String>,
    metric: Metric,
    lengths: Lengths,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let Arguments { paths, selection, limits, .. } = arguments;
    let format = arguments.destination.format(arguments.format).unwrap_or_default();
    let console = Console::new(color, arguments.destination.output.clone());
    let diagnostics =
        if format == Format::Json { DiagnosticFormat::Json } else { DiagnosticFormat::Aside };
    let mut reporter = Reporter::new(console, diagnostics);

    let work = |_: &SourceFile, entry, turn: &JobHandle| arguments.measure(entry, turn);
    // Counts in different metrics cannot be averaged together.
    let mut by_metric: BTreeMap<Metric, Vec<Lengths>> = BTreeMap::new();
    Collection { paths, selection, limits }.run(&mut reporter, work, |reporter, file, step| {
        let Step::Puzzle(measured) = step else { return Ok(()) };
        reporter.report(file, &measured.entry, &measured.report)?;
        reporter.refusal(file, &measured.entry, measured.refusal)?;
        if !measured.lengths.is_empty() {
            by_metric.entry(measured.metric).or_default().push(measured.lengths);
        }
        Ok(())
    })?;

    let palette = reporter.console.palette;
    let each = by_metric.iter().map(|(&metric, puzzles)| match format {
        Format::Text => comparison::table(metric, puzzles, palette),
        Format::Json => {
            comparison::rows(puzzles).map(|row| json::comparison(metric, &row)).collect()
        }
    });
    let output = match format {
        Format::Text if by_metric.is_empty() => "No puzzle was solved.\n".to_owned(),
        Format::Text => each.collect::<Vec<String>>().join("\n"),
        Format::Json => each.collect(),
    };
    reporter.console.print(&output)?;
    reporter.finish()
}

impl Arguments {
    fn measure(&self, entry: Entry, turn: &JobHandle) -> Measured {
        let metric = self.metric.unwrap_or(entry.own_metric());
        let (puzzle, refusal) = crate::collection::to_solve(&entry, metric, Method::Optimal);

        // The cheapest come first, since they share one clock.
        let methods = [Method::Layers, Method::Fringe, Method::Quick, Method::Optimal]
            .into_iter()
            .filter(|&method| puzzle.is_some_and(|puzzle| check_method(method, puzzle).is_ok()));
        // The optimum needs no route, and it is no failure if it stays out of reach.
        let question = |method| match puzzle {
            Some(puzzle) if method == Method::Optimal => {
                self.limits.deepen(Question::count_or_estimate(puzzle, metric))
            }
            _ => Question::Route(metric, method),
        };
        let questions: Vec<Question> = methods.clone().map(question).collect();
        let findings = turn.answer_about(&entry, &questions);
        let lengths = methods
            .filter_map(|method| Some((method, length(&findings, metric, method)?)))
            .collect();

        let mut report = verify(&entry, &questions, &findings);
        report.drop_advice();
        Measured { entry, report, refusal, metric, lengths }
    }
}

fn length(findings: &Findings, metric: Metric, method: Method) -> Option<u32> {
    match method {
        Method::Optimal => findings.count(metric).and_then(Answer::optimum),
        _ => Some(findings.route(metric, method)?.route()?.length(metric)),
    }
}
