//! `slidec export`: each puzzle as JSON that a game can load.

use std::io;
use std::path::PathBuf;

use clap::{Args, ColorChoice};
use slide_check::{ChosenRoute, Entry, verify};
use slide_model::{Method, Metric};
use slide_solver::Question;

use crate::collection::{Collection, JobHandle, Step};
use crate::files::SourceFile;
use crate::options::{self, Destination, Limits, Selection};
use crate::output::{Console, DiagnosticFormat, Reporter, json};
use crate::status::Status;

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for *.slide, or - for standard input
    #[arg(value_name = "PATH", required_unless_present = "schema")]
    paths: Vec<PathBuf>,
    /// The metric in which the solution is shortest [default: each puzzle's own]
    #[arg(long, value_parser = options::metric())]
    metric: Option<Metric>,
    /// How to find the solution
    #[arg(long, default_value = "optimal", value_parser = options::method())]
    method: Method,
    /// The one format: a line of JSON for each puzzle
    #[arg(long, default_value = "json", value_parser = ["json"])]
    format: String,
    /// Print the JSON Schema of such a line instead
    #[arg(long, conflicts_with = "paths")]
    schema: bool,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let Arguments { paths, selection, limits, method, .. } = arguments;
    let console = Console::new(color, arguments.destination.output.clone());
    let mut reporter = Reporter::new(console, DiagnosticFormat::Aside);
    if arguments.schema {
        reporter.console.print(slide_render::level::SCHEMA)?;
        return reporter.finish();
    }
    let work = |file: &SourceFile, mut entry: Entry, turn: &JobHandle| {
        let metric = arguments.metric.unwrap_or(entry.own_metric());
        let (puzzle, refusal) = crate::collection::to_solve(&entry, metric, *method);
        let mut questions = Vec::new();
        if puzzle.is_some() {
            entry.also_report(metric);
            questions.push(Question::Route(metric, *method));
            questions.extend(
                slide_check::questions::for_counts(&entry).into_iter().map(|it| limits.deepen(it)),
            );
        }
        let findings = turn.answer_about(&entry, &questions);
        let mut report = verify(&entry, &questions, &findings);
        report.drop_advice();
        let choice = ChosenRoute::of(&entry, &findings, metric, *method);
        let level = entry.puzzle.as_ref().filter(|_| refusal.is_none());
        let level = level.map(|puzzle| json::level(file, &entry, puzzle, &report, metric, choice));
        match level.transpose() {
            Ok(level) => (entry, report, refusal, level),
            Err(why) => (entry, report, Some(why.to_owned()), None),
        }
    };
    Collection { paths, selection, limits }.run(&mut reporter, work, |reporter, file, step| {
        let Step::Puzzle((entry, report, refusal, level)) = step else { return Ok(()) };
        reporter.report(file, &entry, &report)?;
        reporter.refusal(file, &entry, refusal)?;
        reporter.console.print(&level.unwrap_or_default())
    })?;
    reporter.finish()
}
