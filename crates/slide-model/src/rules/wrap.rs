//! Wrapping: a block that steps over the rim comes back on the other side.

use serde::{Deserialize, Serialize};

use crate::geometry::{Cell, Direction, Size};
use crate::properties::Properties;
use crate::symmetry::Symmetry;

/// Which lines of the board are rings. Every block must then be 1×1, and none may glide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Wrap {
    /// The left edge is joined to the right one.
    pub rows: bool,
    /// The top is joined to the bottom.
    pub columns: bool,
}

impl Wrap {
    pub const BOTH: Self = Self { rows: true, columns: true };

    pub fn is_any(self) -> bool {
        self.rows || self.columns
    }

    pub fn joins(self, edge: Direction) -> bool {
        if edge.is_horizontal() { self.rows } else { self.columns }
    }

    /// The cell that a step from this one leads to. A line of one cell is no ring.
    #[inline]
    pub(crate) fn next(self, cell: Cell, direction: Direction, board: Size) -> Cell {
        let (ahead, length) = (cell.step(direction), board.extent(direction));
        if self.joins(direction) && !board.contains(ahead) && length > 1 {
            ahead.steps(direction, -length)
        } else {
            ahead
        }
    }

    pub(crate) fn mirrored(self, symmetry: Symmetry) -> Self {
        if symmetry.is_transposing() {
            Self { rows: self.columns, columns: self.rows }
        } else {
            self
        }
    }

    pub(crate) fn properties(self) -> Properties {
        if self.is_any() {
            Properties { is_reversible: true, ..Properties::OF_GROUPS }
        } else {
            Properties::ALL
        }
    }
}
