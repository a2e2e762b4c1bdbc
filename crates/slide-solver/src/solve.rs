//! Chooses the engine for a puzzle, and checks each route by replaying it in the model.

use num_bigint::BigUint;
use slide_model::{Method, Metric, Puzzle, Route, Step};

use crate::answer::{Answer, Bounds, Wanted};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;
use crate::tiles::arrangement::{Arrangement, route_of_gap};
use crate::tiles::completion::assign_homes;
use crate::{bfs, graph, routes, tiles};

/// IDA* proves the optimum of any position on this many cells in seconds, but seldom on more.
const MAX_CELLS_FOR_A_PROOF: usize = 16;
/// With more states than this, breadth-first search finishes only if the target happens to be near.
const MAX_STATES_FOR_A_PROOF: u64 = 1_000_000_000;

/// Whether theory settles that the puzzle is solvable, while its optimum is likely out of reach.
pub fn is_too_big_for_a_proof(puzzle: &Puzzle) -> bool {
    puzzle.has_only_free_tiles()
        && match Arrangement::of(puzzle) {
            Some(arrangement) => arrangement.homes.size().area() > MAX_CELLS_FOR_A_PROOF,
            None => {
                graph::configurations_by_formula(puzzle)
                    > Some(BigUint::from(MAX_STATES_FOR_A_PROOF))
            }
        }
        && tiles::theory::verdict(puzzle) == Some(Ok(()))
}

/// The best method that is likely to answer soon.
pub fn default_method(puzzle: &Puzzle) -> Method {
    if is_too_big_for_a_proof(puzzle) { Method::Quick } else { Method::Optimal }
}

/// Whether theory settles at once that there is no solution.
pub fn is_unsolvable_in_theory(puzzle: &Puzzle) -> bool {
    matches!(tiles::theory::verdict(puzzle), Some(Err(_)))
}

/// Searches for the optimum: by IDA* for a classic tile puzzle, and otherwise breadth-first.
pub fn optimal(
    puzzle: &Puzzle,
    metric: Metric,
    wanted: Wanted,
    resources: &Resources,
    budget: &Budget,
) -> Answer {
    checked_search(puzzle, metric, |is_solvable| {
        if let Some(arrangement) = Arrangement::of(puzzle).filter(|_| is_solvable) {
            let outcome = tiles::ida::solve(&arrangement, metric, wanted, resources, budget);
            return match outcome.gap_path {
                Ok(gap_path) => {
                    let route = (wanted == Wanted::Route).then(|| route_of_gap(puzzle, gap_path));
                    Answer::Optimal { length: outcome.at_least, route }
                }
                Err(limit) => Answer::Undecided { at_least: outcome.at_least, limit },
            };
        }
        bfs::solve(puzzle, metric, wanted, resources, budget)
    })
}

/// A route by a method that makes no claim to be the shortest.
pub fn by_method(
    puzzle: &Puzzle,
    metric: Metric,
    method: Method,
    resources: &Resources,
    budget: &Budget,
) -> Answer {
    let found = |route: Result<Route, Limit>| {
        let lower =
            Arrangement::of(puzzle).map_or(0, |tiles| tiles::ida::lower_bound(&tiles, metric));
        let bounds = Bounds { lower, upper: route.as_ref().ok().map(|route| route.length(metric)) };
        Answer::Solvable { bounds, limit: route.as_ref().err().copied(), route: route.ok() }
    };
    checked_search(puzzle, metric, |_| match (method, assign_homes(puzzle)) {
        (Method::Quick, None) => {
            let answer = routes::solve(puzzle, metric, resources, budget);
            answer.unwrap_or_else(|limit| Answer::Undecided { at_least: 0, limit })
        }
        (_, Some(arrangement)) => {
            found(tile_route(puzzle, &arrangement, metric, method, resources, budget))
        }
        // No assignment of homes to the tiles is both solvable and meets the target. A search
        // confirms that the puzzle is unsolvable.
        (_, None) => bfs::solve(puzzle, metric, Wanted::Route, resources, budget),
    })
}

fn tile_route(
    puzzle: &Puzzle,
    arrangement: &Arrangement,
    metric: Metric,
    method: Method,
    resources: &Resources,
    budget: &Budget,
) -> Result<Route, Limit> {
    // The gap must go round a tile for each cell that the tile advances, which takes five steps.
    let steps = 5 * tiles::ida::lower_bound(arrangement, Metric::Unit) as usize;
    let _memory = resources.memory.reserve(steps * size_of::<Step>())?;
    match method {
        Method::Quick => tiles::beam::solve(arrangement, metric, resources, budget)
            .map(|gap_path| route_of_gap(puzzle, gap_path)),
        _ => tiles::human::solve(puzzle, arrangement, method, budget),
    }
}

/// Searches only if the tile theory does not prove the puzzle unsolvable, and tells the search
/// whether the theory proves it solvable. Any route that the search returns is replayed.
fn checked_search(puzzle: &Puzzle, metric: Metric, search: impl FnOnce(bool) -> Answer) -> Answer {
    let is_solvable = match tiles::theory::verdict(puzzle) {
        Some(Err(reason)) => return Answer::Unsolvable(reason),
        verdict => verdict.is_some(),
    };
    let answer = search(is_solvable);
    if let Some(route) = answer.route() {
        assert_eq!(route.replay(puzzle), Ok(()), "an engine's route does not solve the puzzle");
        let promised = answer.bounds().and_then(|bounds| bounds.upper);
        assert_eq!(Some(route.length(metric)), promised, "an engine miscounted its route");
    }
    match answer {
        Answer::Undecided { at_least, limit } if is_solvable => Answer::Solvable {
            bounds: Bounds { lower: at_least, upper: None },
            route: None,
            limit: Some(limit),
        },
        answer => answer,
    }
}
