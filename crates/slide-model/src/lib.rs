//! Sliding puzzles and their rules. Internal to `slidec`: nothing here is a stable interface.
//!
//! This crate is the referee. It is kept plain so that it is obviously right, and every route
//! from every engine is replayed here before a user sees it.

mod block;
mod board;
mod example;
mod expectation;
mod game;
mod geometry;
mod history;
mod metric;
mod puzzle;
mod reflection;
mod route;
mod shape;
mod stage;
mod symmetry;
mod target;

pub use block::{
    Axes, Block, BlockId, BlockSpec, Class, ClassId, Label, is_numbered_tile, number_in,
};
pub use board::{Board, MAX_SIDE, Terrain};
pub use example::ExampleBlock;
pub use expectation::{Claim, Interval, Statistic};
pub use game::{Game, Obstacle};
pub use geometry::{Cell, Direction, Grid, Size};
pub use history::History;
pub use metric::{Method, Metric};
pub use puzzle::{Position, Puzzle, PuzzleKey};
pub use reflection::PuzzleSymmetry;
pub use route::{Route, RouteError, Step};
pub use shape::Shape;
pub use stage::{Stage, StageKind};
pub use symmetry::Symmetry;
pub use target::{Goal, Placement, Requirement, Target};
