//! Thin walls between cells.

use serde::{Deserialize, Serialize};

use super::obstacle::Obstacle;
use crate::cell_set::CellSet;
use crate::geometry::{Cell, Direction, Size};
use crate::properties::Properties;
use crate::shape::Shape;
use crate::symmetry::Symmetry;

/// The two cells that a fence separates, in reading order.
pub type Fence = [Cell; 2];

/// No fence lies on the rim of the board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fences {
    /// The cells that have a fence on their right side.
    pub right_of: CellSet,
    /// The cells that have a fence on their lower side.
    pub below: CellSet,
}

impl Fences {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.right_of.is_empty() && self.below.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Fence> {
        let upright = self.right_of.iter().map(|cell| [cell, cell.step(Direction::Right)]);
        upright.chain(self.below.iter().map(|cell| [cell, cell.step(Direction::Down)]))
    }

    /// The fence between two cells that touch, if there is one.
    pub fn between(&self, a: Cell, b: Cell) -> Option<Fence> {
        let cells = if a.row == b.row { &self.right_of } else { &self.below };
        cells.contains(a.min(b)).then(|| [a.min(b), a.max(b)])
    }

    /// A fence between two cells of the shape at this corner.
    #[inline]
    pub fn through(&self, shape: &Shape, corner: Cell) -> Option<Fence> {
        if self.is_empty() {
            return None;
        }
        let pairs = shape.cells_at(corner).flat_map(|cell| {
            [Direction::Right, Direction::Down].map(|side| (cell, cell.step(side)))
        });
        pairs
            .filter(|&(_, next)| shape.contains(next - corner))
            .find_map(|(a, b)| self.between(a, b))
    }

    /// A fence that the shape would cross, or come to lie on, by going one cell in this direction.
    #[inline]
    pub fn against(&self, shape: &Shape, corner: Cell, direction: Direction) -> Option<Fence> {
        if self.is_empty() {
            return None;
        }
        (shape.cells_at(corner).find_map(|cell| self.between(cell, cell.step(direction))))
            .or_else(|| self.through(shape, corner.step(direction)))
    }

    #[inline]
    pub(crate) fn obstacle(
        &self,
        shape: &Shape,
        corner: Cell,
        direction: Direction,
    ) -> Option<Obstacle> {
        self.against(shape, corner, direction).map(Obstacle::Fence)
    }

    pub(crate) fn are_symmetric(&self, symmetry: Symmetry, board: Size) -> bool {
        let image = |cell| symmetry.cell(cell, board);
        self.iter().all(|[a, b]| self.between(image(a), image(b)).is_some())
    }

    pub(crate) fn properties(&self) -> Properties {
        Properties {
            is_reversible: true,
            moves_one_block: true,
            has_only_free_tiles: self.is_empty(),
            is_leaving_harmless: true,
            is_basic: self.is_empty(),
        }
    }
}
