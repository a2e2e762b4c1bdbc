//! The state graph, held whole: its components, its diameter, and its distances from the target.

mod analysis;
mod atlas;
pub(crate) mod census;
mod components;
mod configurations;
pub(crate) mod diameter;
pub(crate) mod edges;
pub(crate) mod explorer;
mod extremes;
mod families;
mod goal_distances;
pub(crate) mod index;

use num_bigint::BigUint;
use slide_model::{Metric, Puzzle, Statistic};

pub use self::analysis::Analysis;
pub use self::atlas::{GraphScope, StateGraph, start_may_fit};
pub use self::census::ConfigurationCount;
use self::components::Components;
use self::explorer::Explorer;
pub use self::extremes::ExtremalPairs;
use self::extremes::Surveyor;
pub use self::goal_distances::GoalDistances;
use crate::tiles::theory;
use crate::{Budget, Limit, Resources, bfs};

/// The figure asked for, with any others that come out on the way.
pub(crate) fn measure(
    puzzle: &Puzzle,
    statistic: Statistic,
    resources: &Resources,
    budget: &Budget,
) -> Result<Vec<(Statistic, BigUint)>, Limit> {
    let memory = &resources.memory;
    let metric = match statistic {
        Statistic::States => {
            let states = match theory::reachable_states(puzzle) {
                Some(states) => states,
                None => bfs::count_states(puzzle, resources, budget)?.into(),
            };
            return Ok(vec![(statistic, states)]);
        }
        Statistic::Configurations => {
            return match ConfigurationCount::take(puzzle, None, memory, budget)? {
                ConfigurationCount::Exactly(count) => Ok(vec![(statistic, count)]),
                ConfigurationCount::AtLeast(_) => Err(Limit::Memory),
            };
        }
        Statistic::Components => {
            if let Some(all) = census::by_formula(puzzle)
                && let Some(states) = theory::reachable_states(puzzle)
                && let Some(count) = census::components_by_formula(puzzle, &all, &states)
            {
                return Ok(vec![(Statistic::Configurations, all), (statistic, count)]);
            }
            Metric::Unit
        }
        Statistic::Diameter(metric) => metric,
    };
    let atlas = StateGraph::new(puzzle, metric, GraphScope::Whole, resources, budget)?;
    let mut explorer = Explorer::new(&atlas.graph, memory, budget)?;
    let components = Components::of(&atlas, &mut explorer)?;
    let mut found = vec![
        (Statistic::Configurations, atlas.graph.len().into()),
        (Statistic::Components, components.each.len().into()),
    ];
    if statistic != Statistic::Components {
        found
            .push((statistic, Surveyor::new(&atlas)?.diameter(&components, &mut explorer)?.into()));
    }
    Ok(found)
}

/// `None` if the start reaches no target.
pub(crate) fn goal_distances(
    puzzle: &Puzzle,
    metric: Metric,
    resources: &Resources,
    budget: &Budget,
) -> Result<Option<GoalDistances>, Limit> {
    let atlas = StateGraph::new(puzzle, metric, GraphScope::Reachable, resources, budget)?;
    let mut explorer = Explorer::new(&atlas.graph, &resources.memory, budget)?;
    explorer.search_from(&[atlas.start()])?;
    GoalDistances::of(&atlas, &mut explorer)
}
