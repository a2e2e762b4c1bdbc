//! Puzzles from other formats. Internal to `slidec`: nothing here is a stable interface.
//!
//! Each format has a module with a function that detects it and a function `read` that parses it.
//! A reader leaves out a line only through its `ImportContext`, which notes or refuses that.
//! This crate knows nothing of `.slide` text.

mod berkeley;
mod builder;
mod cars;
mod context;
mod detect;
mod format;
mod gnome;
mod grid;
mod hrd;
mod jimslide;
mod labels;
mod line_message;
mod lines;
mod options;
mod outcome;
mod outline;
mod sokoban;
mod table;
mod tile_target;
mod tiles;
mod toronto;

pub use self::detect::import;
pub use self::format::Format;
pub use self::line_message::{Choice, LineMessage, Reading};
pub use self::options::{ExtraNumber, Options, Setting, TileGoal};
pub use self::outcome::{Import, ImportError, ImportedPuzzle};
pub use self::tile_target::TileTarget;
