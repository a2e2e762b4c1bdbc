//! What was generated.

use std::ops::RangeInclusive;

use crate::enums::Limit;

/// What [`Solver::generate`](crate::Solver::generate) made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzles as formatted `.slide` text, the easiest first, or the hardest if they are near the template.
    pub text: String,
    /// The proved optimum of each, in the template's own metric.
    pub moves: Vec<u32>,
    /// Each grade that is not full, with the number of puzzles that it lacks.
    pub missing: Vec<(RangeInclusive<u32>, usize)>,
    /// Whether every arrangement was tried, so that no harder puzzle and no missing one exists.
    pub exhaustive: bool,
    /// What stopped the search early, if anything did.
    pub limit: Option<Limit>,
    /// A sentence that says what is missing and why, if anything is.
    pub shortfall: Option<String>,
}
