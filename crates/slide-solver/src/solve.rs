//! Chooses the engine for a puzzle, and checks each route by replaying it in the model.

use num_bigint::BigUint;
use slide_model::{Method, Metric, Puzzle, Route, Step};

use crate::answer::{Answer, Bounds, UnsolvableReason, Wanted};
use crate::budget::Budget;
use crate::combinatorics::configurations_by_formula;
use crate::families::torus::Torus;
use crate::limit::Limit;
use crate::next_layer::BeforeLayer;
use crate::proofs::FreeTiles;
use crate::resources::Resources;
use crate::routes::RouteSearch;
use crate::tiles::arrangement::{Arrangement, route_of_gap};
use crate::tiles::completion::assign_homes;
use crate::{exact, tiles};

/// IDA* proves the optimum of any position on this many cells in seconds, but seldom on more.
const MAX_CELLS_FOR_A_PROOF: usize = 16;
/// With more states than this, breadth-first search finishes only if the target happens to be near.
const MAX_STATES_FOR_A_PROOF: u64 = 1_000_000_000;

/// Whether theory settles that the puzzle is solvable, while its optimum is likely out of reach.
pub fn is_too_big_for_a_proof(puzzle: &Puzzle) -> bool {
    if let Some(torus) = Torus::of(puzzle) {
        return puzzle.blocks().len() > MAX_CELLS_FOR_A_PROOF && torus.verdict().is_ok();
    }
    FreeTiles::new(puzzle).is_some()
        && match Arrangement::of(puzzle) {
            Some(arrangement) => arrangement.homes.size().area() > MAX_CELLS_FOR_A_PROOF,
            None => configurations_by_formula(puzzle) > Some(BigUint::from(MAX_STATES_FOR_A_PROOF)),
        }
        && tiles::theory::verdict(puzzle) == Some(Ok(()))
}

/// The best method that is likely to answer soon.
pub fn default_method(puzzle: &Puzzle) -> Method {
    if is_too_big_for_a_proof(puzzle) { Method::Quick } else { Method::Optimal }
}

/// Whether theory settles at once that there is no solution.
pub fn is_unsolvable_in_theory(puzzle: &Puzzle) -> bool {
    matches!(verdict_in_theory(puzzle), Some(Err(_)))
}

/// The verdict, if theory has it without any search.
pub fn by_theory(puzzle: &Puzzle) -> Option<Answer> {
    let solvable =
        |()| Answer::Solvable { bounds: Bounds::default(), route: None, limit: Some(Limit::Work) };
    Some(verdict_in_theory(puzzle)?.map_or_else(Answer::Unsolvable, solvable))
}

fn verdict_in_theory(puzzle: &Puzzle) -> Option<Result<(), UnsolvableReason>> {
    tiles::theory::verdict(puzzle).or_else(|| Some(Torus::of(puzzle)?.verdict()))
}

/// Searches for the optimum: by IDA* for a classic tile puzzle, and otherwise by a block engine.
pub fn optimal(
    puzzle: &Puzzle,
    metric: Metric,
    wanted: Wanted,
    resources: &Resources,
    budget: &Budget,
    before_layer: BeforeLayer,
) -> Answer {
    checked_search(puzzle, metric, |is_solvable| {
        if let Some(arrangement) = Arrangement::of(puzzle).filter(|_| is_solvable) {
            let outcome = tiles::ida::solve(&arrangement, metric, wanted, resources, budget);
            return match outcome.gap_path {
                Ok(gap_path) => {
                    let route = (wanted != Wanted::Count).then(|| route_of_gap(puzzle, gap_path));
                    Answer::Optimal { length: outcome.at_least, route }
                }
                Err(limit) => Answer::Undecided { at_least: outcome.at_least, limit },
            };
        }
        exact::solve(puzzle, metric, wanted, resources, budget, before_layer)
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
    checked_search(puzzle, metric, |_| match (method, assign_homes(puzzle)) {
        (Method::Quick, None) => {
            let (mut search, mut limit) = (RouteSearch::new(puzzle, metric), None);
            while limit.is_none() && !search.has_spent(budget.effort) {
                limit = search.run_round(resources, budget).err();
            }
            search.answer(limit)
        }
        (_, Some(arrangement)) => {
            let mut route = None;
            let limit =
                tile_route(puzzle, &arrangement, metric, method, resources, budget, &mut route)
                    .err();
            let lower =
                Arrangement::of(puzzle).map_or(0, |tiles| tiles::ida::lower_bound(&tiles, metric));
            let bounds = Bounds { lower, upper: route.as_ref().map(|route| route.length(metric)) };
            Answer::Solvable { bounds, route, limit }
        }
        // No assignment of homes to the tiles is both solvable and meets the target. A search
        // confirms that the puzzle is unsolvable.
        (_, None) => {
            exact::solve(puzzle, metric, Wanted::Route, resources, budget, &mut |_| Ok(()))
        }
    })
}

/// A route by the textbook A*, and the number of nodes that it expanded.
pub fn by_astar(
    puzzle: &Puzzle,
    metric: Metric,
    resources: &Resources,
    budget: &Budget,
) -> (Answer, u64) {
    let (arrangement, mut expanded) =
        (Arrangement::of(puzzle).expect("the method suits the puzzle"), 0);
    let answer = checked_search(puzzle, metric, |_| {
        let outcome = tiles::astar::solve(&arrangement, &resources.memory, budget);
        expanded = outcome.expanded;
        let route = match outcome.gap_path {
            Ok(gap_path) => route_of_gap(puzzle, gap_path),
            Err(limit) => return Answer::Undecided { at_least: outcome.at_least, limit },
        };
        let length = route.length(metric);
        if budget.weight_per_mille == 1000 {
            return Answer::Optimal { length, route: Some(route) };
        }
        let bounds = Bounds { lower: outcome.at_least, upper: Some(length) };
        Answer::Solvable { bounds, route: Some(route), limit: None }
    });
    (answer, expanded)
}

/// `best` may hold a route even if a limit stops the search.
fn tile_route(
    puzzle: &Puzzle,
    arrangement: &Arrangement,
    metric: Metric,
    method: Method,
    resources: &Resources,
    budget: &Budget,
    best: &mut Option<Route>,
) -> Result<(), Limit> {
    // The gap must go round a tile for each cell that the tile advances, which takes five steps.
    let steps = 5 * tiles::ida::lower_bound(arrangement, Metric::Unit) as usize;
    let _memory = resources.memory.reserve(steps * size_of::<Step>())?;
    if method != Method::Quick {
        *best = Some(tiles::human::solve(puzzle, arrangement, method, budget)?);
        return Ok(());
    }
    let mut gap_path = None;
    let outcome = tiles::beam::solve(arrangement, metric, resources, budget, &mut gap_path);
    *best = gap_path.map(|gap_path| route_of_gap(puzzle, gap_path));
    outcome
}

/// Searches only if theory does not prove the puzzle unsolvable, and tells the search
/// whether the theory proves it solvable. Any route that the search returns is replayed.
fn checked_search(puzzle: &Puzzle, metric: Metric, search: impl FnOnce(bool) -> Answer) -> Answer {
    let is_solvable = match verdict_in_theory(puzzle) {
        Some(Err(reason)) => return Answer::Unsolvable(reason),
        verdict => verdict.is_some(),
    };
    match with_checked_route(puzzle, metric, search(is_solvable)) {
        Answer::Undecided { at_least, limit } if is_solvable => Answer::Solvable {
            bounds: Bounds { lower: at_least, upper: None },
            route: None,
            limit: Some(limit),
        },
        answer => answer,
    }
}

/// Replays the answer's route, if it has one, and ends it where it first meets the target. An engine
/// looks only at the ends of moves, and may have chosen one that passes through a solved position.
pub fn with_checked_route(puzzle: &Puzzle, metric: Metric, mut answer: Answer) -> Answer {
    let promised = answer.bounds().and_then(|bounds| bounds.upper);
    let (Answer::Optimal { route: Some(route), .. } | Answer::Solvable { route: Some(route), .. }) =
        &mut answer
    else {
        return answer;
    };
    // A wrong route is a bug, and must never be shown.
    assert_eq!(Some(route.length(metric)), promised, "an engine miscounted its route");
    route.end_at_target(puzzle);
    assert_eq!(route.replay(puzzle), Ok(()), "an engine's route does not solve the puzzle");
    let moves = route.length(metric);
    if let Answer::Solvable { bounds, .. } = &mut answer {
        bounds.upper = Some(moves);
    }
    assert!(
        answer.bounds().is_some_and(|it| it.lower <= moves),
        "an engine's lower bound is false"
    );
    answer
}
