//! Finds the blocks that can never move, which are then as good as walls.
//!
//! Start by presuming every block frozen. One thaws if it has a step that needs no cell of a
//! frozen block. Whatever is left has no first step that could ever be made.

use std::collections::VecDeque;

use slide_model::{BlockId, Cell, Class, Direction, Grid, Puzzle};

/// Whether each block is frozen.
pub fn frozen_blocks(puzzle: &Puzzle, occupants: &Grid<Option<BlockId>>) -> Vec<bool> {
    let gaps = puzzle.gap_count();
    let steps_of = |class: &Class| -> Vec<Vec<Cell>> {
        let ways = Direction::ALL.into_iter().filter(|&way| can_ever_step(class, way, gaps));
        ways.map(|way| class.shape.entered_by(way).collect()).collect()
    };
    let steps = Vec::from_iter(puzzle.classes().iter().map(steps_of));
    let mut frozen = vec![true; puzzle.blocks().len()];
    let (mut pending, mut is_pending) = (VecDeque::from_iter(0..frozen.len()), frozen.clone());
    while let Some(block) = pending.pop_front() {
        is_pending[block] = false;
        let (class, corner) = (puzzle.class_of(block), puzzle.start()[block]);
        let may_clear = |cell: Cell| {
            puzzle.board().admits(class, cell) && occupants[cell].is_none_or(|other| !frozen[other])
        };
        let may_take = |entered: &Vec<Cell>| entered.iter().all(|&it| may_clear(corner + it));
        if steps[puzzle.blocks()[block].class].iter().any(may_take) {
            frozen[block] = false;
            let around = class.shape.cells_at(corner).flat_map(Cell::neighbours);
            pending.extend(around.filter_map(|cell| *occupants.get(cell)?).filter(|&other| {
                frozen[other] && !std::mem::replace(&mut is_pending[other], true)
            }));
        }
    }
    frozen
}

/// A step needs an empty cell for each one that it enters.
pub fn can_ever_step(class: &Class, direction: Direction, gaps: usize) -> bool {
    class.axes.allow(direction) && class.shape.entered_by(direction).count() <= gaps
}
