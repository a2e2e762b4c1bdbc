//! Beam search for a short route on a board of any size, in a fixed amount of work.
//!
//! The first unit of effort runs one search. Each later unit runs two wider ones in parallel: one
//! from the start, and one from the target back to the start, which is a tile puzzle too.

mod best_first;
mod edges;
mod paths;
mod score;
mod search;
#[cfg(test)]
mod tests;
mod undo_board;
mod unsolved;

use slide_model::{Cell, Metric};

use self::edges::Settings;
use super::arrangement::Arrangement;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;

/// Each unit of effort does this many times the work of the one before.
const GROWTH: u64 = 5;
/// Later units are no larger, so that their memory stays bounded.
const MAX_GROWING_UNITS: u32 = 3;
/// Units take these in turn, so that they do not all err in the same way.
const CONFLICT_COSTS: [i32; 5] = [180, 280, 220, 200, 160];

/// Leaves in `best` the cells that the gap visits. It may hold a route even if a limit stops the
/// search. The arrangement must be solvable.
pub fn solve(
    arrangement: &Arrangement,
    metric: Metric,
    resources: &Resources,
    budget: &Budget,
    best: &mut Option<Vec<Cell>>,
) -> Result<(), Limit> {
    let search = |settings, arrangement: &Arrangement| {
        edges::solve(settings, arrangement, metric, &resources.memory, budget)
    };
    let length = |route: &[Cell]| count_moves(arrangement.gap, route, metric);
    let best = best.insert(search(Settings::FIRST, arrangement)?);
    for unit in 1..budget.effort {
        let settings = Settings {
            max_scored_states: Settings::FIRST.max_scored_states
                * GROWTH.pow(unit.min(MAX_GROWING_UNITS)),
            conflict_cost: CONFLICT_COSTS[unit as usize % CONFLICT_COSTS.len()]
                + (unit as usize / CONFLICT_COSTS.len() % 100) as i32,
        };
        let routes = resources.map_tasks(2, |task| {
            if task == 0 {
                return search(settings, arrangement);
            }
            let backward = search(settings, &arrangement.inverse())?;
            Ok(backward.into_iter().rev().chain([arrangement.gap_home()]).skip(1).collect())
        });
        if let Some(shortest) = routes.iter().flatten().min_by_key(|route| length(route))
            && length(shortest) < length(best)
        {
            best.clone_from(shortest);
        }
        routes.into_iter().try_for_each(|route| route.map(drop))?;
    }
    Ok(())
}

fn count_moves(start: Cell, route: &[Cell], metric: Metric) -> usize {
    let steps =
        Vec::from_iter([start].iter().chain(route).zip(route).map(|(&from, &to)| to - from));
    if metric == Metric::Multi { steps.chunk_by(Cell::eq).count() } else { steps.len() }
}
