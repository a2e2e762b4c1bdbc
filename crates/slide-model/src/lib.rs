//! Sliding puzzles and their rules. Internal to `slidec`: nothing here is a stable interface.
//!
//! This crate is the reference implementation of the rules, and `move_rules.rs` defines a legal
//! step. It is kept plain so that it is obviously right, and every route from every engine is
//! replayed here before a user sees it.

mod block;
mod board;
mod canonical_form;
mod cell_set;
mod claim;
mod exit;
mod fences;
mod game;
mod geometry;
mod goal_example;
mod goal_watch;
mod history;
mod method;
mod metric;
mod move_rules;
mod puzzle;
mod puzzle_symmetry;
mod rearrange;
mod route;
mod shape;
mod stage;
mod step;
mod symmetry;
mod target;

pub use block::{
    Axes, Block, BlockId, BlockSpec, Class, ClassId, Label, Motion, is_numbered_tile, number_in,
};
pub use board::{Board, Terrain};
pub use canonical_form::CanonicalForm;
pub use cell_set::CellSet;
pub use claim::{Claim, Interval, Statistic};
pub use exit::Exit;
pub use fences::{Fence, Fences};
pub use game::Game;
pub use geometry::{Cell, Direction, Grid, MAX_SIDE, Size};
pub use goal_example::ExampleBlock;
pub use history::History;
pub use method::Method;
pub use metric::Metric;
pub use move_rules::{Obstacle, exits_within_reach};
pub use puzzle::{Position, Puzzle, PuzzleKey};
pub use puzzle_symmetry::PuzzleSymmetry;
pub use route::{Route, RouteError};
pub use shape::Shape;
pub use stage::{Stage, StageKind};
pub use step::{Step, Travel};
pub use symmetry::Symmetry;
pub use target::{Goal, Placement, Requirement, Target};
