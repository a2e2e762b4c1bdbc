//! Any answer is played as far as it is legal, and its moves mean the same when written out again.

use std::sync::LazyLock;

use slide_check::{Document, PlayedAnswer, play_answer, write};
use slide_model::{Metric, Puzzle};

/// Tiles, tiles that share a name, blocks named like directions, and blocks that glide and leave.
const BOARDS: [&str; 4] = [
    "board { 4 1 2 / 5 . 3 / 7 8 6 }",
    "board { o x o / x . 1 }\ntiles o x",
    "board { R R . L / a . U L / . b . . }",
    "board { A . . / . . B / a . . }\nglide A\nexit B at right\nfence right of 3, 1",
];

static PUZZLES: LazyLock<[Puzzle; 4]> = LazyLock::new(|| {
    BOARDS.map(|board| Document::new(board.to_owned(), "any").entry(0).puzzle.unwrap())
});

pub fn assert_played_legally(answer: &str) {
    for (puzzle, are_gap_moves) in PUZZLES.iter().flat_map(|it| [(it, false), (it, true)]) {
        let PlayedAnswer { route, bad_move } = play_answer(puzzle, answer, are_gap_moves);
        assert!(route.play(puzzle).is_ok());
        if let Some(bad_move) = bad_move {
            assert!(bad_move.number > 0 && !bad_move.message.is_empty(), "{answer:?}");
            assert!(bad_move.is_readable || route.steps.is_empty());
        }
        let written = write::move_lines(puzzle, &route, Metric::Unit).join("\n");
        assert_eq!(play_answer(puzzle, &written, false).route.steps, route.steps, "{written}");
    }
}
