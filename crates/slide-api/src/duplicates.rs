//! Puzzles and diagnostics that repeat earlier ones.

use slide_check::{DuplicateDetector, SeenDiagnostics};
use slide_model::CanonicalForm;

use crate::diagnostic::Diagnostic;
use crate::puzzle::Puzzle;

/// Equal for puzzles that differ only by renaming, mirroring and rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(CanonicalForm);

impl Puzzle {
    /// `None` if the puzzle is invalid.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        self.entry.canonical_form().map(Fingerprint)
    }
}

/// Finds duplicate puzzles across documents.
#[derive(Default)]
pub struct Duplicates(DuplicateDetector);

impl Duplicates {
    /// Returns a warning if the puzzle repeats an earlier one. Add them document by document. The
    /// puzzle's fingerprint is the costly part, so it is passed in, and can be made on any thread.
    pub fn add(&mut self, puzzle: &Puzzle, fingerprint: Fingerprint) -> Option<Diagnostic> {
        let warning = self.0.add(puzzle.path(), &puzzle.entry, fingerprint.0)?;
        puzzle.source.locate(Some(&puzzle.entry), vec![warning]).pop()
    }
}

/// Lets a mistake in a document's defaults through once, although each of its puzzles reports it.
#[derive(Default)]
pub struct RepeatFilter(SeenDiagnostics);

impl RepeatFilter {
    /// The puzzle is `None` for a diagnostic of the whole document.
    pub fn is_new(&mut self, puzzle: Option<&Puzzle>, diagnostic: &Diagnostic) -> bool {
        self.0.is_new(puzzle.map(|puzzle| &*puzzle.entry), &diagnostic.core)
    }
}
