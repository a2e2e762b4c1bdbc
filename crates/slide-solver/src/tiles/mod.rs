//! Puzzles of 1×1 tiles, which have too many states for the block engine but much more structure.

mod arrangement;
pub mod optimal;
mod completion;
pub mod human;
pub mod theory;

pub use self::arrangement::{Arrangement, route_of_gap};
