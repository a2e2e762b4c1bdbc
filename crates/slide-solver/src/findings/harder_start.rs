//! Finds a start that is harder than a puzzle's own.

use std::time::Duration;

use slide_model::{Metric, Position, Puzzle};

use super::store::HardestStart;
use crate::answer::Wanted;
use crate::budget::Budget;
use crate::generate::{Measure, Request, Selection, Variety, generate};
use crate::limit::Limit;
use crate::resources::Resources;
use crate::{graph, solve};

/// How long other arrangements are tried, if they are too many to try them all.
const ARRANGEMENT_TIME: Duration = Duration::from_secs(8);

/// The hardest of the starts that the puzzle's own can reach, if they are no more than `max_states`.
pub fn reachable(
    puzzle: &Puzzle,
    metric: Metric,
    max_states: usize,
    resources: &Resources,
    budget: &Budget,
) -> Result<Option<HardestStart>, Limit> {
    let distances = graph::goal_distances(puzzle, metric, max_states, resources, budget)?;
    let harder = distances.filter(|it| it.hardest_optimum > it.optimum);
    harder.map(|it| with_optima(puzzle, it.hardest_start, resources, budget)).transpose()
}

/// The hardest arrangement of the blocks that is found, if it takes more than `moves`.
pub fn rearranged(
    puzzle: &Puzzle,
    metric: Metric,
    moves: u32,
    resources: &Resources,
    budget: &Budget,
) -> Result<Option<HardestStart>, Limit> {
    let request = Request {
        template: puzzle,
        metric,
        selection: Selection::Hardest(1),
        measure: Measure::Moves,
        variety: &Variety::default(),
        has_same_blocks: true,
        seed: 0,
        effort: 1,
        excluded: &[],
        is_usable: &|_| true,
    };
    // A quarter of the time is kept for the counts of the start that is found.
    let time =
        budget.time_left().map_or(ARRANGEMENT_TIME, |left| (left - left / 4).min(ARRANGEMENT_TIME));
    let pack = generate(&request, resources, &budget.with_time(Some(time)), &|_| ());
    match (pack.levels.first(), pack.limit) {
        (_, Some(limit)) if limit != Limit::Time || budget.is_trial => Err(limit),
        (None, Some(limit)) => Err(limit),
        (level, _) => {
            let harder = level.filter(|level| level.moves > moves);
            harder
                .map(|it| with_optima(puzzle, it.puzzle.start().clone(), resources, budget))
                .transpose()
        }
    }
}

fn with_optima(
    puzzle: &Puzzle,
    position: Position,
    resources: &Resources,
    budget: &Budget,
) -> Result<HardestStart, Limit> {
    let harder = puzzle.starting_from(position.clone());
    let optimum = |metric| {
        let answer =
            solve::optimal(&harder, metric, Wanted::Count, resources, budget, &mut |_| Ok(()));
        Ok((metric, answer.optimum().ok_or(answer.limit().unwrap_or(Limit::Time))?))
    };
    let metrics = Metric::ALL.into_iter().filter(|metric| metric.applies_to(&harder));
    Ok(HardestStart { optima: metrics.map(optimum).collect::<Result<_, Limit>>()?, position })
}
