//! The result of an import, or the reason why it failed.

use slide_model::{Claim, Metric, Puzzle};

use crate::format::Format;
use crate::line_message::LineMessage;

#[derive(Clone, Debug)]
pub struct Import {
    pub format: Format,
    /// There is at least one.
    pub puzzles: Vec<ImportedPuzzle>,
    /// What was skipped, renamed or assumed.
    pub notes: Vec<LineMessage>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImportedPuzzle {
    pub line: usize,
    pub puzzle: Puzzle,
    /// The metric that the format counts moves in.
    pub metric: Option<Metric>,
    pub claims: Vec<Claim>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ImportError {
    Empty,
    Unrecognised,
    Ambiguous(Vec<Format>),
    Invalid { format: Format, errors: Vec<LineMessage> },
}
