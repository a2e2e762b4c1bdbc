//! `slidec solve`: a solution of each puzzle, printed or written into its file.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};
use slide_check::{ChosenRoute, Diagnostic, Entry, Report, verify, write};
use slide_model::{Method, Metric};
use slide_render::terminal::Page;
use slide_render::{Listing, StyledText, html, markdown, svg};
use slide_solver::{Findings, Question};
use slide_syntax::Edit;

use crate::collection::{Collection, JobHandle, Step, save};
use crate::files::{self, SourceFile};
use crate::foreign::Foreign;
use crate::options::{self, Destination, Limits, Selection};
use crate::output::style::{self, Palette};
use crate::output::{Console, DiagnosticFormat, Reporter, json, listing};
use crate::status::Status;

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
    /// How to show the solution [default: as the --output file is named, or text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Draw the board only every N moves [default: as suits the format and the route]
    #[arg(long, value_name = "N", conflicts_with = "write")]
    every: Option<NonZeroUsize>,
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
    /// Numbered moves, in words
    #[default]
    Text,
    /// The moves as a `solution` has them
    Moves,
    /// A small diagram for each move
    Boards,
    /// A booklet
    Markdown,
    /// A sheet of diagrams to print
    Svg,
    /// A page with a player for each puzzle
    Html,
    Json,
}

struct Solved {
    entry: Entry,
    report: Report,
    /// Why what was asked for does not suit this puzzle.
    refusal: Option<String>,
    text: String,
    /// For a format that sets all the puzzles at once.
    listing: Option<Listing>,
    edit: Option<Edit>,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let Arguments { paths, selection, limits, .. } = arguments;
    let format = arguments.format();
    let console = Console::new(color, arguments.destination.output.clone());
    let diagnostics =
        if format == Format::Json { DiagnosticFormat::Json } else { DiagnosticFormat::Aside };
    let mut reporter = Reporter::new(console, diagnostics);
    let palette = reporter.console.palette;

    let (every, paint) =
        (arguments.every.map(NonZeroUsize::get), |it: &StyledText| listing::painted(it, palette));
    let page = Page { columns: reporter.console.columns(), every, paint: &paint };
    let work = |file: &SourceFile, entry, turn: &JobHandle| {
        arguments.solve(file, entry, turn, page, palette)
    };
    let (mut edits, mut listings, mut stems) = (Vec::new(), Vec::new(), Vec::new());
    let mut separator = "";
    let show = |reporter: &mut Reporter, file: &SourceFile, step: Step<Solved>| {
        let Step::Puzzle(solved) = step else {
            stems.push(files::stem(&file.path));
            let edits = std::mem::take(&mut edits);
            let outcome =
                if arguments.write { save(reporter, file, &edits, "solution")? } else { None };
            return reporter.console.print(&outcome.unwrap_or_default());
        };
        reporter.report(file, &solved.entry, &solved.report)?;
        reporter.refusal(file, &solved.entry, solved.refusal)?;
        edits.extend(solved.edit);
        listings.extend(solved.listing);
        if !solved.text.is_empty() && format != Format::Json {
            reporter.console.print(std::mem::replace(&mut separator, "\n"))?;
        }
        reporter.console.print(&solved.text)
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
    let title = listing::title(&listings, &stems);
    let document = match format {
        Format::Markdown | Format::Svg | Format::Html if listings.is_empty() => {
            return Ok(reporter.abandon());
        }
        Format::Markdown => markdown::booklet(&title, &listings, every),
        Format::Svg => svg::sheet(&title, &listings, every),
        Format::Html => html::page(&title, &listings),
        Format::Text | Format::Moves | Format::Boards | Format::Json => String::new(),
    };
    reporter.console.print(&document)?;
    reporter.finish()
}

impl Arguments {
    fn format(&self) -> Format {
        self.destination.format(self.format).unwrap_or_default()
    }

    fn solve(
        &self,
        file: &SourceFile,
        entry: Entry,
        turn: &JobHandle,
        page: Page,
        palette: Palette,
    ) -> Solved {
        let (metric, method) = (self.metric.unwrap_or(entry.own_metric()), self.method);
        let (puzzle, refusal) = crate::collection::to_solve(&entry, metric, method);
        let questions = [Question::Route(metric, method)];
        let findings = puzzle
            .map_or_else(Findings::default, |puzzle| turn.answer(&entry.name, puzzle, &questions));
        let mut report = verify(&entry, &questions, &findings);
        let found = puzzle.zip(ChosenRoute::of(&entry, &findings, metric, method));

        // In a file with syntax errors there is no telling where a statement belongs.
        let is_writable = self.write && file.document.tree().errors.is_empty();
        let writable = found.filter(|(_, choice)| is_writable && choice.method == Some(method));
        let edit = writable.and_then(|(_, choice)| {
            write::solution_edit(&file.document, &entry, choice.route, metric, method)
        });
        let listed = || {
            let found = found.map(|(_, choice)| (metric, choice));
            entry
                .puzzle
                .as_ref()
                .filter(|_| refusal.is_none())
                .map(|it| listing::of(&entry, it, &report, found))
        };
        let (text, listing) = match (self.format(), found) {
            _ if self.write => (None, None),
            (Format::Json, Some((puzzle, choice))) => {
                (Some(json::solution(file, &entry, puzzle, metric, choice)), None)
            }
            (Format::Json, None) => (Some(json::puzzle(file, &entry, &report)), None),
            (Format::Markdown | Format::Svg | Format::Html, _) => (None, listed()),
            (_, None) if report.reason.is_none() => (None, None),
            (format, _) => {
                (listed().map(|listing| for_terminal(&listing, format, page, palette)), None)
            }
        };

        let is_mended = |diagnostic: &Diagnostic| {
            edit.as_ref().is_some_and(|edit| edit.span.covers(diagnostic.span()))
        };
        report.drop_advice();
        report.diagnostics.retain(|diagnostic| !is_mended(diagnostic));
        Solved { entry, report, refusal, text: text.unwrap_or_default(), listing, edit }
    }
}

fn for_terminal(listing: &Listing, format: Format, page: Page, palette: Palette) -> String {
    let heading =
        format!("{}: {}\n", palette.paint(style::STRONG, &listing.title), listing.summary);
    let Some(solution) = &listing.solution else { return heading };
    if format == Format::Moves {
        let lines = write::move_lines(&listing.puzzle, &solution.route, solution.metric);
        return heading + &lines.iter().map(|line| format!("  {line}\n")).collect::<String>();
    }
    let about: String =
        listing.about.iter().map(|it| palette.paint(style::FAINT, it) + "\n").collect();
    heading
        + &about
        + &if format == Format::Boards { page.in_boards(listing) } else { page.in_words(listing) }
}
