//! How features ask for searches, and how they read the results.

use std::sync::Arc;

pub use slide_api::internal::{PuzzleId, Query};
use slide_solver::{Findings, Progress};

/// What to say of a puzzle whose search has failed.
pub const SEARCH_FAILED: &str =
    "the search failed because of a bug in slidec; please report this puzzle";

/// What the front end's searches have found so far. No method may start a search or wait for one.
pub trait SearchResults {
    /// Everything that is known about the puzzle, whichever query asked for it.
    fn findings(&self, puzzle: PuzzleId) -> Arc<Findings>;

    /// It is 0 while nothing is known about the puzzle, and grows whenever its findings change.
    fn revision(&self, puzzle: PuzzleId) -> u64;

    /// Whether some question is neither answered nor given up, even if no search has started yet.
    fn is_pending(&self, query: &Query) -> bool;

    /// Whether a search of the puzzle ended in a panic, which is a fault of ours and not a limit.
    fn has_failed(&self, puzzle: PuzzleId) -> bool;

    /// The progress of a search that is running on the puzzle now.
    fn progress(&self, puzzle: PuzzleId) -> Option<Arc<Progress>>;
}
