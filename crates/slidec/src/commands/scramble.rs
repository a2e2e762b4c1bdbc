//! `slidec scramble`: random solvable tile puzzles, as `.slide` text.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::ops::RangeInclusive;

use clap::builder::RangedI64ValueParser;
use clap::{Args, ColorChoice, value_parser};
use slide_check::describe::{self, counted};
use slide_check::write::{self, PuzzleSource};
use slide_model::{Claim, Interval, MAX_SIDE, Metric, Puzzle, Size};
use slide_native::threads::STACK_BYTES;
use slide_solver::scramble::{self, GradedScrambles, ScrambleError};
use slide_syntax::MAX_FILE_BYTES;

use crate::options::{Destination, Limits};
use crate::output::{Console, DiagnosticFormat, Reporter};
use crate::status::Status;

#[derive(Args)]
pub struct Arguments {
    /// The height of the board, from 2 to 128
    #[arg(long, value_name = "R", value_parser = side())]
    rows: i16,
    /// The width of the board, from 2 to 128
    #[arg(long, value_name = "C", value_parser = side())]
    columns: i16,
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
    destination: Destination,
    #[command(flatten)]
    limits: Limits,
}

fn side() -> RangedI64ValueParser<i16> {
    value_parser!(i16).range(2..=MAX_SIDE as i64)
}

fn lengths(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match (least.parse(), most.parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        (Ok(_), Ok(_)) => Err("this range is empty; write the smaller number first"),
        _ => Err("expected a number of moves such as 10, or a range such as 8..12"),
    }
}

fn spelled(lengths: &RangeInclusive<u32>) -> String {
    match (lengths.start(), lengths.end()) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least}..{most}"),
    }
}

struct Failure {
    message: String,
    status: Status,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let console = Console::new(color, arguments.destination.output.clone());
    console.check_destination(std::iter::empty())?;
    let mut reporter = Reporter::new(console, DiagnosticFormat::Aside);
    // Short enough to read out.
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let text = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let joined = thread.spawn_scoped(scope, || arguments.text(seed))?.join();
        io::Result::Ok(joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;
    match text {
        Ok(text) => {
            reporter.console.print(&text)?;
            reporter.finish()
        }
        Err(Failure { message, status }) => {
            reporter.error(status, &message).map(|()| reporter.abandon())
        }
    }
}

impl Arguments {
    fn size(&self) -> Size {
        Size::new(self.rows, self.columns)
    }

    fn text(&self, seed: u64) -> Result<String, Failure> {
        let (size, count) = (self.size(), self.count as usize);
        let mut text = write::comment(&self.command_line(seed));
        let mut add = |index: usize, puzzle: &Puzzle, optimum| {
            text.push('\n');
            let claim = |length: u32| Claim::Moves(Metric::Unit, Interval::exactly(length));
            let sheet = PuzzleSource::new(format!("Scramble {}", index + 1), puzzle.clone());
            let one = PuzzleSource { claims: Vec::from_iter(Option::map(optimum, claim)), ..sheet }
                .text();
            text += &one;
            // Those to come are as long, so there is no need to make them to find out.
            let room = MAX_FILE_BYTES.checked_sub(text.len()).map(|left| left / one.len());
            let most = room.map_or(index, |more| index + 1 + more);
            (count <= most).then_some(()).ok_or_else(|| Failure {
                message: format!("only about {} fit in a file of 64 MiB", counted(most, "puzzle")),
                status: Status::Failed,
            })
        };
        let Some(lengths) = &self.moves else {
            let mut puzzles = scramble::uniform(size, seed).take(count).enumerate();
            puzzles.try_for_each(|(index, puzzle)| add(index, &puzzle, None))?;
            return Ok(text);
        };
        let (resources, time) = (self.limits.resources(), self.limits.time());
        let exercises = GradedScrambles::draw(size, seed, lengths.clone(), count, &resources, time)
            .map_err(|shortage| self.failure(shortage, lengths, 0))?;
        for (index, exercise) in exercises.enumerate() {
            let (puzzle, optimum) =
                exercise.map_err(|shortage| self.failure(shortage, lengths, index))?;
            add(index, &puzzle, Some(optimum))?;
        }
        Ok(text)
    }

    /// The command that makes the same puzzles again.
    fn command_line(&self, seed: u64) -> String {
        let Self { rows, columns, count, .. } = self;
        let moves = self.moves.as_ref().map(|lengths| format!(" --moves {}", spelled(lengths)));
        format!("slidec scramble --rows {rows} --columns {columns} --count {count} --seed {seed}")
            + &moves.unwrap_or_default()
    }

    fn failure(
        &self,
        shortage: ScrambleError,
        lengths: &RangeInclusive<u32>,
        found: usize,
    ) -> Failure {
        let (size, count) = (self.size(), self.count);
        let length = format!("an optimal length of {}", spelled(lengths));
        let progress = format!("found {found} of {count} {size} puzzles with {length}");
        let message = match shortage {
            ScrambleError::TooLong { greatest } => {
                format!("no {size} puzzle has {length}: the hardest takes {greatest} moves")
            }
            ScrambleError::TooFew { positions } => format!(
                "a {size} board has only {} with {length}, and --count asks for {count}",
                counted(positions, "position")
            ),
            ScrambleError::NotFound => {
                format!("{progress}, and there may be no more; widen --moves, or lower --count")
            }
            ScrambleError::Limit(limit) => format!(
                "{progress} before {}; raise the limit, or ask for fewer moves",
                describe::limit(limit)
            ),
        };
        let ran_out = matches!(shortage, ScrambleError::Limit(_));
        Failure { message, status: if ran_out { Status::Unsettled } else { Status::Failed } }
    }
}
