//! The largest boards get their verdicts within the work limit, and on a small stack.

use slide_model::{Cell, Direction, Goal, Placement, Puzzle, Requirement, Shape, Size, Target};

use super::super::{reachable_states, verdict};
use super::boards::{self, Contents};
use crate::answer::{Obstruction, UnsolvableReason};

/// The gap is in the last open cell, and the tiles' numbers repeat after `kinds` of them.
fn board(is_open: impl Fn(Cell) -> bool, kinds: usize) -> Puzzle {
    let shape = Shape::from_cells(Size::new(128, 128).cells().filter(|&cell| is_open(cell))).0;
    let contents: Contents = (0..shape.cells().len() - 1).map(|tile| Some(tile % kinds)).collect();
    boards::puzzle(&shape, &contents)
}

fn verdict_for(
    puzzle: &Puzzle,
    requirements: Vec<Requirement>,
) -> Option<Result<(), UnsolvableReason>> {
    verdict(
        &puzzle
            .clone()
            .with_target(Target { goals: vec![Goal { requirements, ..Goal::default() }] }),
    )
}

/// The target is the start with two tiles exchanged, and draws only the first `drawn` tiles.
fn swapped(
    puzzle: &Puzzle,
    a: usize,
    b: usize,
    drawn: usize,
) -> Option<Result<(), UnsolvableReason>> {
    let mut homes = puzzle.start().clone();
    homes.swap(a, b);
    let tiles = puzzle.blocks().iter().zip(homes).take(drawn);
    let requirements = tiles
        .map(|(tile, home)| Requirement { class: tile.class, placement: Placement::Corner(home) });
    verdict_for(puzzle, requirements.collect())
}

fn trap(verdict: Option<Result<(), UnsolvableReason>>) -> Option<Obstruction> {
    match verdict {
        Some(Err(UnsolvableReason::Trapped { trap, .. })) => Some(trap),
        _ => None,
    }
}

#[test]
fn an_open_board() {
    let puzzle = board(|_| true, usize::MAX);
    assert_eq!(
        swapped(&puzzle, 3, 5, 16_383),
        Some(Err(UnsolvableReason::Parity { swap: Some((3, 5)) }))
    );
    assert_eq!(swapped(&puzzle, 3, 5, 16_381), Some(Ok(())));
    let at_edge = |class| Requirement { class, placement: Placement::Edge(Direction::Down) };
    assert_eq!(verdict_for(&puzzle, (0..20).map(at_edge).collect()), Some(Ok(())));
    assert_eq!(verdict_for(&puzzle, (0..129).map(at_edge).collect()), None);
    // 16,384! is just below 2^205,748.
    assert_eq!(reachable_states(&puzzle).map(|states| states.bits()), Some(205_747));
}

#[test]
fn a_winding_corridor() {
    let is_open = |Cell { row, column }| row % 2 == 0 || column == row % 4 / 2 * 127;
    for (kinds, drawn) in [(usize::MAX, usize::MAX), (usize::MAX, 4000), (2, usize::MAX)] {
        assert_eq!(trap(swapped(&board(is_open, kinds), 3, 4, drawn)), Some(Obstruction::Corridor));
    }
}

#[test]
fn a_room_with_many_dead_ends() {
    let puzzle = board(|Cell { row, column }| row > 40 || column % 2 == 0, usize::MAX);
    assert_eq!(swapped(&puzzle, 0, 0, usize::MAX), Some(Ok(())));
    assert_eq!(trap(swapped(&puzzle, 5000, 5001, usize::MAX)), Some(Obstruction::Parity));
    assert_eq!(swapped(&puzzle, 5000, 5001, 8000), Some(Ok(())));
    assert_eq!(trap(swapped(&puzzle, 0, 5000, 8000)), Some(Obstruction::Part));
}
