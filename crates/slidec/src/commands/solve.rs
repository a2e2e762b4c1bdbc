//! `slidec solve`: a solution of each puzzle, printed or written into its file.

use std::io;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, ValueEnum};
use slide_check::describe::{self, counted};
use slide_check::{Code, Diagnostic, Entry, Turn, verify, write};
use slide_model::{Game, Method, Metric, Puzzle, Route};
use slide_solver::{Answer, Findings, Question};
use slide_syntax::{Edit, apply_edits, printable};

use crate::collection::{Collection, Step};
use crate::files::SourceFile;
use crate::options::{self, Destination, Limits, Selection};
use crate::output::style::{self, Palette};
use crate::output::{Console, DiagnosticFormat, Reporter, json};
use crate::status::Status;

const PAGE_WIDTH: usize = 80;

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for *.slide, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// How to count moves [default: each puzzle's own metric]
    #[arg(long, value_parser = options::metric())]
    metric: Option<Metric>,
    /// How to find the solution
    #[arg(long, default_value = "optimal", value_parser = method())]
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
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Boards,
    Json,
}

fn method() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(Method::ALL.map(Method::name))
        .try_map(|name| Method::from_name(&name).ok_or("unknown"))
}

struct Solved {
    entry: Entry,
    diagnostics: Vec<Diagnostic>,
    unsettled: bool,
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
    Collection { paths, selection, limits }.run(&mut reporter, work, |reporter, file, step| {
        let Step::Puzzle(solved) = step else {
            return if arguments.write {
                save(reporter, file, &std::mem::take(&mut edits))
            } else {
                Ok(())
            };
        };
        reporter.diagnostics(file, Some(&solved.entry), &solved.diagnostics)?;
        if let Some(refusal) = solved.refusal {
            reporter.failure(&io::Error::other(format!(
                "{}: \"{}\": {refusal}",
                file.name, solved.entry.name
            )))?;
        }
        if solved.unsettled {
            reporter.raise(Status::Unsettled);
        }
        edits.extend(solved.edit);
        if !solved.listing.is_empty() && *format != Format::Json {
            reporter.console.print(std::mem::replace(&mut separator, "\n"))?;
        }
        reporter.console.print(&solved.listing)
    })?;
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
        let report = verify(&entry, &questions, &findings);
        // Where the proof ran out, a route that is merely short is still worth showing.
        let has_route =
            |&method: &Method| findings.route(metric, method).and_then(Answer::route).is_some();
        let fallback =
            Method::ALL.into_iter().find(has_route).filter(|_| !self.write && !has_route(&method));
        let method = fallback.unwrap_or(method);
        let answer = findings.route(metric, method);
        let found = puzzle.zip(answer.and_then(Answer::route));

        // In a file with syntax errors there is no telling where a statement belongs.
        let writable = found.filter(|_| self.write && file.document.tree().errors.is_empty());
        let edit = writable.and_then(|(_, route)| {
            write::solution_edit(&file.document, &entry, route, metric, method)
        });
        let optimal = answer.and_then(Answer::optimum).is_some();
        let name = palette.paint(style::STRONG, &printable(&entry.name));
        let listing = match (found, self.format) {
            _ if self.write => String::new(),
            (Some((puzzle, route)), Format::Json) => {
                json::solution(file, &entry, metric, method, optimal, puzzle, route)
            }
            (Some((puzzle, route)), format) => {
                let length = counted(route.length(metric), &format!("{metric} move"));
                let quality = if optimal { "optimal".to_owned() } else { format!("by {method}") };
                let body = if format == Format::Boards { boards } else { text };
                format!("{name}: {length}, {quality}\n{}", body(puzzle, route, metric))
            }
            (None, Format::Json) => json::puzzle(file, &entry, &report),
            (None, _) => report
                .reason
                .as_ref()
                .map_or(String::new(), |why| format!("{name}: unsolvable: {why}\n")),
        };

        let mut diagnostics = report.diagnostics;
        let is_mended = |diagnostic: &Diagnostic| {
            edit.as_ref().is_some_and(|edit| edit.span.covers(diagnostic.span()))
        };
        diagnostics.retain(|diagnostic| {
            diagnostic.code != Code::SuboptimalSolution && !is_mended(diagnostic)
        });
        Solved { entry, diagnostics, unsettled: report.unsettled, refusal, listing, edit }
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

fn save(reporter: &mut Reporter, file: &SourceFile, edits: &[Edit]) -> io::Result<()> {
    let text = apply_edits(file.document.text(), edits);
    let errors = file.document.all_syntax_errors();
    // Only the start of such a file was read, and that must not pass for the whole.
    if errors.iter().any(|error| matches!(error.code, Code::BadEncoding | Code::TooLarge)) {
        return Ok(());
    }
    if file.is_stdin() {
        return reporter.console.print_bytes(&file.encode(&text));
    }
    let outcome = if !errors.is_empty() {
        "left alone, because it has syntax errors".to_owned()
    } else if edits.is_empty() {
        "nothing to write".to_owned()
    } else if let Err(error) = file.rewrite(&text) {
        return reporter.failure(&error);
    } else {
        format!("wrote {}", counted(edits.len(), "solution"))
    };
    reporter.console.print(&format!("{}: {outcome}\n", printable(&file.name)))
}
