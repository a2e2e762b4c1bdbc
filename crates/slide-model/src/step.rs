//! The smallest change to a position. A metric groups steps into moves.

use crate::block::BlockId;
use crate::geometry::Direction;

/// One block moving one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub block: BlockId,
    pub direction: Direction,
}
