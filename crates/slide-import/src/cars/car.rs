//! Reads one car, from a picture or from numbers.

use slide_model::{Axes, BlockSpec, Cell};

use crate::builder::{block, rectangle};
use crate::lines::backticked;

/// The car on these cells. There must be at least one.
pub fn car_on(name: &str, cells: impl IntoIterator<Item = Cell>) -> Result<BlockSpec, String> {
    let mut car = block(name, cells);
    let (size, is_rectangle) = (car.class.shape.size(), car.class.shape.is_rectangle());
    car.class.axes = match (size.rows, size.columns) {
        (1, 2..) if is_rectangle => Axes::Horizontal,
        (2.., 1) if is_rectangle => Axes::Vertical,
        _ => {
            return Err(format!(
                "car {} is not a straight line of two or more cells",
                backticked(name)
            ));
        }
    };
    Ok(car)
}

/// The car whose first cell is at this row and column, from 0. `orientation` is `h` or `v`.
pub fn car_at(
    name: &str,
    row: u64,
    column: u64,
    orientation: &str,
    length: u64,
) -> Result<BlockSpec, String> {
    let cells = match orientation {
        "h" | "H" => rectangle(row, column, 1, length)?,
        "v" | "V" => rectangle(row, column, length, 1)?,
        other => return Err(format!("{} is neither `h` nor `v`", backticked(other))),
    };
    car_on(name, cells)
}
