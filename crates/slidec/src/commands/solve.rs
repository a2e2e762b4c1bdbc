//! `slidec solve`: a solution of each puzzle, printed or written into its file.

use std::io;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};
use slide_api::internal::styled_text;
use slide_api::{
    Edit, Listing, Method, Metric, Puzzle, Record, RenderFormat, RenderOptions, Report,
    SolveOptions, Solved, Solver, render,
};

use crate::collection::{Collection, Item, save};
use crate::files::{self, SourceFile};
use crate::importing::ImportFlags;
use crate::options::{LimitFlags, Selection, WorkFolderFlag};
use crate::output::style::Palette;
use crate::output::title::with_title;
use crate::output::{Console, Content, DiagnosticFormat, OutputFlag, OutputFormat, Reporter};
use crate::status::Status;
use crate::value_parsers;

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for *.slide, or - for standard input
    #[arg(value_name = "PATH", required_unless_present = "position")]
    paths: Vec<PathBuf>,
    /// Solve this instead of a file: a puzzle in any format of `import`, such as '4 1 2/5 0 3'
    #[arg(long, value_name = "TEXT", conflicts_with = "paths")]
    position: Option<String>,
    /// How to count moves [default: each puzzle's own metric]
    #[arg(long, value_parser = value_parsers::metric())]
    metric: Option<Metric>,
    /// How to find the solution; `hand` takes the one in the file
    #[arg(long, default_value = "optimal", value_parser = value_parsers::or_hand(Method::ALL))]
    method: value_parsers::MethodOrHand,
    /// With --method quick, how hard to look for a shorter route; each step takes 2 to 5 times as long [default: 1]
    #[arg(long, value_name = "N")]
    effort: Option<NonZeroU32>,
    /// With astar, multiply the heuristic by W, for a route at most W times the optimum [default: 1]
    #[arg(long, value_name = "W", value_parser = value_parsers::weight)]
    weight: Option<f64>,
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
    output: OutputFlag,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    work_folder: WorkFolderFlag,
    #[command(flatten)]
    import: ImportFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Numbered moves, in words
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

/// What the command makes of one puzzle's solution.
enum Output {
    Nothing,
    Text(String),
    /// For a format that puts all the puzzles into one document.
    Listing(Box<Listing>),
    Edit(Edit),
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let Arguments { paths, selection, limits, .. } = arguments;
    let options = arguments.method.options().metric(arguments.metric);
    let options =
        arguments.effort.map(NonZeroU32::get).into_iter().fold(options, SolveOptions::effort);
    let options = arguments.weight.into_iter().fold(options, SolveOptions::weight);
    if let Some((name, method)) = options.unused() {
        return Err(io::Error::other(format!("`--{name}` goes with `--method {method}`")));
    }
    let (format, destination) = match arguments.write {
        true => (Format::Text, arguments.output.holding(arguments.written_content(), false)?),
        false => arguments.output.choose(arguments.format, Format::Text)?,
    };
    let console = Console::new(color, destination);
    let mut reporter = Reporter::new(console, DiagnosticFormat::beside(format.content()));
    let palette = reporter.console.palette;

    let layout = format.for_render().map(|format| {
        RenderOptions::new(format).every(arguments.every).columns(reporter.console.columns())
    });
    let work = |solver: &Solver, puzzle: &Puzzle| {
        solver
            .solve(puzzle, &options)
            .map(|solved| arguments.output(solved, format, layout.as_ref(), palette))
    };
    let (mut edits, mut listings, mut stems) = (Vec::new(), Vec::new(), Vec::new());
    let mut separator = "";
    let show = |reporter: &mut Reporter, file: &SourceFile, item| {
        let output = match item {
            Item::Puzzle(puzzle, Ok((report, output))) => {
                reporter.report(file, &puzzle, report).map(|()| output)?
            }
            Item::Puzzle(puzzle, Err(error)) => {
                reporter.failed_operation(file, &puzzle, &error)?;
                match format {
                    Format::Json => Output::Text(puzzle.unsearched_report().to_json() + "\n"),
                    _ => Output::Nothing,
                }
            }
            Item::EndOfFile => {
                stems.push(files::stem(&file.path));
                let edits = std::mem::take(&mut edits);
                let outcome =
                    if arguments.write { save(reporter, file, &edits, "solution")? } else { None };
                return reporter.console.print(&outcome.unwrap_or_default());
            }
        };
        match output {
            Output::Nothing => {}
            Output::Listing(listing) => listings.push(*listing),
            Output::Edit(edit) => edits.push(edit),
            Output::Text(text) if format == Format::Json => reporter.console.print(&text)?,
            Output::Text(text) => {
                reporter.console.print(std::mem::replace(&mut separator, "\n"))?;
                reporter.console.print(&text)?;
            }
        }
        Ok(())
    };
    let limits = arguments.work_folder.with(limits.for_each_puzzle());
    let collection = Collection { paths, selection, limits };
    match &arguments.position {
        Some(text) => match arguments.position_file(text, &mut reporter)? {
            Some(file) => {
                collection.run_on(&mut [Ok(file)].into_iter(), &mut reporter, work, show)?;
            }
            None => return Ok(reporter.abandon()),
        },
        None if arguments.import.is_given() => {
            return Err(io::Error::other(
                "the flags for other formats go with `--position`; for a file, see `slidec import`",
            ));
        }
        None => collection.run(&mut reporter, work, show)?,
    }
    if let Some(layout) = layout.filter(|_| format.is_one_document()) {
        if listings.is_empty() {
            return Ok(reporter.abandon());
        }
        reporter
            .console
            .print(&render(listings, &with_title(layout, &stems)).map_err(io::Error::other)?)?;
    }
    reporter.finish()
}

impl Arguments {
    /// What `--write` prints: standard input with its solutions, or else a line about each file.
    fn written_content(&self) -> Content {
        let is_all_text = self.paths.iter().all(|path| files::is_stdin(path));
        if is_all_text { Content::Slide } else { Content::Text }
    }

    /// The text of `--position` as a file. `None` after an error, which has then been reported.
    fn position_file(&self, text: &str, reporter: &mut Reporter) -> io::Result<Option<SourceFile>> {
        const SOURCE: &str = "<position>";
        reporter.console.check_destination(self.import.target_file.iter())?;
        let outcome = slide_api::import(text, &self.import.options()?.name("Position").bare(true));
        let text = self.import.report(SOURCE, outcome, reporter)?;
        Ok(text.map(|text| SourceFile::from_argument(SOURCE, &text)))
    }

    /// `layout` is `None` for JSON.
    fn output(
        &self,
        mut solved: Solved,
        format: Format,
        layout: Option<&RenderOptions>,
        palette: Palette,
    ) -> (Report, Output) {
        if self.write {
            let edit = solved.edit();
            return (solved.report, edit.map_or(Output::Nothing, Output::Edit));
        }
        let report = solved.report.clone();
        let output = match (layout, &solved.solution) {
            (None, Some(solution)) => Output::Text(solution.to_json() + "\n"),
            (None, None) => Output::Text(report.to_json() + "\n"),
            _ if format.is_one_document() => Output::Listing(Box::new(solved.into_listing())),
            (_, None) if report.reason.is_none() => Output::Nothing,
            (Some(layout), _) => {
                Output::Text(styled_text(&solved.into_listing(), layout, &palette))
            }
        };
        (report, output)
    }
}

impl Format {
    fn for_render(self) -> Option<RenderFormat> {
        Some(match self {
            Self::Text => RenderFormat::Text,
            Self::Moves => RenderFormat::Moves,
            Self::Boards => RenderFormat::Boards,
            Self::Markdown => RenderFormat::Markdown,
            Self::Svg => RenderFormat::Sheet,
            Self::Html => RenderFormat::Html,
            Self::Json => return None,
        })
    }

    fn is_one_document(self) -> bool {
        matches!(self, Self::Markdown | Self::Svg | Self::Html)
    }
}

impl OutputFormat for Format {
    fn content(self) -> Content {
        match self {
            Self::Text | Self::Moves | Self::Boards => Content::Text,
            Self::Markdown => Content::Markdown,
            Self::Svg => Content::Svg,
            Self::Html => Content::Html,
            Self::Json => Content::Records,
        }
    }
}
