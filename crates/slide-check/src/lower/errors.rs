//! Errors that several stages of lowering report.

use std::fmt::Display;

use slide_model::Puzzle;
use slide_syntax::{Fix, Span, Symbol, closest, listed, normalized, truncated};

use crate::code::Code;
use crate::describe::why_not_tiles;
use crate::diagnostic::Diagnostic;

/// The limit for one statement. More unknown names than this are not typos, and finding suggestions
/// for them would be slow.
pub const MAX_UNKNOWN_NAMES: usize = 5;

pub fn not_a_tile_puzzle(puzzle: &Puzzle, what: &str, span: Span) -> Diagnostic {
    let message = format!("{what} only in a tile puzzle");
    let note = match puzzle.properties().is_basic {
        false => "a tile puzzle has no move rule, such as a fence, an exit or a glide",
        true => {
            "in a tile puzzle every block is 1×1 and free, one cell is empty, and there is no gate"
        }
    };
    Diagnostic::new(Code::NotATilePuzzle, message, span, why_not_tiles(puzzle)).note(note)
}

pub fn empty_range(span: Span, smaller: impl Display, larger: impl Display) -> Diagnostic {
    Diagnostic::new(
        Code::EmptyRange,
        "no number lies in this range",
        span,
        "it ends before it starts",
    )
    .help("put the smaller number first")
    .fix(Fix::write(span, &format!("{smaller}..{larger}")))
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

/// `known` lists the names on the board.
pub fn unknown_block(known: &[&str], name: &str, span: Span) -> Diagnostic {
    let message = format!("the board has no block `{}`", truncated(name));
    let error = Diagnostic::new(Code::UnknownBlock, message, span, "not on the board");
    let names = || known.iter().copied();
    let parts: Vec<&str> = Symbol::characters(name).take(64).collect();
    if let Some(near) = closest(name, names()) {
        error.did_you_mean(near)
    } else if parts.len() > 1 && parts.iter().all(|part| known.contains(&normalized(part).as_ref()))
    {
        error.help(format!(
            "if these are several blocks, separate them with spaces: `{}`",
            parts.join(" ")
        ))
    } else {
        let shown = names().map(|name| format!("`{}`", truncated(name)));
        match known.len() {
            0 => error.help("the board has no blocks at all"),
            _ => error.help(format!("the board has {}", listed(shown, "and"))),
        }
    }
}
