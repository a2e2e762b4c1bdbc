//! The player's action. A metric groups steps into moves.

use serde::{Deserialize, Serialize};

use crate::geometry::Direction;

/// A block's index. Blocks are numbered in reading order on the starting board, and hidden ones come last.
pub type BlockId = usize;

/// What the player chooses. What then happens is its [`Transition`](crate::Transition).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Step {
    /// One of the puzzle's [choices](crate::Puzzle::choices). For a tilt it is no block.
    pub block: BlockId,
    pub direction: Direction,
}

impl Step {
    /// How the player and the language server's protocol write a step.
    pub fn number(self) -> usize {
        4 * self.block + self.direction as usize
    }

    /// The puzzle may have no such block.
    pub fn from_number(number: usize) -> Self {
        Self { block: number / 4, direction: Direction::ALL[number % 4] }
    }
}
