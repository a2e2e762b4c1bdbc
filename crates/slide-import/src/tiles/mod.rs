//! The formats of numbered tiles: nested lists, rows separated by `/`, or a row on each line.

mod boards;
mod extra_numbers;
mod goals;
mod lists;
pub mod npuzzle;
mod numbered;
mod rows;

pub use self::boards::{read, resembles};
