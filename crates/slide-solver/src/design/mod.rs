//! An exhaustive search for the hardest puzzles that fit a board, by branch and bound on the diameter.
//!
//! The work is divided into *block sets*, which say how many blocks there are of each kind. Moving
//! blocks up or left cannot go on for ever, so every component has a *sink*, a position in which
//! neither is possible, and only sinks need be listed. One breadth-first search from a sink shows that
//! most components have too small a diameter to matter, and only the rest are measured exactly. The
//! `graph` module then measures the best ones again, as a check.

mod best_components;
mod block_kind;
mod block_set;
mod checkpoint;
mod component_bfs;
mod movegen;
mod position;
mod ranking;
mod search;
mod sinks;
mod spec;
mod symmetry;
mod tiling;

pub use self::best_components::RankedComponent;
pub use self::block_set::SHARDING_VERSION;
pub use self::checkpoint::Checkpoint;
pub use self::ranking::{Design, DesignError};
pub use self::search::DesignSearch;
pub use self::spec::{DesignSpec, Shapes, Shard};
pub use self::tiling::Tiling;
