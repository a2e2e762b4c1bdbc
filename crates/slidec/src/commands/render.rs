//! `slidec render`: puzzles as an SVG or PNG picture.

use std::io;
use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};
use slide_api::{Metric, Puzzle, RenderFormat, RenderOptions, Solver, png, render};

use crate::collection::{Collection, Item};
use crate::options::{LimitFlags, Selection};
use crate::output::title::with_title;
use crate::output::{Console, Content, DiagnosticFormat, OutputFlag, OutputFormat, Reporter};
use crate::status::Status;
use crate::{files, value_parsers};

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for *.slide, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Have the picture play the solution
    #[arg(long)]
    animate: bool,
    /// The metric in which that solution is shortest [default: each puzzle's own]
    #[arg(long, requires = "animate", value_parser = value_parsers::metric())]
    metric: Option<Metric>,
    /// How to find it
    #[arg(long, requires = "animate", default_value = "optimal", value_parser = value_parsers::or_hand(value_parsers::USUAL_METHODS))]
    method: value_parsers::MethodOrHand,
    /// The kind of picture [default: as the --output file is named, or svg]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Svg,
    Png,
}

impl OutputFormat for Format {
    fn content(self) -> Content {
        match self {
            Self::Svg => Content::Svg,
            Self::Png => Content::Png,
        }
    }
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let Arguments { paths, selection, limits, .. } = arguments;
    let (format, destination) = arguments.output.choose(arguments.format, Format::Svg)?;
    let console = Console::new(color, destination);
    if format == Format::Png && arguments.animate {
        return Err(io::Error::other("a PNG stands still, so write SVG for `--animate`"));
    }
    if format == Format::Png && console.prints_to_terminal() {
        return Err(io::Error::other("a terminal cannot show a PNG; name a file with `--output`"));
    }
    let mut reporter = Reporter::new(console, DiagnosticFormat::HumanOnStderr);
    let options = arguments.method.options().metric(arguments.metric);
    let work = |solver: &Solver, puzzle: &Puzzle| {
        arguments.animate.then(|| solver.solve(puzzle, &options))
    };
    let (mut listings, mut stems) = (Vec::new(), Vec::new());
    let limits = limits.for_each_puzzle();
    Collection { paths, selection, limits }.run(&mut reporter, work, |reporter, file, item| {
        let Item::Puzzle(puzzle, solved) = item else {
            stems.push(files::stem(&file.path));
            return Ok(());
        };
        match solved {
            None => reporter.diagnostics(file, Some(&puzzle), puzzle.diagnostics())?,
            Some(Err(error)) => reporter.failed_operation(file, &puzzle, &error)?,
            Some(Ok(solved)) => {
                reporter.report(file, &puzzle, solved.report.clone())?;
                let listing = solved.into_listing();
                match listing.check_animation() {
                    Ok(()) => {
                        listings.push(listing);
                        return Ok(());
                    }
                    Err(error) => reporter.puzzle_error(&puzzle, &error)?,
                }
            }
        }
        // A puzzle that is not animated still gets its picture.
        listings.extend(puzzle.listing());
        Ok(())
    })?;
    if listings.is_empty() {
        return Ok(reporter.abandon());
    }
    let options = with_title(RenderOptions::new(RenderFormat::Picture), &stems);
    let svg = render(listings, &options).map_err(io::Error::other)?;
    let picture =
        if format == Format::Png { png(&svg).map_err(io::Error::other)? } else { svg.into_bytes() };
    reporter.console.print_bytes(&picture)?;
    reporter.finish()
}
