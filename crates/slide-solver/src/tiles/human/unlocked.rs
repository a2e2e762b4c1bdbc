//! The rectangle that is not locked yet, and which of its lines comes next.

use slide_model::{Cell, Direction, Method, Size};

use super::line::Line;

pub struct UnlockedRectangle {
    top_left: Cell,
    bottom_right: Cell,
    gap_home: Cell,
}

impl UnlockedRectangle {
    pub fn new(size: Size, gap_home: Cell) -> Self {
        let bottom_right = Cell::new(size.rows - 1, size.columns - 1);
        Self { top_left: Cell::default(), bottom_right, gap_home }
    }

    /// Removes and returns the top row or the left column, unless only a 2×2 is left. A line in
    /// which the gap belongs could never be locked, so the opposite line is taken instead.
    pub fn remove_line(&mut self, method: Method) -> Option<Line> {
        let Cell { row: rows, column: columns } =
            self.bottom_right - self.top_left + Cell::new(1, 1);
        let [top_left, top_right, _, bottom_left] = self.ring();
        let (first, inward) = if rows > 2 && (method == Method::Layers || rows >= columns) {
            match self.gap_home.row == top_left.row {
                false => (top_left, Direction::Down),
                true => (bottom_left, Direction::Up),
            }
        } else if columns > 2 {
            match self.gap_home.column == top_left.column {
                false => (top_left, Direction::Right),
                true => (top_right, Direction::Left),
            }
        } else {
            return None;
        };
        let corner = match inward {
            Direction::Down | Direction::Right => &mut self.top_left,
            Direction::Up | Direction::Left => &mut self.bottom_right,
        };
        *corner = corner.step(inward);
        let (along, length) = if inward.is_horizontal() {
            (Direction::Down, rows)
        } else {
            (Direction::Right, columns)
        };
        Some(Line { first, along, inward, length })
    }

    /// The corners, clockwise from the top left.
    pub fn ring(&self) -> [Cell; 4] {
        let (near, far) = (self.top_left, self.bottom_right);
        [near, Cell::new(near.row, far.column), far, Cell::new(far.row, near.column)]
    }
}
