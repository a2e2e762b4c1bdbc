//! Chooses the engine, and has the model referee its routes.

use num_bigint::BigUint;
use slide_model::{Method, Metric, Puzzle, Route, Step};

use crate::answer::Wanted;
use crate::tiles::{self, Arrangement, route_of_gap};
use crate::{Answer, Bounds, Budget, Limit, Resources, bfs, graph, routes};

/// IDA* proves any position on this many cells in seconds, and seldom one on more.
const MOST_CELLS_FOR_A_PROOF: usize = 16;
/// Beyond this, a block search finishes only if the target happens to be near.
const MOST_STATES_FOR_A_PROOF: u64 = 1_000_000_000;

/// Whether theory settles that the puzzle is solvable, while its optimum is likely out of reach.
pub fn is_too_big_for_a_proof(puzzle: &Puzzle) -> bool {
    puzzle.has_only_free_tiles()
        && match Arrangement::of(puzzle) {
            Some(arrangement) => arrangement.homes.size().area() > MOST_CELLS_FOR_A_PROOF,
            None => {
                graph::census::by_formula(puzzle) > Some(BigUint::from(MOST_STATES_FOR_A_PROOF))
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

pub fn optimal(
    puzzle: &Puzzle,
    metric: Metric,
    wanted: Wanted,
    resources: &Resources,
    budget: &Budget,
) -> Answer {
    refereed(puzzle, metric, |is_solvable| {
        if let Some(arrangement) = Arrangement::of(puzzle).filter(|_| is_solvable) {
            let outcome = tiles::ida::solve(&arrangement, metric, wanted, resources, budget);
            return match outcome.stops {
                Ok(stops) => {
                    let route = (wanted == Wanted::Route).then(|| route_of_gap(puzzle, stops));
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
    refereed(puzzle, metric, |_| match (method, Arrangement::completed(puzzle)) {
        (Method::Quick, None) => {
            let answer = routes::solve(puzzle, metric, resources, budget);
            answer.unwrap_or_else(|limit| Answer::Undecided { at_least: 0, limit })
        }
        (_, Some(arrangement)) => {
            found(tile_route(puzzle, &arrangement, metric, method, resources, budget))
        }
        // No way to complete the target can be reached, which is for a search to confirm.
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
    // The gap must go round a tile for each cell that the tile advances.
    let steps = 5 * tiles::ida::lower_bound(arrangement, Metric::Unit) as usize;
    let _memory = resources.memory.reserve(steps * size_of::<Step>())?;
    match method {
        Method::Quick => tiles::beam::solve(arrangement, metric, resources, budget)
            .map(|stops| route_of_gap(puzzle, stops)),
        _ => tiles::human::solve(puzzle, arrangement, method, budget),
    }
}

/// Asks theory first, and tells the search whether that says solvable. Checks what comes back.
fn refereed(puzzle: &Puzzle, metric: Metric, search: impl FnOnce(bool) -> Answer) -> Answer {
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
