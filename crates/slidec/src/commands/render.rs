//! `slidec render`: puzzles as an SVG picture.

use std::io;
use std::path::PathBuf;

use clap::{Args, ColorChoice};
use slide_check::describe::grouped;
use slide_check::{ChosenRoute, Entry, verify};
use slide_model::{Method, Metric};
use slide_render::svg::{self, MOST_ANIMATED_STEPS};
use slide_solver::Question;

use crate::collection::{Collection, JobHandle, Step};
use crate::files::{self, SourceFile};
use crate::options::{self, Destination, Limits, Selection};
use crate::output::{Console, DiagnosticFormat, Reporter, listing};
use crate::status::Status;

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for *.slide, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Have the picture play the solution
    #[arg(long)]
    animate: bool,
    /// The metric in which that solution is shortest [default: each puzzle's own]
    #[arg(long, requires = "animate", value_parser = options::metric())]
    metric: Option<Metric>,
    /// How to find it
    #[arg(long, requires = "animate", default_value = "optimal", value_parser = options::method())]
    method: Method,
    /// The one format
    #[arg(long, default_value = "svg", value_parser = ["svg"])]
    format: String,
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
    let work = |_: &SourceFile, entry: Entry, turn: &JobHandle| {
        let metric = arguments.metric.unwrap_or(entry.own_metric());
        let (to_solve, mut refusal) = if arguments.animate {
            crate::collection::to_solve(&entry, metric, *method)
        } else {
            (None, None)
        };
        let is_solved = to_solve.is_some();
        let questions = Vec::from_iter(is_solved.then_some(Question::Route(metric, *method)));
        let findings = turn.answer_about(&entry, &questions);
        let mut report = verify(&entry, &questions, &findings);
        report.drop_advice();
        if !arguments.animate {
            report.diagnostics = slide_check::static_diagnostics(&entry);
        }
        let mut choice = ChosenRoute::of(&entry, &findings, metric, *method).filter(|_| is_solved);
        if choice.take_if(|choice| choice.route.steps.len() > MOST_ANIMATED_STEPS).is_some() {
            refusal = Some(format!(
                "only a solution of up to {} steps is animated",
                grouped(MOST_ANIMATED_STEPS)
            ));
        }
        let found = choice.map(|choice| (metric, choice));
        let listing =
            entry.puzzle.as_ref().map(|puzzle| listing::of(&entry, puzzle, &report, found));
        (entry, report, refusal, listing)
    };
    let (mut listings, mut stems) = (Vec::new(), Vec::new());
    Collection { paths, selection, limits }.run(&mut reporter, work, |reporter, file, step| {
        let Step::Puzzle((entry, report, refusal, listing)) = step else {
            stems.push(files::stem(&file.path));
            return Ok(());
        };
        listings.extend(listing);
        reporter.report(file, &entry, &report)?;
        reporter.refusal(file, &entry, refusal)
    })?;
    if listings.is_empty() {
        return Ok(reporter.abandon());
    }
    reporter.console.print(&svg::pictures(&listing::title(&listings, &stems), &listings))?;
    reporter.finish()
}
