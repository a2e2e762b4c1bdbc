//! `slidec scramble`: random solvable tile puzzles, as `.slide` text.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::ops::RangeInclusive;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ColorChoice, value_parser};
use slide_api::internal::game::MAX_SIDE;
use slide_api::internal::scramble_with_command;
use slide_api::{ScrambleError, ScrambleOptions, Solver};

use crate::options::{LimitFlags, OutputFlag};
use crate::output::{Console, DiagnosticFormat, Reporter};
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
    /// The same seed gives the same puzzles everywhere [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Only puzzles with this optimal length in unit moves, such as 10 or 8..12
    #[arg(long, value_name = "N|A..B", value_parser = lengths)]
    moves: Option<RangeInclusive<u32>>,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

fn side() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(2..=MAX_SIDE as u64)
}

fn lengths(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match (least.parse(), most.parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        (Ok(_), Ok(_)) => Err("this range is empty; write the smaller number first"),
        _ => Err("expected a number of moves such as 10, or a range such as 8..12"),
    }
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let console = Console::new(color, arguments.output.path.clone());
    console.check_destination(std::iter::empty())?;
    let mut reporter = Reporter::new(console, DiagnosticFormat::HumanOnStderr);
    let Arguments { rows, columns, count, .. } = *arguments;
    // A random seed is kept short enough to read out.
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let options = ScrambleOptions::new(rows, columns, seed)
        .count(count as usize)
        .moves(arguments.moves.clone());
    let error =
        match scramble_with_command(&Solver::new(arguments.limits.for_each_puzzle()), &options) {
            Ok(text) => return reporter.console.print(&text).and_then(|()| reporter.finish()),
            Err(error) => error,
        };
    let (status, message) = match error {
        ScrambleError::TooFew(_) => {
            (Status::Failed, format!("{error}, and --count asks for {count}"))
        }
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
