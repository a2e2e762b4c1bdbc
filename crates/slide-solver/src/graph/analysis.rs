//! Every statistic of one graph. If a limit is reached, those not yet found are left out.

use num_bigint::BigUint;
use slide_model::{Metric, Puzzle};

use super::components::Components;
use super::configuration_count::{ConfigurationCount, components_by_formula};
use super::extremal_pairs::{DiameterSearch, ExtremalPairs};
use super::goal_distances::GoalDistances;
use super::graph_bfs::GraphBfs;
use super::state_graph::{self, GraphScope, StateGraph};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;
use crate::space::reversible::Reversible;
use crate::tiles::theory;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// The number of vertices of the graph, whatever its scope.
    pub configurations: Option<ConfigurationCount>,
    pub components: Option<BigUint>,
    /// Each size with the number of components that have it, from the largest size down.
    pub component_sizes: Option<Vec<(u32, u32)>>,
    /// How many states the start can reach.
    pub states: Option<BigUint>,
    /// `Some(None)` if the start reaches no target.
    pub goal_distances: Option<Option<GoalDistances>>,
    /// The reachable states from which the target cannot be reached. They are counted only if there
    /// is a target, and some moves cannot be undone.
    pub dead_ends: Option<u32>,
    pub extremal_pairs: Option<ExtremalPairs>,
    pub limit: Option<Limit>,
}

impl Analysis {
    pub fn of(
        puzzle: &Puzzle,
        metric: Metric,
        scope: GraphScope,
        resources: &Resources,
        budget: &Budget,
    ) -> Self {
        let mut analysis = Self { states: theory::reachable_states(puzzle), ..Self::default() };
        analysis.limit = analysis.fill(puzzle, metric, scope, resources, budget).err();
        analysis
    }

    fn fill(
        &mut self,
        puzzle: &Puzzle,
        metric: Metric,
        scope: GraphScope,
        resources: &Resources,
        budget: &Budget,
    ) -> Result<(), Limit> {
        self.configurations = state_graph::predict_size(puzzle, scope, resources, budget)?;
        if let (Some(ConfigurationCount::Exactly(all)), Some(states)) =
            (&self.configurations, &self.states)
        {
            self.components = components_by_formula(puzzle, all, states);
        }
        let size = self.configurations.as_ref();
        let graph =
            StateGraph::with_predicted_size(puzzle, metric, scope, size, resources, budget)?;
        let mut bfs = GraphBfs::new(&graph.adjacency, &resources.memory, budget)?;
        let Some(undirected) = Reversible::new(&graph) else {
            self.measure_from_start(&graph, &mut bfs)?;
            let layers = self.goal_distances.iter().flatten().flat_map(|it| &it.layers);
            self.dead_ends = puzzle.target().map(|_| graph.vertices().end - layers.sum::<u32>());
            return Ok(());
        };
        self.configurations = Some(ConfigurationCount::Exactly(graph.adjacency.len().into()));
        let components = Components::of(undirected, &mut bfs)?;
        self.components = Some(components.list.len().into());
        self.component_sizes = Some(components.sizes());
        self.measure_from_start(&graph, &mut bfs)?;
        self.extremal_pairs =
            Some(DiameterSearch::new(undirected)?.extremal_pairs(&components, &mut bfs)?);
        Ok(())
    }

    fn measure_from_start(&mut self, graph: &StateGraph, bfs: &mut GraphBfs) -> Result<(), Limit> {
        bfs.search_from(&[graph.start()])?;
        self.states = Some(bfs.reached().len().into());
        self.goal_distances = Some(GoalDistances::of(graph, bfs)?);
        Ok(())
    }
}
