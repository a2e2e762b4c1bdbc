//! The result of an import, or the reason why it failed.

use slide_model::{Claim, Metric, Puzzle};

use crate::format::Format;
use crate::line_message::LineMessage;

#[derive(Clone, Debug)]
pub struct Import {
    pub format: Format,
    /// Each with its number in the text, from 1. Bad puzzles are counted too.
    pub puzzles: Vec<(usize, ImportedPuzzle)>,
    /// What was skipped, renamed or assumed.
    pub notes: Vec<LineMessage>,
    /// The errors of the puzzles that were left out.
    pub errors: Vec<LineMessage>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImportedPuzzle {
    pub line: usize,
    pub puzzle: Puzzle,
    /// The metric that the format counts moves in.
    pub metric: Option<Metric>,
    pub claims: Vec<Claim>,
    /// Its name, if the format has names.
    pub name: Option<String>,
    pub author: Option<String>,
    /// Whether it has numbered tiles whose target neither the text nor the caller gave.
    pub has_assumed_tile_target: bool,
}

/// One puzzle of a text, or its mistake.
pub type Outcome = Result<ImportedPuzzle, LineMessage>;

impl ImportedPuzzle {
    pub(crate) fn new(line: usize, puzzle: Puzzle, metric: Option<Metric>) -> Self {
        Self {
            line,
            puzzle,
            metric,
            claims: Vec::new(),
            name: None,
            author: None,
            has_assumed_tile_target: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ImportError {
    Empty,
    Unrecognized,

    Ambiguous(Vec<Format>),
    Invalid { format: Format, errors: Vec<LineMessage> },
}
