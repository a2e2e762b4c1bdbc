//! Pictures of puzzles and routes. Internal to `slidec`: nothing here is a stable interface.
//!
//! This crate depends only on the model, and knows nothing of `.slide` text or of searching. The
//! text that it is given must contain no control characters. It does the escaping for each output
//! format itself.

mod block_colours;
mod block_marks;
pub mod booklet;
mod canvas;
mod colours;
mod consequences;
pub mod cut;
pub mod description;
mod diagram;
mod escape;
pub mod html;
mod instructions;
mod keyframes;
mod legend;
pub mod level;
mod listing;
pub mod map;
pub mod markdown;
mod opening_labels;
mod openings;
mod outline;
mod paint;
mod partial_position;
mod physical;
pub mod player;
#[cfg(feature = "png")]
pub mod png;
mod scene;
mod short_names;
mod signs;
mod styled_text;
pub mod svg;
mod task;
pub mod terminal;
pub mod words;
mod wrap;

pub use canvas::Canvas;
pub use colours::{COLOURS, block_colours, default_colour};
pub use diagram::{Diagram, side_by_side};
pub use listing::{BYTES_PER_LISTED_STEP, Listing, Solution};
pub use paint::Paint;
pub use scene::Scene;
pub use styled_text::{CellStyle, Highlight, StyledText};
