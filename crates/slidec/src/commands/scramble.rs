//! `slidec scramble`: random solvable tile puzzles, as `.slide` text.

use std::io;
use std::ops::RangeInclusive;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ColorChoice, value_parser};
use slide_api::internal::range_from_text;
use slide_api::{Limit, ScrambleError, ScrambleOptions, Solver};
use slide_model::MAX_SIDE;

use crate::excluding::ExcludeFlag;
use crate::interrupt::interrupt_flag;
use crate::options::{LimitFlags, NewPuzzleFlags};
use crate::output::{Console, Content, DiagnosticFormat, OutputFlag, Reporter};
use crate::status::Status;

#[derive(Args)]
pub struct Arguments {
    /// The height of the board, from 2 to 128
    #[arg(long, value_name = "R", value_parser = side())]
    rows: usize,
    /// The width of the board, from 2 to 128
    #[arg(long, value_name = "C", value_parser = side())]
    columns: usize,
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// Only puzzles with this optimal length in unit moves, such as 10 or 8..12
    #[arg(long, value_name = "N|A..B", value_parser = lengths)]
    moves: Option<RangeInclusive<u32>>,
    #[command(flatten)]
    exclude: ExcludeFlag,
    #[command(flatten)]
    making: NewPuzzleFlags,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

fn side() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(2..=MAX_SIDE as u64)
}

fn lengths(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    match text.starts_with("..") || text.ends_with("..") {
        true => {
            Err("expected a number of moves such as 10, or a range with both ends such as 8..12")
        }
        false => range_from_text(text),
    }
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let console = Console::new(color, arguments.output.holding(Content::Slide, false)?);
    console.check_destination(std::iter::empty())?;
    let mut reporter = Reporter::new(console, DiagnosticFormat::HumanOnStderr);
    let excluded = arguments.exclude.puzzles(&mut reporter)?;
    if reporter.errors > 0 {
        return Ok(reporter.abandon());
    }
    let Arguments { rows, columns, count, .. } = *arguments;
    let (making, seed) = (&arguments.making, arguments.making.seed_or_random());
    let options = ScrambleOptions::new(rows, columns, seed)
        .count(count as usize)
        .moves(arguments.moves.clone())
        .exclude(excluded);
    let options = making.name.iter().fold(options, ScrambleOptions::name);
    let options = making.tags.iter().fold(options, ScrambleOptions::tag);
    let solver = Solver::new(arguments.limits.for_each_puzzle()).with_cancel(interrupt_flag());
    let heading = slide_write::comment(&(options.command_line() + &arguments.exclude.flags()));
    let mut text = heading.clone();
    let outcome = solver.scramble_onto(&mut text, &options);
    let Err(error) = outcome else {
        return reporter.console.print(&text).and_then(|()| reporter.finish());
    };
    let (status, message) = match error {
        ScrambleError::Limit(Limit::Cancelled, _) if text != heading => {
            reporter.raise(Status::Interrupted);
            reporter.console.print(&text)?;
            return reporter.warning(&error.to_string()).and_then(|()| reporter.finish());
        }
        ScrambleError::Limit(Limit::Cancelled, _) => (Status::Interrupted, error.to_string()),
        ScrambleError::TooFew(_) => {
            (Status::Failed, format!("{error}, and --count asks for {count}"))
        }
        ScrambleError::NotFound(_) if arguments.exclude.is_given() => (
            Status::Failed,
            format!("{error} that --exclude leaves; widen --moves, or lower --count"),
        ),
        ScrambleError::NotFound(_) => {
            (Status::Failed, format!("{error}; widen --moves, or lower --count"))
        }
        ScrambleError::Limit(..) => {
            (Status::LimitReached, format!("{error}; raise the limit, or ask for fewer moves"))
        }
        _ => (Status::Failed, error.to_string()),
    };
    reporter.error(status, &message).map(|()| reporter.abandon())
}
