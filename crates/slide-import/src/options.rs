//! What the caller may choose about an import.

use crate::format::Format;
use crate::tile_target::TileTarget;

#[derive(Clone, Copy)]
pub struct Options {
    /// `None` detects the format from the text.
    pub format: Option<Format>,
    /// The target for numbered tiles. `None` uses the format's default.
    pub tile_target: Option<TileTarget>,
    /// Whether a block may have this name. It must accept names made of letters and digits.
    pub is_name: fn(&str) -> bool,
}
