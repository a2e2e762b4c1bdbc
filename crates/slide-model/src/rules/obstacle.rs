//! What each rule reports when it forbids a step.

use crate::geometry::Cell;
use crate::step::BlockId;

/// Why a step is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    AlreadyOut,
    /// The block is still inside another.
    Hidden,
    Locked,
    /// The block is at an exit of its own, whose condition does not hold.
    ClosedExit,
    /// A hole that is not the block's own.
    Hole(Cell),
    WrongAxis,
    Edge,
    Wall(Cell),
    Gate(Cell),
    /// A cell outside the block's region.
    Closed(Cell),
    /// The fence between these cells.
    Fence([Cell; 2]),
    Block(BlockId),
    /// A docker could set off, but no block would be what stops it.
    NothingToDockAt,
    Passive,
    /// A block in the way is not free to go on under its own rules.
    Unpushable(BlockId),
    /// More blocks are in the way than the chosen one can push.
    TooHeavy,
    /// A block was chosen, but the board tilts.
    Tilts,
    NothingMoves,
    /// A tilt or a fall would bring this block onto a hole that is not its own.
    WrongHole(BlockId, Cell),
}
