//! Which puzzles to make.

use std::ops::RangeInclusive;

use slide_model::{Metric, Puzzle};

/// At effort 1, the search for the hardest ends after this much work in all.
pub(super) const HARDEST_WORK: u64 = 1_200_000_000;

pub struct Request<'a> {
    /// It must have a target.
    pub template: &'a Puzzle,
    pub metric: Metric,
    pub selection: Selection,
    /// Whether a level has exactly the template's blocks. Otherwise it has those that the target
    /// names, and any number of copies of the others.
    pub has_same_blocks: bool,
    pub seed: u64,
    /// It multiplies the work that is spent before giving up.
    pub effort: u32,
    /// No level may be one of these, or be reached from one.
    pub excluded: &'a [&'a Puzzle],
    /// Whether the caller can use a level. It may be unable to write it as text, for example.
    pub is_usable: &'a (dyn Fn(&Puzzle) -> bool + Sync),
}

#[derive(Clone, Debug)]
pub enum Selection {
    Grades(Vec<Grade>),
    /// This many levels, each the hardest that one short attempt finds.
    Any(usize),
    /// This many levels, the hardest of all that are found.
    Hardest(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    /// It begins at 1 or more. An open range ends at `u32::MAX`.
    pub moves: RangeInclusive<u32>,
    pub count: usize,
}

impl Selection {
    pub fn grades(&self) -> Vec<Grade> {
        match *self {
            Self::Grades(ref grades) => grades.clone(),
            Self::Any(count) | Self::Hardest(count) => vec![Grade { moves: 1..=u32::MAX, count }],
        }
    }
}

impl Request<'_> {
    /// The most states of a graph that is searched whole.
    pub(super) fn max_graph_states(&self) -> usize {
        let of_usual_size: usize = if self.has_same_blocks { 3_000_000 } else { 300_000 };
        of_usual_size.saturating_mul(self.effort.min(100) as usize) / state_cost(self.template)
    }
}

/// How many times as much a state of this puzzle costs as one of a puzzle of the usual size.
pub(super) fn state_cost(puzzle: &Puzzle) -> usize {
    const USUAL_BLOCKS: usize = 16;
    (puzzle.blocks().len() / USUAL_BLOCKS).max(1)
}
