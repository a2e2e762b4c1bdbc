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
use crate::tiles::theory;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// The number of vertices of the graph, whatever its scope.
    pub configurations: Option<ConfigurationCount>,
    pub components: Option<BigUint>,
    /// Each size with the number of components that have it, from the largest size down.
    pub component_sizes: Option<Vec<(u32, u32)>>,
    /// The size of the start's component.
    pub states: Option<BigUint>,
    /// `Some(None)` if the start reaches no target.
    pub goal_distances: Option<Option<GoalDistances>>,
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
        self.configurations = Some(ConfigurationCount::Exactly(graph.adjacency.len().into()));

        let mut bfs = GraphBfs::new(&graph.adjacency, &resources.memory, budget)?;
        let components = Components::of(&graph, &mut bfs)?;
        self.components = Some(components.list.len().into());
        self.component_sizes = Some(components.sizes());
        bfs.search_from(&[graph.start()])?;
        self.states = Some(bfs.reached().len().into());
        self.goal_distances = Some(GoalDistances::of(&graph, &mut bfs)?);
        self.extremal_pairs =
            Some(DiameterSearch::new(&graph)?.extremal_pairs(&components, &mut bfs)?);
        Ok(())
    }
}
