//! Engines for three families of puzzles in which a step moves several blocks: one pusher among boxes,
//! tiles that fall and match, and a full board that wraps. Each takes a proof that the puzzle is of its
//! family, and leaves any other target or metric to the general engine.

mod astar;
mod matching;
mod pusher;
pub mod torus;

use slide_model::{Metric, Puzzle, Route};

use self::astar::{Outcome, Priority, SearchSetup};
use self::matching::MatchingBoard;
use self::pusher::Warehouse;
use self::torus::Torus;
use crate::answer::{Answer, UnsolvableReason, Wanted};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::next_layer::{BeforeLayer, NextLayer};
use crate::resources::Resources;

/// The optimum. `None` if no engine here suits the puzzle and the metric.
pub fn solve(
    puzzle: &Puzzle,
    metric: Metric,
    wanted: Wanted,
    resources: &Resources,
    budget: &Budget,
    before_layer: BeforeLayer,
) -> Option<Answer> {
    // A lone pusher makes its whole solution in one finger move, so only the verdict is in doubt.
    let most = if metric == Metric::Finger { 1 } else { u32::MAX };
    let mut at_least = 0;
    let report = &mut |next: NextLayer| {
        at_least = next.at_least.min(most);
        before_layer(NextLayer { at_least, ..next })
    };
    let run = SearchSetup {
        priority: Priority::OPTIMAL,
        blocks: puzzle.blocks().len() as u64,
        memory: &resources.memory,
        budget,
        report,
    };
    let outcome = match metric {
        Metric::Unit | Metric::Pushes | Metric::Finger
            if let Some(warehouse) = Warehouse::of(puzzle) =>
        {
            warehouse.search(metric == Metric::Unit, run)
        }
        Metric::Unit if let Some(board) = MatchingBoard::of(puzzle) => board.search(run),
        Metric::Unit | Metric::Pushes | Metric::Straight => {
            Torus::of(puzzle)?.search(metric == Metric::Straight, run)?
        }
        _ => return None,
    };
    Some(match outcome {
        Ok(Some(route)) => Answer::Optimal {
            length: route.length(metric),
            route: (wanted != Wanted::Count).then_some(route),
        },
        Ok(None) => Answer::Unsolvable(UnsolvableReason::Exhausted { states: None }),
        Err(limit) => Answer::Undecided { at_least, limit },
    })
}

/// Whether [`find_route`] has a search for the puzzle.
pub fn has_route_search(puzzle: &Puzzle) -> bool {
    Warehouse::of(puzzle).is_some() || MatchingBoard::of(puzzle).is_some()
}

/// Weighted A*: a route that need not be the shortest. It fails with [`Limit::Work`] after so many states
/// times blocks. `None` if there is no such search for the puzzle.
pub fn find_route(
    puzzle: &Puzzle,
    weight: u32,
    max_work: u64,
    resources: &Resources,
    budget: &Budget,
) -> Option<Result<Option<Route>, Limit>> {
    let report = &mut |next: NextLayer| next.within(max_work);
    let run = SearchSetup {
        priority: Priority { weight },
        blocks: puzzle.blocks().len() as u64,
        memory: &resources.memory,
        budget,
        report,
    };
    let outcome: Outcome<Route> = match Warehouse::of(puzzle) {
        Some(warehouse) => warehouse.search(false, run),
        None => MatchingBoard::of(puzzle)?.search(run),
    };
    Some(outcome)
}
