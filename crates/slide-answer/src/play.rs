//! Plays each reading of an answer, and chooses the one that was meant.

use slide_check::{Code, Replay, ReplayError};
use slide_model::{BlockId, Game, Puzzle, Route, Step};
use slide_syntax::Span;

use crate::names::Names;
use crate::parser::{BadMove, Move, Reading, StraightRun, no_block};
use crate::passage::{Passage, passage};
use crate::readings::{Readings, Subject, readings};
use crate::{lexer, markup};

/// The tokens and the readings of an answer take up to this much memory for each of its bytes.
pub const MEMORY_PER_BYTE: usize = 256;
/// A wrong answer is read as the gap's only if that is legal for this many more steps. One more
/// step is as likely to be chance.
const GAP_LEAD: usize = 2;

pub enum Outcome {
    Played(PlayedAnswer),
    /// The answer says that there is no solution.
    NoSolution,
    Unreadable(BadMove),
}

pub struct PlayedAnswer {
    /// The steps before the first illegal move.
    pub route: Route,
    pub illegal_move: Option<BadMove>,
    pub is_solved: bool,
    /// `None` if the answer has no bare direction of a tile puzzle.
    pub subject: Option<Subject>,
}

/// With no `subject`, bare directions may be the tiles' or the gap's.
pub fn play_answer(puzzle: &Puzzle, answer: &str, subject: Option<Subject>) -> Outcome {
    let (names, text) = (Names::of(puzzle), markup::plain_text(answer));
    let Passage::Moves { tokens, is_doubtful } = passage(&lexer::tokens(&text, &names)) else {
        return Outcome::NoSolution;
    };
    // A number alone is as likely to be the length as the first tile.
    let is_lone_number = matches!(&tokens[..], [only] if only.is_number());
    let Readings { all, rivals, mut fault, subject: stated } = readings(tokens, &names);
    let subject = stated.or(subject);
    let mut best: Option<PlayedAnswer> = None;
    for reading in &all {
        match play_either_way(&names, reading, subject) {
            Ok(played) if played.is_solved => return Outcome::Played(played),
            Ok(played) if is_lone_number && played.illegal_move.is_some() => {
                let message = "it is one number, and no tile beside the gap; write the moves";
                fault = Some(BadMove { number: 1, message: message.to_owned() });
            }
            Ok(played) if !is_doubtful && !reading.is_doubtful => {
                let merit = |it: &PlayedAnswer| (it.illegal_move.is_none(), it.route.steps.len());
                best = best.filter(|best| merit(best) >= merit(&played)).or(Some(played));
            }
            Ok(_) => {}
            Err(unclear) => fault = Some(unclear),
        }
    }
    let is_solved = |it: &PlayedAnswer| it.is_solved;
    if let Some(played) = rivals.iter().filter_map(|it| play(&names, it, None).ok()).find(is_solved)
    {
        if best.is_none_or(|it| it.route.steps.is_empty()) {
            return Outcome::Played(played);
        }
        let message = "its first number could be a tile or the number of moves".to_owned();
        return Outcome::Unreadable(BadMove { number: 1, message });
    }
    let unclear = || BadMove {
        number: 1,
        message: "it is not clear which moves are meant; write them once, and in one notation"
            .to_owned(),
    };
    best.map_or_else(|| Outcome::Unreadable(fault.unwrap_or_else(unclear)), Outcome::Played)
}

fn play_either_way(
    names: &Names,
    reading: &Reading,
    subject: Option<Subject>,
) -> Result<PlayedAnswer, BadMove> {
    if !names.is_tile_puzzle || !reading.moves.iter().any(|it| matches!(it, Move::Bare(_))) {
        return play(names, reading, None);
    }
    let played = play(names, reading, subject.or(Some(Subject::Tile)))?;
    if played.is_solved || subject.is_some() {
        return Ok(played);
    }
    let is_better = |gap: &PlayedAnswer| {
        gap.is_solved || gap.route.steps.len() >= played.route.steps.len() + GAP_LEAD
    };
    Ok(play(names, reading, Some(Subject::Gap)).ok().filter(is_better).unwrap_or(played))
}

/// The error is for a move that could be that of several tiles.
fn play(
    names: &Names,
    reading: &Reading,
    subject: Option<Subject>,
) -> Result<PlayedAnswer, BadMove> {
    let mut replay = Replay::new("", Game::new(names.puzzle), subject == Some(Subject::Gap));
    let (mut number, mut illegal_move) = (0, None);
    for written in &reading.moves {
        let start = replay.route.steps.len();
        let outcome = match *written {
            Move::Block(block, ref runs) => {
                runs.iter().try_for_each(|&run| slide(&mut replay, block, run))
            }
            Move::Tile(name, tiles) => replay.slide_one_of(tiles, name, Span::default()),
            Move::Bare(run) => match names.only_choice.filter(|_| !names.is_tile_puzzle) {
                Some(choice) => slide(&mut replay, choice, run),
                None => replay
                    .repeat(run.count, Span::default(), |it| it.go(run.direction, Span::default())),
            },
            Move::Missing(name) => {
                illegal_move = Some(BadMove { number: number + 1, message: no_block(name) });
                break;
            }
        };
        let is_bare = matches!(written, Move::Bare(_));
        number += if is_bare { replay.route.steps.len() - start } else { outcome.is_ok().into() };
        if let Err(Some(error)) = outcome {
            let bad_move = BadMove { number: number + 1, message: error.message };
            if error.code != Code::IllegalMove {
                return Err(bad_move);
            }
            if !is_bare {
                replay.route.truncate(start);
            }
            illegal_move = Some(bad_move);
            break;
        }
    }
    let is_solved = illegal_move.is_none() && replay.game.is_solved();
    Ok(PlayedAnswer { route: replay.route, illegal_move, is_solved, subject })
}

fn slide(replay: &mut Replay, block: BlockId, run: StraightRun) -> Result<(), ReplayError> {
    let step = Step { block, direction: run.direction };
    let is_one_glide = run.is_distance
        && replay.game.apply(step).is_ok_and(|transition| {
            let mut shifts = transition.shifts().iter();
            shifts.any(|it| it.block == step.block && i64::from(it.distance) == run.count.into())
        });
    let steps = if is_one_glide { 1 } else { run.count };
    replay.repeat(steps, Span::default(), |it| it.step(step, Span::default()))
}
