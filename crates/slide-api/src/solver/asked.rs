//! What one run of the solver is to find out.

use slide_model::Puzzle;
use slide_solver::{Findings, Question};

/// Questions about one puzzle, which share one time limit. The most important come first.
pub(crate) struct Asked<'a> {
    pub puzzle: &'a Puzzle,
    pub questions: &'a [Question],
    /// Whether these remembered bounds will do in place of a search.
    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub is_enough: &'a dyn Fn(&Findings) -> bool,
}
