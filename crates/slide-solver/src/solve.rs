//! Chooses the engine, and has the model referee its routes.

use slide_model::{Metric, Puzzle};

use crate::blocks::{self, Wanted};
use crate::{Answer, Bounds, Budget, Resources, tiles};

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
    match blocks::solve(puzzle, metric, wanted, resources, budget) {
        Answer::Undecided { at_least, limit } if theory.is_some() => {
            let bounds = Bounds { lower: at_least, upper: None };
            Answer::Solvable { bounds, route: None, limit: Some(limit) }
        }
        answer => answer,
    }
}
