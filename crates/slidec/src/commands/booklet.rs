//! `slidec booklet`: a book of challenges to print.

use std::io;
use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ColorChoice, ValueEnum};
use slide_api::{BookletOptions, Metric, Paper, Puzzle, Solver, booklet};

use crate::collection::{Collection, Item};
use crate::options::{LimitFlags, Selection};
use crate::output::title::file_title;
use crate::output::{Console, Content, DiagnosticFormat, OutputFlag, Reporter};
use crate::status::Status;
use crate::{files, value_parsers};

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for *.slide, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The title of the book [default: the name of its one puzzle or its one file]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// How many challenges go on a page, from 1 to 12
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = per_page())]
    per_page: usize,
    /// Where the solutions go
    #[arg(long, value_name = "WHERE", default_value = "back")]
    solutions: Solutions,
    /// The paper to print on
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: PaperName,
    /// How to count the par [default: each puzzle's own metric]
    #[arg(long, value_parser = value_parsers::metric())]
    metric: Option<Metric>,
    /// How to find the solutions
    #[arg(long, default_value = "optimal", value_parser = value_parsers::or_hand(value_parsers::USUAL_METHODS))]
    method: value_parsers::MethodOrHand,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Solutions {
    Back,
    None,
}

#[derive(Clone, Copy, ValueEnum)]
enum PaperName {
    A4,
    Letter,
}

fn per_page() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=BookletOptions::MAX_PER_PAGE as u64)
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let Arguments { paths, selection, limits, .. } = arguments;
    let console = Console::new(color, arguments.output.holding(Content::Html, false)?);
    let mut reporter = Reporter::new(console, DiagnosticFormat::HumanOnStderr);
    let options = arguments.method.options().metric(arguments.metric);
    let work = |solver: &Solver, puzzle: &Puzzle| solver.solve(puzzle, &options);
    let (mut listings, mut stems) = (Vec::new(), Vec::new());
    let limits = limits.for_each_puzzle();
    Collection { paths, selection, limits }.run(&mut reporter, work, |reporter, file, item| {
        let Item::Puzzle(puzzle, solved) = item else {
            stems.push(files::stem(&file.path));
            return Ok(());
        };
        let solved = match solved {
            Ok(solved) => solved,
            Err(error) => return reporter.failed_operation(file, &puzzle, &error),
        };
        reporter.report(file, &puzzle, solved.report.clone())?;
        let listing = solved.into_listing();
        match listing.check_challenge() {
            Ok(()) => listings.push(listing),
            Err(why) => {
                reporter.warning(&format!(
                    "{}: \"{}\" is left out: {why}",
                    puzzle.path(),
                    puzzle.name()
                ))?;
            }
        }
        Ok(())
    })?;
    if listings.is_empty() {
        if reporter.errors == 0 {
            reporter.error(Status::FileError, "there is no challenge to print")?;
        }
        return Ok(reporter.abandon());
    }
    let title = arguments.title.as_deref().or(file_title(&stems).filter(|_| listings.len() > 1));
    let options = title.into_iter().fold(arguments.layout(), BookletOptions::title);
    reporter.console.print(&booklet(listings, &options).map_err(io::Error::other)?)?;
    reporter.finish()
}

impl Arguments {
    fn layout(&self) -> BookletOptions {
        let paper = match self.paper {
            PaperName::A4 => Paper::A4,
            PaperName::Letter => Paper::Letter,
        };
        let has_solutions = self.solutions == Solutions::Back;
        BookletOptions::default().per_page(self.per_page).solutions(has_solutions).paper(paper)
    }
}
