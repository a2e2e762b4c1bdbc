//! Sliding puzzles and their rules. Internal to `slidec`: nothing here is a stable interface.
//!
//! This crate is the reference implementation of the rules, and `rules/apply.rs` defines a legal
//! step. It is kept plain so that it is obviously right, and every route from every engine is
//! replayed here before a user sees it.

mod block;
mod board;
mod canonical_form;
mod cell_set;
mod claim;
mod colour;
mod game;
mod geometry;
mod goal_example;
mod goal_watch;
mod history;
mod method;
mod metric;
mod moves;
mod properties;
mod puzzle;
mod puzzle_symmetry;
mod rearrange;
mod route;
mod rules;
mod shape;
mod stage;
mod state_hash;
mod step;
mod symmetry;
mod target;
mod transition;
mod wording;

pub use block::{Block, BlockSpec, Class, ClassId, Label, is_numbered_tile, number_in};
pub use board::Board;
pub use canonical_form::CanonicalForm;
pub use cell_set::CellSet;
pub use claim::{Claim, Interval, Statistic};
pub use colour::Colour;
pub use game::Game;
pub use geometry::{Cell, Direction, Grid, MAX_SIDE, Size};
pub use goal_example::ExampleBlock;
pub use history::History;
pub use method::Method;
pub use metric::Metric;
pub use properties::Properties;
pub use puzzle::{Position, Puzzle, PuzzleKey};
pub use puzzle_symmetry::PuzzleSymmetry;
pub use route::{Route, RouteError};
pub use rules::apply::exits_within_reach;
pub use rules::axes::Axes;
pub use rules::conditions::{Condition, Departures, KeyId, Keys};
pub use rules::exits::Exit;
pub use rules::fences::{Fence, Fences};
pub use rules::groups::NO_PUSH_LIMIT;
pub use rules::layers::MAX_HIDDEN_LAYERS;
pub use rules::motion::Motion;
pub use rules::obstacle::Obstacle;
pub use rules::terrain::Terrain;
pub use rules::wrap::Wrap;
pub use shape::Shape;
pub use stage::{Lesson, NamedStage, Stage, StageKind};
pub use state_hash::state_hash;
pub use step::{BlockId, Step};
pub use symmetry::Symmetry;
pub use target::{Goal, Placement, Requirement, Target};
pub use transition::{Cause, Effect, Shift, Slide, Transition};
pub use wording::{Quote, fence_in_words};
