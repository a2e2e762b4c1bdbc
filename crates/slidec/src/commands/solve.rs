//! `slidec solve`: a solution of each puzzle, printed or written into its file.

use std::io;
use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};
use slide_check::describe::{self, counted};
use slide_check::{Choice, Diagnostic, Entry, Report, Turn, verify, write};
use slide_model::{Game, Method, Metric, Puzzle, Route};
use slide_solver::{Findings, Question};
use slide_syntax::{Edit, printable};

use crate::collection::{Collection, Step, save};
use crate::files::SourceFile;
use crate::foreign::Foreign;
use crate::options::{self, Destination, Limits, Selection};
use crate::output::style::{self, Palette};
use crate::output::{Console, DiagnosticFormat, Reporter, json};
use crate::status::Status;

const PAGE_WIDTH: usize = 80;

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for *.slide, or - for standard input
    #[arg(value_name = "PATH", required_unless_present = "position")]
    paths: Vec<PathBuf>,
    /// Solve this instead of a file: a puzzle in any format of `import`, such as '4 1 2/5 0 3'
    #[arg(long, value_name = "TEXT", conflicts_with = "paths")]
    position: Option<String>,
    /// How to count moves [default: each puzzle's own metric]
    #[arg(long, value_parser = options::metric())]
    metric: Option<Metric>,
    /// How to find the solution
    #[arg(long, default_value = "optimal", value_parser = options::method())]
    method: Method,
    /// Put each solution into its file; standard input is printed with its solutions
    #[arg(long, conflicts_with = "format")]
    write: bool,
    /// How to show the solution
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    foreign: Foreign,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Boards,
    Json,
}

struct Solved {
    entry: Entry,
    report: Report,
    /// Why what was asked for does not suit this puzzle.
    refusal: Option<String>,
    listing: String,
    edit: Option<Edit>,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let Arguments { paths, selection, limits, format, .. } = arguments;
    let console = Console::new(color, arguments.destination.output.clone());
    let diagnostics =
        if *format == Format::Json { DiagnosticFormat::Json } else { DiagnosticFormat::Aside };
    let mut reporter = Reporter::new(console, diagnostics);
    let palette = reporter.console.palette;

    let work = |file: &SourceFile, entry, turn: &Turn| arguments.solve(file, entry, turn, palette);
    let mut edits = Vec::new();
    let mut separator = "";
    let show = |reporter: &mut Reporter, file: &SourceFile, step: Step<Solved>| {
        let Step::Puzzle(solved) = step else {
            let edits = std::mem::take(&mut edits);
            let outcome =
                if arguments.write { save(reporter, file, &edits, "solution")? } else { None };
            return reporter.console.print(&outcome.unwrap_or_default());
        };
        reporter.report(file, &solved.entry, &solved.report)?;
        reporter.refusal(file, &solved.entry, solved.refusal)?;
        edits.extend(solved.edit);
        if !solved.listing.is_empty() && *format != Format::Json {
            reporter.console.print(std::mem::replace(&mut separator, "\n"))?;
        }
        reporter.console.print(&solved.listing)
    };
    let collection = Collection { paths, selection, limits };
    match &arguments.position {
        Some(text) => match arguments.foreign.position(text, &mut reporter)? {
            Some(file) => collection.run_on([Ok(file)].into_iter(), &mut reporter, work, show)?,
            None => return Ok(reporter.abandon()),
        },
        None if arguments.foreign.is_given() => {
            return Err(io::Error::other(
                "`--from` and `--target` go with `--position`; for a file, see `slidec import`",
            ));
        }
        None => collection.run(&mut reporter, work, show)?,
    }
    reporter.finish()
}

impl Arguments {
    fn solve(&self, file: &SourceFile, entry: Entry, turn: &Turn, palette: Palette) -> Solved {
        let (metric, method) = (self.metric.unwrap_or(entry.own_metric()), self.method);
        let puzzle = entry.puzzle.as_ref().filter(|_| entry.has_target());
        let refusal = puzzle.and_then(|puzzle| describe::refusal(puzzle, metric, method));
        let puzzle = puzzle.filter(|_| refusal.is_none());
        let questions = [Question::Route(metric, method)];
        let findings = puzzle
            .map_or_else(Findings::default, |puzzle| turn.answer(&entry.name, puzzle, &questions));
        let mut report = verify(&entry, &questions, &findings);
        let found = puzzle.zip(Choice::of(&entry, &findings, metric, method));

        // In a file with syntax errors there is no telling where a statement belongs.
        let is_writable = self.write && file.document.tree().errors.is_empty();
        let writable = found.filter(|(_, choice)| is_writable && choice.method == Some(method));
        let edit = writable.and_then(|(_, choice)| {
            write::solution_edit(&file.document, &entry, choice.route, metric, method)
        });
        let name = palette.paint(style::STRONG, &printable(&entry.name));
        let listing = match (found, self.format) {
            _ if self.write => String::new(),
            (Some((puzzle, choice)), Format::Json) => {
                json::solution(file, &entry, puzzle, metric, choice)
            }
            (Some((puzzle, choice @ Choice { route, .. })), format) => {
                let length = counted(route.length(metric), &format!("{metric} move"));
                let quality = if choice.is_optimal {
                    "optimal".to_owned()
                } else {
                    format!("by {}", choice.method_name())
                };
                let body = if format == Format::Boards { boards } else { text };
                format!("{name}: {length}, {quality}\n{}", body(puzzle, route, metric))
            }
            (None, Format::Json) => json::puzzle(file, &entry, &report),
            (None, _) => report
                .reason
                .as_ref()
                .map_or(String::new(), |why| format!("{name}: unsolvable: {why}\n")),
        };

        let is_mended = |diagnostic: &Diagnostic| {
            edit.as_ref().is_some_and(|edit| edit.span.covers(diagnostic.span()))
        };
        report.drop_advice();
        report.diagnostics.retain(|diagnostic| !is_mended(diagnostic));
        Solved { entry, report, refusal, listing, edit }
    }
}

fn text(puzzle: &Puzzle, route: &Route, metric: Metric) -> String {
    write::move_lines(puzzle, route, metric).iter().map(|line| format!("  {line}\n")).collect()
}

fn boards(puzzle: &Puzzle, route: &Route, metric: Metric) -> String {
    let mut game = Game::new(puzzle);
    let mut diagrams = vec![slide_render::diagram(&game, "start".to_owned())];
    for (steps, word) in route.moves(metric).zip(write::moves(puzzle, route, metric)) {
        steps.iter().for_each(|&step| game.play(step).expect("the solver has replayed this route"));
        diagrams.push(slide_render::diagram(&game, format!("{}. {word}", diagrams.len())));
    }
    format!("\n{}", slide_render::side_by_side(&diagrams, PAGE_WIDTH))
}
