//! What can be said of free 1×1 tiles without a search. `docs/tile-verdicts.md` has the rules.
//!
//! A [`Survey`] cuts the board into regions and parts, once. The target becomes patterns, which
//! say what each cell must hold, and a [`Judge`] holds each pattern against the survey.

mod count;
mod judge;
mod lines;
mod one_gap;
mod parts;
mod pattern;
mod survey;
mod swap;
#[cfg(test)]
mod tests;
mod work;

use std::ops::ControlFlow;

use num_bigint::BigUint;
use slide_model::{BlockId, Puzzle, Target};

use self::judge::Judge;
pub(super) use self::one_gap::swaps_to_sort;
use self::survey::Survey;
use self::work::Work;
use crate::UnsolvableReason;

/// Whether the puzzle is solvable, and if not, why. `None` if only a search can tell.
pub fn verdict(puzzle: &Puzzle) -> Option<Result<(), UnsolvableReason>> {
    let target = puzzle.target().filter(|_| puzzle.has_only_free_tiles())?;
    let survey = Survey::of(puzzle, puzzle.start());
    Some(decide(&survey, target, &Work::default())?.map_err(|refusal| swap::added(puzzle, refusal)))
}

/// How many states the start can reach, if a formula gives that.
pub fn reachable_states(puzzle: &Puzzle) -> Option<BigUint> {
    puzzle.has_only_free_tiles().then(|| count::states(&Survey::of(puzzle, puzzle.start())))?
}

struct Refusal {
    reason: UnsolvableReason,
    /// The tiles most likely to be in each other's place.
    suspects: Vec<BlockId>,
}

fn decide(survey: &Survey, target: &Target, work: &Work) -> Option<Result<(), Refusal>> {
    let mut refusal: Option<Refusal> = None;
    let mut is_in_doubt = false;
    let flow = pattern::for_each(survey.puzzle.board(), target, work, &mut |pattern| {
        match (Judge::new(survey, pattern, work).verdict(), &mut refusal) {
            (None, _) => is_in_doubt = true,
            (Some(Ok(())), _) => return ControlFlow::Break(()),
            (Some(Err(fault)), Some(first)) if fault.reason != first.reason => {
                first.reason = UnsolvableReason::NoGoalFits;
            }
            (Some(Err(_)), Some(_)) => {}
            (Some(Err(fault)), None) => {
                let suspects = swap::suspects(survey, pattern, &fault);
                refusal = Some(Refusal { reason: fault.reason, suspects });
            }
        }
        ControlFlow::Continue(())
    })?;
    let nowhere = Refusal { reason: UnsolvableReason::NoGoalFits, suspects: Vec::new() };
    match flow {
        ControlFlow::Break(()) => Some(Ok(())),
        ControlFlow::Continue(()) => (!is_in_doubt).then(|| Err(refusal.unwrap_or(nowhere))),
    }
}
