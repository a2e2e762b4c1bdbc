//! Plays an answer that is to be graded, as far as it is legal.

use slide_model::{Game, Puzzle, Route};
use slide_syntax::tree::{Move, Statement, StatementKind};
use slide_syntax::{parse, printable, truncated};

use super::replay::Replay;
use crate::code::Code;
use crate::notation::answer_words::answer_words;

pub struct PlayedAnswer {
    /// The steps before the first bad move. There are none if the answer cannot be read.
    pub route: Route,
    pub bad_move: Option<BadMove>,
}

pub struct BadMove {
    /// It counts from 1. Each step of a run of bare letters is a move.
    pub number: usize,
    /// If it can be read, it is against the rules.
    pub is_readable: bool,
    pub message: String,
}

impl PlayedAnswer {
    fn unreadable(number: usize, message: String) -> Self {
        Self {
            route: Route::default(),
            bad_move: Some(BadMove { number, is_readable: false, message }),
        }
    }
}

/// With `are_gap_moves`, a bare direction is that of the gap, and not of the tile.
pub fn play_answer(puzzle: &Puzzle, answer: &str, are_gap_moves: bool) -> PlayedAnswer {
    let Some(words) = answer_words(answer, puzzle.is_tile_puzzle()) else {
        let message = "it mixes tile numbers with directions; write one kind only, or each tile and then its direction";
        return PlayedAnswer::unreadable(1, message.to_owned());
    };
    // Each word has a line of its own, so that the line of a syntax error tells the word.
    let text = format!("solution {{\n{}\n}}", words.join("\n"));
    let tree = parse(&text);
    let written = match (&tree.statements[..], &tree.errors[..]) {
        ([Statement { kind: StatementKind::Solution(written), .. }], []) => written,
        (_, errors) => {
            let first_error = errors.iter().map(|it| it.span.start as usize).min().unwrap_or(0);
            let number = text[..first_error].matches('\n').count().clamp(1, words.len().max(1));
            let word = words.get(number - 1).map_or(answer, String::as_str);
            let example = if puzzle.is_tile_puzzle() {
                "`R`, `right`, `→` or a tile's number"
            } else {
                "`A:R`"
            };
            let message =
                format!("`{}` is not a move; write one as {example}", printable(&truncated(word)));
            return PlayedAnswer::unreadable(number, message);
        }
    };
    let mut replay = Replay::new(&text, Game::new(puzzle), are_gap_moves);
    let Err(error) = replay.play_moves(written) else {
        return PlayedAnswer { route: replay.route, bad_move: None };
    };
    let (mut moves, mut steps) = (0, 0);
    let ends = replay.moves.iter().map(|&(_, end)| Some(end)).chain([None]);
    for (written, end) in written.moves.iter().zip(ends) {
        match (&written.value, end) {
            (Move::Tiles(_), end) => {
                let end = end.unwrap_or(replay.route.steps.len());
                (moves, steps) = (moves + end - steps, end);
            }
            (_, Some(end)) => (moves, steps) = (moves + 1, end),
            (_, None) => {}
        }
    }
    // A long unknown name is more likely some other notation than a move of a block that is missing.
    let is_readable = error.as_ref().is_some_and(|it| match it.code {
        Code::UnknownBlock => {
            let name = text[it.span().range()].split([':', '.']).next().unwrap_or_default();
            let longest = puzzle.blocks().iter().map(|block| block.name.chars().count()).max();
            Some(name.chars().count()) <= longest
        }
        code => code == Code::IllegalMove,
    });
    replay.route.steps.truncate(if is_readable { steps } else { 0 });
    let message = match error {
        Some(error) if error.code == Code::NotATilePuzzle => {
            let word = truncated(&text[error.span().range()]);
            format!(
                "`{word}` needs both a block and a direction, as in `A:R`, since this is no tile puzzle"
            )
        }
        error => error.map(|error| error.message).unwrap_or_default(),
    };
    PlayedAnswer {
        route: replay.route,
        bad_move: Some(BadMove { number: moves + 1, is_readable, message }),
    }
}
