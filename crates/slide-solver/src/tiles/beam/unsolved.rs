//! The rectangle that is still to be solved, which shrinks one edge at a time towards the gap's
//! home.

use slide_model::{Cell, Size};

pub struct UnsolvedRectangle {
    corner: Cell,
    pub size: Size,
    gap_home: Cell,
}

impl UnsolvedRectangle {
    pub fn whole(size: Size, gap_home: Cell) -> Self {
        Self { corner: Cell::new(0, 0), size, gap_home }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().map(|offset| self.corner + offset)
    }

    /// Removes one of the two shorter edges, the one further from the gap's home, unless only a 2×2
    /// is left. Returns its cells, starting from the end that is further from the gap's home.
    pub fn remove_edge(&mut self) -> Option<Vec<Cell>> {
        let Size { rows, columns } = self.size;
        if rows.max(columns) == 2 {
            return None;
        }
        let home = self.gap_home - self.corner;
        let from_far_end = |count: i16, home: i16| {
            move |index: i16| if 2 * home >= count { index } else { count - 1 - index }
        };
        let (row, column) = (from_far_end(rows, home.row), from_far_end(columns, home.column));
        let corner = self.corner;
        Some(if rows >= columns {
            self.size.rows -= 1;
            self.corner.row += i16::from(row(0) == 0);
            (0..columns).map(|index| corner + Cell::new(row(0), column(index))).collect()
        } else {
            self.size.columns -= 1;
            self.corner.column += i16::from(column(0) == 0);
            (0..rows).map(|index| corner + Cell::new(row(index), column(0))).collect()
        })
    }
}
