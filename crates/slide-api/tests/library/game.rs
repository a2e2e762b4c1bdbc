use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use slide_api::{Error, Method, MovesLeft, SolveOptions};

use crate::{KLOTSKI, puzzle, solver};

#[test]
fn following_the_hints_solves_the_puzzle_in_the_fewest_moves() {
    let (solver, mut game) = (solver(), puzzle(KLOTSKI).play().unwrap());
    for left in (1..=81).rev() {
        assert_eq!(game.moves_left(&solver), MovesLeft::Exactly(left));
        let hint = game.hint(&solver).unwrap();
        game.make_move(&hint).unwrap();
    }
    assert!(game.is_solved());
    assert_eq!((game.moves().len(), game.hint(&solver)), (81, None));
    assert_eq!(game.moves_left(&solver), MovesLeft::Exactly(0));
}

#[test]
fn a_hint_does_not_follow_the_route_of_a_search_that_was_cancelled() {
    let text = "board { 8 6 7 / 2 5 4 / 3 . 1 }\ntarget ordered";
    let mut game = puzzle(text).play().unwrap();
    game.hint(&solver().with_cancel(Arc::new(AtomicBool::new(true))));
    let solver = solver();
    while let Some(hint) = game.hint(&solver) {
        game.make_move(&hint).unwrap();
    }
    assert_eq!((game.is_solved(), game.moves().len()), (true, 31));
}

#[test]
fn a_bad_move_changes_nothing() {
    let mut game = puzzle(KLOTSKI).play().unwrap();
    let start = game.board();
    for text in ["a:D R:D", "z:D", "a:X", "a:D99999999999999999999", "}", "\u{0}"] {
        assert!(matches!(game.make_move(text), Err(Error::IllegalMove(_))), "{text}");
        assert_eq!(game.board(), start);
    }
}

#[test]
fn every_legal_move_can_be_made_undone_and_redone() {
    let mut game = puzzle(KLOTSKI).play().unwrap();
    let (start, moves) = (game.board(), game.legal_moves());
    assert_eq!(moves.len(), 6, "{moves:?}");
    for text in moves {
        game.make_move(&text).unwrap();
        let after = game.board();
        assert!(game.undo() && game.board() == start);
        assert!(game.redo() && game.board() == after);
        game.restart();
        assert!(!game.undo());
    }
}

#[test]
fn a_game_that_cannot_be_won_says_why() {
    let left = |text| puzzle(text).play().unwrap().moves_left(&solver());
    assert_eq!(left("board { A # . }\ntarget A at right"), MovesLeft::Unsolvable);
    assert_eq!(left("board { A . }"), MovesLeft::NoTarget);
}

const OVERSHOOT: &str = "board { . . . . / . . . A / # . . . }\ntarget A at top\nmoves finger";

#[test]
fn a_solution_ends_where_the_target_is_met() {
    for method in [Method::Optimal, Method::Quick] {
        let solved = solver().solve(&puzzle(OVERSHOOT), &SolveOptions::default().method(method));
        assert_eq!(solved.unwrap().solution.unwrap().moves, ["A:U"]);
    }
    let mut game = puzzle(OVERSHOOT).play().unwrap();
    game.hint(&solver()).unwrap();
    game.make_move("A:U").unwrap();
    assert_eq!(game.hint(&solver()), None);
}

#[test]
fn the_slides_of_an_export_can_be_played() {
    let text = "board { A . . / . . . / b . . }\nglide A\nexit A at bottom 3\nexit b at right 3\ntarget all out";
    let level = solver().export(&puzzle(text), &SolveOptions::default()).unwrap().level;
    let mut game = puzzle(text).play().unwrap();
    level.solution.unwrap().slides.iter().for_each(|it| game.make_move(&it.notation).unwrap());
    assert!(game.is_solved());
}

#[test]
fn a_hint_finishes_the_move_in_progress_if_that_saves_one() {
    let text = "board { A . . / # # # / B . . }\nmoves straight\ntarget A at right and B at right";
    for block in ["A", "B"] {
        let mut game = puzzle(text).play().unwrap();
        game.make_move(&format!("{block}:R")).unwrap();
        while let Some(hint) = game.hint(&solver()) {
            game.make_move(&hint).unwrap();
        }
        assert_eq!(game.moves().len(), 2, "{:?}", game.moves());
    }
}

#[test]
fn a_slide_round_a_ring_ends_although_the_start_never_comes_back() {
    let game = puzzle("board { A . B . }\nwrap\npush A\ntarget B at left").play().unwrap();
    let moves = game.legal_moves();
    assert_eq!(moves.len(), 10, "{moves:?}");
}
