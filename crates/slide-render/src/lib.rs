//! Pictures of puzzles and routes. Internal to `slidec`: nothing here is a stable interface.
//!
//! This crate sees only the model. It knows nothing of `.slide` text or of searching.

mod boards;
mod colours;
pub mod level;
pub mod markdown;

pub use boards::{Diagram, diagram, side_by_side};
pub use colours::{COLOURS, block_colours, usual_colour};
