//! Finds the blocks that can never move, which are then as good as walls.
//!
//! Start by presuming every block frozen. One thaws if it has a step that needs no cell of a
//! frozen block. Whatever is left has no first step that could ever be made.

use slide_model::{BlockId, Cell, Class, Direction, Grid, Puzzle};

/// Whether each block is frozen.
pub fn frozen_blocks(puzzle: &Puzzle, occupants: &Grid<Option<BlockId>>) -> Vec<bool> {
    let gaps = puzzle.gap_count();
    let mut frozen = vec![true; puzzle.blocks().len()];
    let mut pending: Vec<BlockId> = (0..frozen.len()).collect();
    while let Some(block) = pending.pop() {
        let (class, corner) = (puzzle.class_of(block), puzzle.start()[block]);
        let may_clear = |cell: Cell| {
            puzzle.board().admits(class, cell) && occupants[cell].is_none_or(|other| !frozen[other])
        };
        let may_step = |direction| {
            can_ever_step(class, direction, gaps)
                && class.shape.entered_by(direction).all(|offset| may_clear(corner + offset))
        };
        if frozen[block] && Direction::ALL.into_iter().any(may_step) {
            frozen[block] = false;
            let around = class.shape.cells_at(corner).flat_map(Cell::neighbours);
            pending.extend(
                around.filter_map(|cell| *occupants.get(cell)?).filter(|&other| frozen[other]),
            );
        }
    }
    frozen
}

/// A step needs an empty cell for each one that it enters.
pub fn can_ever_step(class: &Class, direction: Direction, gaps: usize) -> bool {
    class.axes.allow(direction) && class.shape.entered_by(direction).count() <= gaps
}
