//! Chooses the engine, and has the model referee its routes.

use slide_model::{Cell, Metric, Puzzle, Size};

use crate::tables::Costs;
use crate::tiles::{Arrangement, route_of_gap};
use crate::{Answer, Bounds, Budget, Limit, Resources, blocks, tiles};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Count,
    Route,
}

/// Puts the largest tables for a board on disk for good. Returns their size, which is zero if
/// the board is too large for any.
pub fn install_tables(
    size: Size,
    gap_home: Cell,
    metric: Metric,
    resources: &Resources,
    budget: &Budget,
) -> std::io::Result<Result<u64, Limit>> {
    let patterns = tiles::optimal::large_patterns(
        size,
        gap_home,
        if metric == Metric::Multi { Costs::Pushes } else { Costs::Steps },
    );
    for &pattern in &patterns {
        if let Err(limit) = resources.tables.install(pattern, resources, budget)? {
            return Ok(Err(limit));
        }
    }
    Ok(Ok(patterns.iter().map(|pattern| pattern.bytes()).sum()))
}

pub fn count(puzzle: &Puzzle, metric: Metric, resources: &Resources, budget: &Budget) -> Answer {
    optimal(puzzle, metric, Wanted::Count, resources, budget)
}

pub fn route(puzzle: &Puzzle, metric: Metric, resources: &Resources, budget: &Budget) -> Answer {
    let answer = optimal(puzzle, metric, Wanted::Route, resources, budget);
    if let Some(route) = answer.route() {
        assert_eq!(route.replay(puzzle), Ok(()), "an engine's route does not solve the puzzle");
        let promised = answer.bounds().and_then(|bounds| bounds.upper);
        assert_eq!(Some(route.length(metric)), promised, "an engine miscounted its route");
    }
    answer
}

fn optimal(
    puzzle: &Puzzle,
    metric: Metric,
    wanted: Wanted,
    resources: &Resources,
    budget: &Budget,
) -> Answer {
    let theory = tiles::theory::verdict(puzzle);
    if let Some(Err(reason)) = theory {
        return Answer::Unsolvable(reason);
    }
    if let Some(arrangement) = Arrangement::of(puzzle).filter(|_| theory.is_some()) {
        let outcome = tiles::optimal::solve(&arrangement, metric, wanted, resources, budget);
        return match outcome.stops {
            Ok(stops) => Answer::Optimal {
                length: outcome.at_least,
                route: (wanted == Wanted::Route).then(|| route_of_gap(puzzle, stops)),
            },
            Err(limit) => Answer::Solvable {
                bounds: Bounds { lower: outcome.at_least, upper: None },
                route: None,
                limit: Some(limit),
            },
        };
    }
    match blocks::solve(puzzle, metric, wanted, resources, budget) {
        Answer::Undecided { at_least, limit } if theory.is_some() => {
            let bounds = Bounds { lower: at_least, upper: None };
            Answer::Solvable { bounds, route: None, limit: Some(limit) }
        }
        answer => answer,
    }
}
