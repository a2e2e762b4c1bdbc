//! How features ask for searches, and how they read the results.

use std::hash::Hash;
use std::sync::Arc;

use slide_model::Puzzle;
use slide_solver::{Findings, Progress, Question};
use xxhash_rust::xxh3::Xxh3Default;

/// What to say of a puzzle whose search has failed.
pub const SEARCH_FAILED: &str =
    "the search failed because of a bug in slidec; please report this puzzle";

/// Equal for puzzles that differ only in names, and which therefore share their findings.
///
/// It is a hash of [`Puzzle::key`]. Every puzzle of a file is looked up whenever diagnostics are
/// computed, and hashing the whole key each time would be slow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PuzzleId(u128);

impl PuzzleId {
    fn of(puzzle: &Puzzle) -> Self {
        let mut hasher = Xxh3Default::new();
        puzzle.key().hash(&mut hasher);
        Self(hasher.digest128())
    }
}

/// Questions about one puzzle that a feature wants answered.
#[derive(Debug)]
pub struct Query {
    /// The name to show while the search runs.
    pub name: String,
    pub puzzle: Arc<Puzzle>,
    pub puzzle_id: PuzzleId,
    /// The most important come first.
    pub questions: Vec<Question>,
}

impl Query {
    pub(crate) fn new(name: &str, puzzle: Puzzle, questions: Vec<Question>) -> Arc<Self> {
        let puzzle_id = PuzzleId::of(&puzzle);
        Arc::new(Self { name: name.to_owned(), puzzle: Arc::new(puzzle), puzzle_id, questions })
    }
}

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
