//! Puzzles of 1×1 tiles, which have too many states for the block engine but much more structure.

mod arrangement;
pub mod beam;
mod completion;
pub mod human;
pub mod ida;
pub mod pdb;
pub mod theory;

pub use self::arrangement::{Arrangement, route_of_gap};
