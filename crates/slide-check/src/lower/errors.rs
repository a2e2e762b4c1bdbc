//! Errors that several stages of lowering report.

use slide_model::Puzzle;
use slide_syntax::Span;

use crate::code::Code;
use crate::describe::why_not_tiles;
use crate::diagnostic::Diagnostic;

/// The limit for one statement. More unknown names than this are not typos, and finding suggestions
/// for them would be slow.
pub const MAX_UNKNOWN_NAMES: usize = 5;

pub fn not_a_tile_puzzle(puzzle: &Puzzle, what: &str, span: Span) -> Diagnostic {
    let message = format!("{what} only in a tile puzzle");
    Diagnostic::new(Code::NotATilePuzzle, message, span, why_not_tiles(puzzle)).note(
        "in a tile puzzle every block is 1×1 and free, one cell is empty, and there is no gate",
    )
}

pub fn needs_target(what: &str, span: Span) -> Diagnostic {
    Diagnostic::new(
        Code::NeedsTarget,
        format!("{what} needs a target"),
        span,
        "this puzzle has none",
    )
    .help("add one, such as `target A at 1, 1`")
}
