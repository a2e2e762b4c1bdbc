//! The turn of one line, as a permutation of the tiles.

use slide_model::{Cell, Direction, Grid, Size};

/// The line through a cell goes round by so many cells.
#[derive(Clone, Copy)]
pub struct Turn {
    pub cell: Cell,
    pub direction: Direction,
    pub count: i16,
}

impl Turn {
    /// The cells of its line, each followed by the one that its tile goes to next.
    pub fn line(self, board: Size) -> impl Iterator<Item = Cell> + Clone {
        let ahead = (0..board.extent(self.direction))
            .map(move |count| self.cell.steps(self.direction, count));
        ahead.map(move |cell| {
            Cell::new(cell.row.rem_euclid(board.rows), cell.column.rem_euclid(board.columns))
        })
    }

    pub fn apply<T: Copy>(self, tiles: &mut Grid<T>) {
        let line = self.line(tiles.size());
        let mut values = Vec::from_iter(line.clone().map(|cell| tiles[cell]));
        values.rotate_right(self.count as usize);
        line.zip(values).for_each(|(cell, value)| tiles[cell] = value);
    }
}
