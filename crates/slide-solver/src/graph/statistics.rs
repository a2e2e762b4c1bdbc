//! Answers one question about the graph, by the cheapest means that will do.

use num_bigint::BigUint;
use slide_model::{Metric, Puzzle, Statistic};

use super::components::Components;
use super::configuration_count::{ConfigurationCount, components_by_formula};
use super::extremal_pairs::DiameterSearch;
use super::goal_distances::GoalDistances;
use super::graph_bfs::GraphBfs;
use super::scope::GraphScope;
use super::state_graph::StateGraph;
use super::structure::{Structure, StructureLimits};
use crate::budget::Budget;
use crate::combinatorics::configurations_by_formula;
use crate::exact::count_states;
use crate::limit::Limit;
use crate::proofs::Reversible;
use crate::resources::Resources;
use crate::tiles::theory;

/// The statistic that was asked for, with any others that are found on the way. Where moves
/// cannot be undone, only those that depend on the start are defined.
pub fn measure(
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
                None => count_states(puzzle, resources, budget)?.into(),
            };
            return Ok(vec![(statistic, states)]);
        }
        Statistic::Solutions(metric) => {
            let structure =
                Structure::of(puzzle, metric, StructureLimits::NONE, resources, budget)?;
            let count = structure.map_or(Some(BigUint::ZERO), |it| it.distinct_solutions);
            return Ok(vec![(statistic, count.ok_or(Limit::Memory)?)]);
        }
        _ if !puzzle.is_reversible() => return Ok(Vec::new()),
        Statistic::Configurations => {
            return match ConfigurationCount::take(puzzle, None, memory, budget)? {
                ConfigurationCount::Exactly(count) => Ok(vec![(statistic, count)]),
                ConfigurationCount::AtLeast(_) => Err(Limit::Memory),
            };
        }
        Statistic::Components => {
            if let Some(all) = configurations_by_formula(puzzle)
                && let Some(states) = theory::reachable_states(puzzle)
                && let Some(count) = components_by_formula(puzzle, &all, &states)
            {
                return Ok(vec![(Statistic::Configurations, all), (statistic, count)]);
            }
            Metric::Unit
        }
        Statistic::Diameter(metric) => metric,
    };
    let graph = StateGraph::new(puzzle, metric, GraphScope::Whole, resources, budget)?;
    let mut bfs = GraphBfs::new(&graph.adjacency, memory, budget)?;
    let graph = Reversible::new(&graph).expect("irreversible puzzles have returned");
    let components = Components::of(graph, &mut bfs)?;
    let mut found = vec![
        (Statistic::Configurations, graph.adjacency.len().into()),
        (Statistic::Components, components.list.len().into()),
    ];
    if statistic != Statistic::Components {
        found
            .push((statistic, DiameterSearch::new(graph)?.diameter(&components, &mut bfs)?.into()));
    }
    Ok(found)
}

/// `None` if the start reaches no target.
pub fn goal_distances(
    puzzle: &Puzzle,
    metric: Metric,
    max_states: usize,
    resources: &Resources,
    budget: &Budget,
) -> Result<Option<GoalDistances>, Limit> {
    let graph = StateGraph::of_start(puzzle, metric, max_states, resources, budget)?;
    GoalDistances::of(&graph, &graph.solved()?)
}
