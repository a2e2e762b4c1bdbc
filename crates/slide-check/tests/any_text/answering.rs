//! Any answer is played as far as it is legal, and its moves mean the same when written out again.

use std::sync::LazyLock;

use slide_answer::{Outcome, Subject, play_answer};
use slide_check::Document;
use slide_model::{Metric, Puzzle, Route};

/// Tiles, tiles that share a name, blocks named like directions, blocks that glide and leave, a
/// pusher, a tilt, and a locked block with another inside.
const BOARDS: [&str; 7] = [
    "board { 4 1 2 / 5 . 3 / 7 8 6 }",
    "board { o x o / x . 1 }\ntiles o x",
    "board { R R . L / a . U L / . b . . }",
    "board { A . . / . . B / a . . }\nglide A\nexit B at right\nfence right of 3, 1",
    "board { . . . . / @ $ . . / . . $ . }\ntiles $\npassive $\npush @ up to 1",
    "board { B G . . / . # . . / . . . . }\ntilt\nglide all\nhole G at 1, 3",
    "board { A . / K . }\nhide B in A\nexit all at right\nlock A until K out",
];

static PUZZLES: LazyLock<[Puzzle; BOARDS.len()]> = LazyLock::new(|| {
    BOARDS.map(|board| Document::new(board.to_owned(), "any").entry(0).puzzle.unwrap())
});

pub fn assert_played_legally(answer: &str) {
    let subjects = [None, Some(Subject::Tile), Some(Subject::Gap)];
    for (puzzle, subject) in PUZZLES.iter().flat_map(|it| subjects.map(|subject| (it, subject))) {
        let (route, bad_move) = match play_answer(puzzle, answer, subject) {
            Outcome::Played(played) => (played.route, played.illegal_move),
            Outcome::Unreadable(bad_move) => (Route::default(), Some(bad_move)),
            Outcome::NoSolution => continue,
        };
        assert!(route.play(puzzle).is_ok());
        assert!(bad_move.is_none_or(|it| it.number > 0 && !it.message.is_empty()), "{answer:?}");
        let written =
            slide_write::move_lines(&slide_write::moves(puzzle, &route, Metric::Unit), &[])
                .join("\n");
        let Outcome::Played(again) = play_answer(puzzle, &written, Some(Subject::Tile)) else {
            panic!("{written} cannot be read");
        };
        assert_eq!(again.route.steps, route.steps, "{written}");
    }
}
