//! Pictures of puzzles and routes. Internal to `slidec`: nothing here is a stable interface.
//!
//! This crate sees only the model. It knows nothing of `.slide` text or of searching. Text that it
//! is handed must hold no control character; it sees to each format's own escapes.

mod canvas;
mod colours;
mod columns;
pub mod html;
pub mod level;
mod listing;
pub mod markdown;
mod names;
mod parts;
pub mod player;
mod scene;
pub mod svg;
pub mod terminal;
pub mod words;

pub use canvas::{Canvas, CellStyle, Highlight, StyledText};
pub use colours::{COLOURS, SWATCHES, Swatch, block_colours, default_colour};
pub use columns::{Diagram, side_by_side};
pub use listing::{BYTES_PER_LISTED_STEP, Listing, Solution};
pub use scene::Scene;
