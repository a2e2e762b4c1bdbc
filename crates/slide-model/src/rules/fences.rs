//! Thin walls between cells.

use serde::{Deserialize, Serialize};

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

    /// The same for a shape that slides on from this corner until it is wholly beyond its own front, as
    /// it does through an exit. What lies beyond there counts for nothing.
    pub fn on_the_way_out(
        &self,
        shape: &Shape,
        corner: Cell,
        direction: Direction,
    ) -> Option<Fence> {
        if self.is_empty() {
            return None;
        }
        let is_inside = |cell: Cell| shape.size().contains(cell - corner);
        let each_cell = (0..shape.size().extent(direction))
            .flat_map(|gone| shape.cells().iter().map(move |&offset| (gone, offset)));
        let met = each_cell.flat_map(|(gone, offset)| {
            let from = (corner + offset).steps(direction, gone);
            let to = from.step(direction);
            let sides = [Direction::Right, Direction::Down].into_iter();
            let within = sides.filter(move |&side| shape.contains(offset.step(side)));
            [(from, to)].into_iter().chain(within.map(move |side| (to, to.step(side))))
        });
        met.filter(|&(a, b)| is_inside(a) && is_inside(b)).find_map(|(a, b)| self.between(a, b))
    }

    pub(crate) fn are_symmetric(&self, symmetry: Symmetry, board: Size) -> bool {
        let image = |cell| symmetry.cell(cell, board);
        self.iter().all(|[a, b]| self.between(image(a), image(b)).is_some())
    }

    pub(crate) fn properties(&self) -> Properties {
        Properties {
            is_reversible: true,
            moves_one_block: true,
            adds_no_blocks: true,
            has_only_free_tiles: self.is_empty(),
            is_leaving_harmless: true,
            blocks_only_obstruct: true,
            is_basic: self.is_empty(),
        }
    }
}
