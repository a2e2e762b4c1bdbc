//! Engines for puzzles of 1×1 tiles, which have too many states for breadth-first search but much
//! more structure.
//!
//! - [`theory`] decides solvability and counts states without a search.
//! - [`ida`] finds optimal routes by IDA*, with the pattern databases of [`pdb`] as its heuristic.
//! - [`astar`] is the textbook search, for comparison.
//! - [`beam`] finds short routes on boards of any size by beam search.
//! - [`human`] solves one row or column at a time, as a person does.

pub mod arrangement;
pub mod astar;
pub mod beam;
pub mod completion;
pub mod human;
pub mod ida;
pub mod method_check;
pub mod pdb;
pub mod theory;
