//! The move rules, which decide whether a step is legal.
//!
//! To add a move rule, check it in [`find_obstacle`] and give it an [`Obstacle`]. A rule that applies
//! to only some blocks also needs a field of `Class`. The solver's move generation and the player's
//! `rules.js` repeat these rules, and tests compare both with this module.

use crate::block::BlockId;
use crate::board::Terrain;
use crate::geometry::{Cell, Grid};
use crate::puzzle::Puzzle;
use crate::step::Step;

/// Why a step is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    AxisLock,
    Edge,
    Wall(Cell),
    Gate(Cell),
    Block(BlockId),
}

/// What stops the step when its block is at `corner`, or `None` if the step is legal.
#[inline]
pub(crate) fn find_obstacle(
    puzzle: &Puzzle,
    occupants: &Grid<Option<BlockId>>,
    corner: Cell,
    Step { block, direction }: Step,
) -> Option<Obstacle> {
    let (board, class) = (puzzle.board(), puzzle.class_of(block));
    if !class.axes.allow(direction) {
        return Some(Obstacle::AxisLock);
    }
    class.shape.cells_at(corner.step(direction)).find_map(|cell| match board.terrain(cell) {
        Terrain::Wall if !board.size().contains(cell) => Some(Obstacle::Edge),
        Terrain::Wall => Some(Obstacle::Wall(cell)),
        Terrain::Gate if !class.passes_gates => Some(Obstacle::Gate(cell)),
        _ => occupants[cell].filter(|&other| other != block).map(Obstacle::Block),
    })
}
