//! Questions about one puzzle, which is known by its meaning.

use std::hash::Hash;
use std::sync::Arc;

use slide_model::Puzzle;
use slide_solver::Question;
use xxhash_rust::xxh3::Xxh3Default;

/// Equal for puzzles that differ only in names, and which therefore share their findings.
///
/// It is a hash of [`Puzzle::key`]. Every puzzle of a file is looked up whenever diagnostics are
/// computed, and hashing the whole key each time would be slow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PuzzleId(u128);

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
    pub fn new(name: &str, puzzle: Puzzle, questions: Vec<Question>) -> Arc<Self> {
        let mut hasher = Xxh3Default::new();
        puzzle.key().hash(&mut hasher);
        let puzzle_id = PuzzleId(hasher.digest128());
        Arc::new(Self { name: name.to_owned(), puzzle: Arc::new(puzzle), puzzle_id, questions })
    }
}
