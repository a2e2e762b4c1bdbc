//! Looks for two tiles whose exchange makes a puzzle solvable. The rules must prove that it does.

use slide_model::{BlockId, Puzzle};

use super::decide::{Refutation, decide};
use super::decomposition::Decomposition;
use super::work_limit::WorkLimit;
use crate::answer::UnsolvableReason;

/// The reason, with a swap added if it is of a kind that can have one, and one is found.
pub fn reason_with_swap(
    puzzle: &Puzzle,
    Refutation { mut reason, swap_candidates }: Refutation,
) -> UnsolvableReason {
    if let UnsolvableReason::Parity { swap } | UnsolvableReason::Trapped { swap, .. } = &mut reason
    {
        let work = WorkLimit::default();
        let later = swap_candidates.iter().enumerate();
        let mut pairs =
            later.flat_map(|(at, &b)| swap_candidates[..at].iter().map(move |&a| (a, b)));
        *swap = pairs.find(|&(a, b)| is_solvable_after_swap(puzzle, a, b, &work));
    }
    reason
}

fn is_solvable_after_swap(puzzle: &Puzzle, a: BlockId, b: BlockId, work: &WorkLimit) -> bool {
    let mut start = puzzle.start().clone();
    start.swap(a, b);
    let decomposition = Decomposition::of(puzzle, &start);
    matches!(puzzle.target().and_then(|target| decide(&decomposition, target, work)), Some(Ok(())))
}
