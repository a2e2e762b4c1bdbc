//! Openings in the rim, through which blocks leave the board.

use serde::{Deserialize, Serialize};

use crate::geometry::{Cell, Direction, Size};
use crate::properties::Properties;
use crate::symmetry::Symmetry;

/// A stretch of one edge. It is measured in columns at the top and the bottom, and in rows at the
/// sides. Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Exit {
    pub edge: Direction,
    pub first: i16,
    pub last: i16,
}

impl Exit {
    pub fn whole_edge(edge: Direction, board: Size) -> Self {
        Self { edge, first: 0, last: Self::along(edge, Cell::new(board.rows, board.columns)) - 1 }
    }

    /// How far along this edge a cell lies.
    pub fn along(edge: Direction, cell: Cell) -> i16 {
        if edge.is_horizontal() { cell.row } else { cell.column }
    }

    /// Whether the exit is wide enough for a bounding box of this size at this corner.
    pub fn spans(self, corner: Cell, size: Size) -> bool {
        let far = corner + Cell::new(size.rows - 1, size.columns - 1);
        self.first <= Self::along(self.edge, corner) && Self::along(self.edge, far) <= self.last
    }

    /// The cells of the board that lie at the two ends of the exit.
    pub fn ends(self, board: Size) -> [Cell; 2] {
        [self.first, self.last].map(|along| match self.edge {
            Direction::Up => Cell::new(0, along),
            Direction::Down => Cell::new(board.rows - 1, along),
            Direction::Left => Cell::new(along, 0),
            Direction::Right => Cell::new(along, board.columns - 1),
        })
    }
}

/// They are sorted.
pub(crate) fn mirrored(exits: &[Exit], symmetry: Symmetry, board: Size) -> Vec<Exit> {
    let image = |exit: &Exit| {
        let edge = symmetry.direction(exit.edge);
        let [a, b] = exit.ends(board).map(|end| Exit::along(edge, symmetry.cell(end, board)));
        Exit { edge, first: a.min(b), last: a.max(b) }
    };
    let mut images = Vec::from_iter(exits.iter().map(image));
    images.sort_unstable();
    images
}

pub(crate) fn properties(exits: &[Exit]) -> Properties {
    Properties {
        is_reversible: exits.is_empty(),
        moves_one_block: true,
        has_only_free_tiles: exits.is_empty(),
        is_leaving_harmless: true,
        is_basic: exits.is_empty(),
    }
}

/// "the top edge, columns 1 to 2", counted from 1.
impl std::fmt::Display for Exit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let unit = if self.edge.is_horizontal() { "row" } else { "column" };
        write!(f, "the {} edge, {unit}", self.edge.edge_name())?;
        match (self.first + 1, self.last + 1) {
            (first, last) if first == last => write!(f, " {first}"),
            (first, last) => write!(f, "s {first} to {last}"),
        }
    }
}
