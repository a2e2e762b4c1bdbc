//! Decides solvability and counts states without a search, for puzzles of free 1×1 tiles. It rests
//! on Wilson's theorem about puzzles on graphs, of which the parity rule of the 15-puzzle is a
//! special case. `docs/tiles.md` has the rules.
//!
//! A [`Decomposition`] divides the board into connected regions, and those into biconnected parts. The
//! target becomes a series of [goal grids](goal_grid), which say what each cell must hold, and each
//! grid is checked against the [rule for each region](region_rules).

mod biconnected;
mod checker;
mod corridors;
mod count;
mod decide;
mod decomposition;
mod goal_grid;
mod one_gap;
mod region_rules;
mod swap;
#[cfg(test)]
mod tests;
mod work_limit;

use num_bigint::BigUint;
use slide_model::Puzzle;

use self::decide::decide;
use self::decomposition::Decomposition;
use self::work_limit::WorkLimit;
use crate::answer::UnsolvableReason;
use crate::proofs::FreeTiles;

/// Whether the puzzle is solvable, and if not, why. `None` if only a search can tell.
pub fn verdict(puzzle: &Puzzle) -> Option<Result<(), UnsolvableReason>> {
    let (puzzle, target) = (*FreeTiles::new(puzzle)?, puzzle.target()?);
    let decomposition = Decomposition::of(puzzle, puzzle.start());
    Some(
        decide(&decomposition, target, &WorkLimit::default())?
            .map_err(|refutation| swap::reason_with_swap(puzzle, refutation)),
    )
}

/// How many states the start can reach, if a formula gives that.
pub fn reachable_states(puzzle: &Puzzle) -> Option<BigUint> {
    count::reachable_states(&Decomposition::of(*FreeTiles::new(puzzle)?, puzzle.start()))
}
