//! Combines the checks of all the goal grids of a target into one verdict.

use std::ops::ControlFlow;

use slide_model::{BlockId, Target};

use super::checker::{GoalChecker, Violation};
use super::decomposition::Decomposition;
use super::goal_grid::{self, CellGoal, GoalGrid};
use super::work_limit::WorkLimit;
use crate::answer::{Obstruction, UnsolvableReason};

/// Each pair of candidates costs one more verdict, so there are only a few.
const MAX_SWAP_CANDIDATES: usize = 6;

/// Why no goal of a target can be reached.
pub struct Refutation {
    pub reason: UnsolvableReason,
    /// The tiles most likely to be in each other's place.
    pub swap_candidates: Vec<BlockId>,
}

/// `None` if no goal grid is known to be reachable, and the rules or the work limit leave one
/// undecided.
pub fn decide(
    decomposition: &Decomposition,
    target: &Target,
    work: &WorkLimit,
) -> Option<Result<(), Refutation>> {
    let mut refutation: Option<Refutation> = None;
    let mut is_undecided = false;
    let flow = goal_grid::for_each(decomposition.puzzle.board(), target, work, &mut |grid| {
        match (GoalChecker::new(decomposition, grid, work).check(), &mut refutation) {
            (None, _) => is_undecided = true,
            (Some(Ok(())), _) => return ControlFlow::Break(()),
            (Some(Err(violation)), Some(first)) if violation.reason != first.reason => {
                first.reason = UnsolvableReason::NoGoalFits;
            }
            (Some(Err(_)), Some(_)) => {}
            (Some(Err(violation)), None) => {
                let swap_candidates = swap_candidates(decomposition, grid, &violation);
                refutation = Some(Refutation { reason: violation.reason, swap_candidates });
            }
        }
        ControlFlow::Continue(())
    })?;
    let no_goal_fits =
        Refutation { reason: UnsolvableReason::NoGoalFits, swap_candidates: Vec::new() };
    match flow {
        ControlFlow::Break(()) => Some(Ok(())),
        ControlFlow::Continue(()) => {
            (!is_undecided).then(|| Err(refutation.unwrap_or(no_goal_fits)))
        }
    }
}

/// Prefers tiles that are away from home, and above all one that is wanted in another part.
fn swap_candidates(
    decomposition: &Decomposition,
    grid: &GoalGrid,
    violation: &Violation,
) -> Vec<BlockId> {
    let is_home = |tile: BlockId| {
        grid[decomposition.start[tile]] == CellGoal::Tile(decomposition.puzzle.blocks()[tile].class)
    };
    let mut tiles = violation.group.tiles.clone();
    tiles.sort_unstable_by_key(|&tile| (is_home(tile), tile));
    if let UnsolvableReason::Trapped { trap: Obstruction::Part, tile: outsider, .. } =
        violation.reason
    {
        tiles.insert(0, outsider);
    }
    tiles.truncate(MAX_SWAP_CANDIDATES);
    tiles
}
