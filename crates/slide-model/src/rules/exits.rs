//! Openings in the rim or in an inner wall, through which blocks leave the board.

use serde::{Deserialize, Serialize};

use super::conditions::{Condition, Departures};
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
    /// For an exit in an inner wall, the last row or column before it.
    pub line: Option<i16>,
    /// The exit is closed while this is false.
    pub when: Option<Condition>,
}

impl Exit {
    /// An exit in the rim that is always open.
    pub fn new(edge: Direction, first: i16, last: i16) -> Self {
        Self { edge, first, last, line: None, when: None }
    }

    pub fn whole_edge(edge: Direction, board: Size) -> Self {
        Self::new(edge, 0, Self::along(edge, Cell::new(board.rows, board.columns)) - 1)
    }

    /// How far along this edge a cell lies.
    pub fn along(edge: Direction, cell: Cell) -> i16 {
        if edge.is_horizontal() { cell.row } else { cell.column }
    }

    /// The cell's column for the left and the right edge, and otherwise its row.
    pub fn across(edge: Direction, cell: Cell) -> i16 {
        if edge.is_horizontal() { cell.column } else { cell.row }
    }

    /// The last row or column before the exit.
    #[inline]
    fn last_line(&self, board: Size) -> i16 {
        self.line.unwrap_or(match self.edge {
            Direction::Up | Direction::Left => 0,
            Direction::Down | Direction::Right => board.extent(self.edge) - 1,
        })
    }

    /// Whether a bounding box of this size at this corner touches the exit, and lies within its width.
    #[inline]
    pub fn is_reached_by(&self, corner: Cell, size: Size, board: Size) -> bool {
        let far = corner + Cell::new(size.rows - 1, size.columns - 1);
        let front = if matches!(self.edge, Direction::Up | Direction::Left) { corner } else { far };
        Self::across(self.edge, front) == self.last_line(board)
            && self.first <= Self::along(self.edge, corner)
            && Self::along(self.edge, far) <= self.last
    }

    #[inline]
    pub fn is_open(&self, departures: impl FnOnce() -> Departures) -> bool {
        self.when.is_none_or(|condition| condition.holds(departures()))
    }

    /// The cells of the board that lie at the two ends of the exit.
    pub fn ends(self, board: Size) -> [Cell; 2] {
        let line = self.last_line(board);
        [self.first, self.last].map(|along| match self.edge.is_horizontal() {
            true => Cell::new(along, line),
            false => Cell::new(line, along),
        })
    }

    /// The cells of the board that lie just before the exit.
    pub fn cells(self, board: Size) -> impl Iterator<Item = Cell> + Clone {
        let ([first, _], onwards) = (self.ends(board), self.edge.is_horizontal());
        let onwards = if onwards { Direction::Down } else { Direction::Right };
        (0..=self.last - self.first).map(move |count| first.steps(onwards, count))
    }

    pub fn mirrored(self, symmetry: Symmetry, board: Size) -> Self {
        let (edge, ends) = (symmetry.direction(self.edge), self.ends(board));
        let ends = ends.map(|end| symmetry.cell(end, board));
        let [a, b] = ends.map(|end| Self::along(edge, end));
        let line = self.line.map(|_| Self::across(edge, ends[0]));
        Self { edge, first: a.min(b), last: a.max(b), line, when: self.when }
    }
}

/// They are sorted.
pub(crate) fn mirrored(exits: &[Exit], symmetry: Symmetry, board: Size) -> Vec<Exit> {
    let mut images = Vec::from_iter(exits.iter().map(|exit| exit.mirrored(symmetry, board)));
    images.sort_unstable();
    images
}

pub(crate) fn properties(exits: &[Exit]) -> Properties {
    let of_leaving = Properties {
        is_reversible: exits.is_empty(),
        moves_one_block: true,
        adds_no_blocks: true,
        has_only_free_tiles: exits.is_empty(),
        is_leaving_harmless: true,
        blocks_only_obstruct: true,
        is_basic: exits.is_empty(),
    };
    let of_doors = exits.iter().filter_map(|exit| exit.when).map(Condition::properties);
    Properties::shared_by(of_doors.chain([of_leaving]))
}

/// "the top edge, columns 1 to 2" or "the right side of column 4, row 2", counted from 1.
impl std::fmt::Display for Exit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [unit, other] =
            if self.edge.is_horizontal() { ["row", "column"] } else { ["column", "row"] };
        match self.line {
            None => write!(f, "the {} edge, {unit}", self.edge.edge_name())?,
            Some(line) => {
                write!(f, "the {} side of {other} {}, {unit}", self.edge.edge_name(), line + 1)?;
            }
        }
        match (self.first + 1, self.last + 1) {
            (first, last) if first == last => write!(f, " {first}"),
            (first, last) => write!(f, "s {first} to {last}"),
        }
    }
}
