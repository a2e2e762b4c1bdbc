//! The reflections and rotations of a rectangle.

use serde::{Deserialize, Serialize};

use crate::geometry::{Cell, Direction, Size};
use crate::shape::Shape;

/// Flips first, then swaps rows with columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symmetry {
    flip_rows: bool,
    flip_columns: bool,
    transpose: bool,
}

impl Symmetry {
    /// Left with right, and top with bottom.
    pub const MIRRORS: [Self; 2] = [
        Self { flip_rows: false, flip_columns: true, transpose: false },
        Self { flip_rows: true, flip_columns: false, transpose: false },
    ];

    /// Clockwise.
    pub const QUARTER_TURN: Self = Self { flip_rows: true, flip_columns: false, transpose: true };

    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            flip_columns: bits & 1 != 0,
            flip_rows: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    /// The symmetries that map a rectangle of this size onto itself.
    pub fn of(size: Size) -> impl Iterator<Item = Self> {
        Self::all().filter(move |symmetry| symmetry.size(size) == size)
    }

    pub fn size(self, size: Size) -> Size {
        if self.transpose { Size::new(size.columns, size.rows) } else { size }
    }

    pub fn cell(self, cell: Cell, within: Size) -> Cell {
        self.corner(cell, Size::new(1, 1), within)
    }

    pub fn direction(self, direction: Direction) -> Direction {
        let (centre, around) = (Cell::new(1, 1), Size::new(3, 3));
        let image = self.cell(centre.step(direction), around);
        Direction::between(centre, image).expect("neighbours stay neighbours")
    }

    /// Where the top left corner of a box of size `inner` ends up.
    pub fn corner(self, corner: Cell, inner: Size, within: Size) -> Cell {
        if !corner.is_on_board() {
            return corner;
        }
        let flip = |flipped: bool, at: i16, max: i16| if flipped { max - at } else { at };
        let row = flip(self.flip_rows, corner.row, within.rows - inner.rows);
        let column = flip(self.flip_columns, corner.column, within.columns - inner.columns);
        if self.transpose { Cell::new(column, row) } else { Cell::new(row, column) }
    }

    /// Whether it swaps rows with columns.
    pub fn is_transposing(self) -> bool {
        self.transpose
    }

    pub fn shape(self, shape: &Shape) -> Shape {
        Shape::from_cells(shape.cells().iter().map(|&cell| self.cell(cell, shape.size()))).0
    }
}
