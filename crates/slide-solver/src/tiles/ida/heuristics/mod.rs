//! The admissible heuristics of IDA*. Each is a [`SearchTree`](super::tree::SearchTree) with its own
//! kind of node, so that it can be updated incrementally as moves are made.

pub mod additive_pdb;
pub mod manhattan;
pub mod max_pdb;
