//! All that can be said of one graph. What a limit cuts short is left out.

use num_bigint::BigUint;
use slide_model::{Metric, Puzzle};

use super::atlas::{self, GraphScope, StateGraph};
use super::census::{ConfigurationCount, components_by_formula};
use super::components::Components;
use super::explorer::Explorer;
use super::extremes::{ExtremalPairs, Surveyor};
use super::goal_distances::GoalDistances;
use crate::tiles::theory;
use crate::{Budget, Limit, Resources};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// The vertices of the graph, whatever its scope.
    pub configurations: Option<ConfigurationCount>,
    pub components: Option<BigUint>,
    /// Each size with how many components have it, the largest first.
    pub component_sizes: Option<Vec<(u32, u32)>>,
    /// The size of the start's component.
    pub states: Option<BigUint>,
    /// `Some(None)` if the start reaches no target.
    pub goal_distances: Option<Option<GoalDistances>>,
    pub extremes: Option<ExtremalPairs>,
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
        self.configurations = atlas::census(puzzle, scope, resources, budget)?;
        if let (Some(ConfigurationCount::Exactly(all)), Some(states)) =
            (&self.configurations, &self.states)
        {
            self.components = components_by_formula(puzzle, all, states);
        }
        let census = self.configurations.as_ref();
        let atlas = StateGraph::counted(puzzle, metric, scope, census, resources, budget)?;
        self.configurations = Some(ConfigurationCount::Exactly(atlas.graph.len().into()));

        let mut explorer = Explorer::new(&atlas.graph, &resources.memory, budget)?;
        let components = Components::of(&atlas, &mut explorer)?;
        self.components = Some(components.each.len().into());
        self.component_sizes = Some(components.sizes());
        explorer.search_from(&[atlas.start()])?;
        self.states = Some(explorer.reached().len().into());
        self.goal_distances = Some(GoalDistances::of(&atlas, &mut explorer)?);
        self.extremes = Some(Surveyor::new(&atlas)?.extremes(&components, &mut explorer)?);
        Ok(())
    }
}
