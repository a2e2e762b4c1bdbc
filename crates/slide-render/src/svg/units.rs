//! The size of a cell in SVG units, and where cells lie.

use slide_model::Cell;

pub const CELL: i32 = 40;
/// The width of the border round the cells.
pub const BORDER: i32 = 6;
/// The width of the border if there are exits, which are drawn in it.
pub const OPENING_DEPTH: i32 = 28;

/// The width of the border if an edge wraps, which leaves room for its arrowheads.
pub const WRAP_BORDER: i32 = 18;

pub fn point(cell: Cell) -> [i32; 2] {
    [i32::from(cell.column) * CELL, i32::from(cell.row) * CELL]
}

pub fn translation(cell: Cell) -> String {
    let [x, y] = point(cell);
    format!("transform=\"translate({x} {y})\"")
}
