//! The shape of a block.

use serde::{Deserialize, Serialize};

use crate::geometry::{Cell, Direction, Size};

/// A block's cells, as offsets from the top left corner of its bounding box, in reading order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Shape {
    size: Size,
    cells: Vec<Cell>,
}

impl Shape {
    /// The shape that these cells draw, and the corner of its bounding box. There must be a cell.
    pub fn from_cells(cells: impl IntoIterator<Item = Cell>) -> (Self, Cell) {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_unstable();
        let columns = || cells.iter().map(|cell| cell.column);
        let corner = Cell::new(cells[0].row, columns().min().unwrap_or(0));
        let far = Cell::new(cells[cells.len() - 1].row, columns().max().unwrap_or(0)) - corner;
        for cell in &mut cells {
            *cell = *cell - corner;
        }
        (Self { size: Size::new(far.row + 1, far.column + 1), cells }, corner)
    }

    pub fn rectangle(size: Size) -> Self {
        Self { size, cells: size.cells().collect() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn cells_at(&self, corner: Cell) -> impl Iterator<Item = Cell> + Clone {
        let offsets = if corner.is_on_board() { &self.cells[..] } else { &[] };
        offsets.iter().map(move |&offset| corner + offset)
    }

    #[inline]
    pub fn contains(&self, offset: Cell) -> bool {
        self.cells.binary_search(&offset).is_ok()
    }

    /// The middle one of the cells that lie furthest in a direction.
    pub fn foremost(&self, direction: Direction) -> Cell {
        let step = direction.offset();
        let reach = |cell: &Cell| cell.row * step.row + cell.column * step.column;
        let furthest = self.cells.iter().map(reach).max();
        let front = Vec::from_iter(self.cells.iter().filter(|it| Some(reach(it)) == furthest));
        *front[front.len() / 2]
    }

    pub fn is_single(&self) -> bool {
        self.cells.len() == 1
    }

    pub fn is_rectangle(&self) -> bool {
        self.cells.len() == self.size.area()
    }

    /// The offsets that must be empty for one step that way.
    pub fn entered_by(&self, direction: Direction) -> impl Iterator<Item = Cell> {
        self.cells_at(direction.offset()).filter(|&offset| !self.contains(offset))
    }

    /// The offsets that must be empty for the shape to slide out of its own bounding box that way, in
    /// reading order. A rectangle has none.
    pub fn swept_by_leaving(&self, direction: Direction) -> Vec<Cell> {
        let ahead =
            |&cell: &Cell| self.size.ray(cell, direction).take_while(|&it| !self.contains(it));
        let mut offsets = Vec::from_iter(self.cells.iter().flat_map(ahead));
        offsets.sort_unstable();
        offsets
    }

    /// Whether the shape at this corner touches that edge of a board.
    pub fn touches(&self, corner: Cell, edge: Direction, board: Size) -> bool {
        match edge {
            Direction::Up => corner.row == 0,
            Direction::Left => corner.column == 0,
            Direction::Down => corner.row + self.size.rows == board.rows,
            Direction::Right => corner.column + self.size.columns == board.columns,
        }
    }

    /// `L` or `T`, if the shape is one whole row and one whole column that meet at a side.
    fn letter(&self) -> Option<char> {
        let Size { rows, columns } = self.size;
        if self.cells.len() != (rows + columns - 1) as usize {
            return None;
        }
        let meets_all = |at: &&Cell| {
            self.cells.iter().all(|cell| cell.row == at.row || cell.column == at.column)
        };
        let joint = self.cells.iter().find(meets_all)?;
        match ([0, rows - 1].contains(&joint.row), [0, columns - 1].contains(&joint.column)) {
            (true, true) => Some('L'),
            (false, false) => None,
            _ => Some('T'),
        }
    }

    /// The connected components: groups of offsets that touch edge to edge, each starting with its
    /// first cell.
    pub fn parts(&self) -> Vec<Vec<Cell>> {
        let mut seen = vec![false; self.cells.len()];
        let mut parts = Vec::new();
        for first in 0..self.cells.len() {
            if std::mem::replace(&mut seen[first], true) {
                continue;
            }
            let mut part = vec![self.cells[first]];
            let mut done = 0;
            while let Some(cell) = part.get(done) {
                done += 1;
                for neighbour in cell.neighbours() {
                    if let Ok(index) = self.cells.binary_search(&neighbour)
                        && !std::mem::replace(&mut seen[index], true)
                    {
                        part.push(neighbour);
                    }
                }
            }
            parts.push(part);
        }
        parts
    }
}

impl std::fmt::Display for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let count = self.cells.len();
        match self.letter() {
            _ if self.is_rectangle() => write!(f, "{}", self.size),
            Some(letter) => write!(f, "{count}-cell {letter}"),
            None => write!(f, "{count}-cell shape within {}", self.size),
        }
    }
}
