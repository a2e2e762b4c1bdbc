//! The statistics of one graph. If a limit is reached, those not yet found are left out.

use std::time::Duration;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use slide_model::{Metric, Puzzle};

use super::components::Components;
use super::configuration_count::{ConfigurationCount, components_by_formula};
use super::extremal_pairs::{DiameterSearch, ExtremalPairs};
use super::goal_distances::GoalDistances;
use super::graph_bfs::GraphBfs;
use super::scope::{self, GraphScope};
use super::state_graph::StateGraph;
use super::structure::{Structure, StructureLimits};
use crate::answer::Wanted;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::proofs::Reversible;
use crate::resources::Resources;
use crate::solve;
use crate::tiles::theory;

/// A graph that cannot fit is refused after this long has been spent on the start's own figures.
const TIME_BEFORE_REFUSAL: Duration = Duration::from_secs(2);

/// Which figures to find. Those that come at no cost on the way are found too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figures {
    pub components: bool,
    pub diameter: bool,
    pub goal_distances: bool,
    /// Its limit on states holds only if the graph itself was too large.
    pub structure: Option<StructureLimits>,
}

impl Figures {
    pub const ALL: Self = Self {
        components: true,
        diameter: true,
        goal_distances: true,
        structure: Some(StructureLimits::NONE),
    };
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analysis {
    /// The number of vertices of the graph, whatever its scope.
    pub configurations: Option<ConfigurationCount>,
    pub components: Option<BigUint>,
    /// Each size with the number of components that have it, from the largest size down.
    pub component_sizes: Option<Vec<(u32, u32)>>,
    /// The same for the components that hold a solved state, if there is a target.
    pub target_component_sizes: Option<Vec<(u32, u32)>>,
    /// How many states the start can reach.
    pub states: Option<BigUint>,
    /// The start's optimum, which is `Some(None)` if it reaches no target. It is far cheaper than the
    /// distances, and so is found first.
    pub optimum: Option<Option<u32>>,
    /// `Some(None)` if the start reaches no target.
    pub goal_distances: Option<Option<GoalDistances>>,
    /// The reachable states from which the target cannot be reached. They are counted only if there
    /// is a target, and some moves cannot be undone.
    pub dead_ends: Option<u32>,
    pub extremal_pairs: Option<ExtremalPairs>,
    pub structure: Option<Structure>,
    pub limit: Option<Limit>,
}

impl Analysis {
    pub fn of(
        puzzle: &Puzzle,
        metric: Metric,
        scope: GraphScope,
        figures: Figures,
        resources: &Resources,
        budget: &Budget,
    ) -> Self {
        let puzzle = &*resources.view_of(puzzle);
        let mut analysis = Self { states: theory::reachable_states(puzzle), ..Self::default() };
        let outcome = if puzzle.is_reversible() && (figures.components || figures.diameter) {
            analysis.measure_components(puzzle, metric, scope, figures, resources, budget)
        } else if figures.goal_distances {
            analysis.measure_from_start(puzzle, metric, resources, budget)
        } else {
            Ok(())
        };
        let mut limit = outcome.err();
        if let Some(mut limits) = figures.structure.filter(|_| puzzle.target().is_some()) {
            limits.max_states = if limit.is_some() { limits.max_states } else { usize::MAX };
            limit =
                limit.or(analysis.find_structure(puzzle, metric, limits, resources, budget).err());
        }
        Self { limit, ..analysis }
    }

    fn find_structure(
        &mut self,
        puzzle: &Puzzle,
        metric: Metric,
        limits: StructureLimits,
        resources: &Resources,
        budget: &Budget,
    ) -> Result<(), Limit> {
        if self.optimum != Some(None) {
            self.structure = Structure::of(puzzle, metric, limits, resources, budget)?;
            self.optimum = Some(self.structure.as_ref().map(|it| it.optimum));
        }
        Ok(())
    }

    fn find_optimum(
        &mut self,
        puzzle: &Puzzle,
        metric: Metric,
        resources: &Resources,
        budget: &Budget,
    ) {
        if puzzle.target().is_some() {
            let answer =
                solve::optimal(puzzle, metric, Wanted::Count, resources, budget, &mut |_| Ok(()));
            self.optimum = answer.limit().is_none().then(|| answer.optimum());
        }
    }

    fn measure_from_start(
        &mut self,
        puzzle: &Puzzle,
        metric: Metric,
        resources: &Resources,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let may_fit = scope::start_may_fit(puzzle, resources);
        let brief = budget.at_most(TIME_BEFORE_REFUSAL);
        self.find_optimum(puzzle, metric, resources, if may_fit { budget } else { &brief });
        let graph = StateGraph::of_start(puzzle, metric, usize::MAX, resources, budget)?;
        let states = graph.vertices().end;
        self.states = Some(states.into());
        let distances = self.goal_distances.insert(GoalDistances::of(&graph, &graph.solved()?)?);
        if !puzzle.is_reversible() && puzzle.target().is_some() {
            self.dead_ends = Some(states - distances.iter().flat_map(|it| &it.layers).sum::<u32>());
        }
        Ok(())
    }

    fn measure_components(
        &mut self,
        puzzle: &Puzzle,
        metric: Metric,
        scope: GraphScope,
        figures: Figures,
        resources: &Resources,
        budget: &Budget,
    ) -> Result<(), Limit> {
        self.configurations = scope::predict_size(puzzle, scope, resources, budget)?;
        if let (Some(ConfigurationCount::Exactly(all)), Some(states)) =
            (&self.configurations, &self.states)
        {
            self.components = components_by_formula(puzzle, all, states);
        }
        if let Err(limit) = scope::room_needed(self.configurations.as_ref(), resources) {
            if figures.goal_distances {
                // The graph is refused whether or not the start's figures are found.
                let brief = budget.at_most(TIME_BEFORE_REFUSAL);
                let _ = self.measure_from_start(puzzle, metric, resources, &brief);
            }
            return Err(limit);
        }
        if figures.goal_distances {
            self.find_optimum(puzzle, metric, resources, budget);
        }
        let size = self.configurations.as_ref();
        let graph =
            StateGraph::with_predicted_size(puzzle, metric, scope, size, resources, budget)?;
        let mut bfs = GraphBfs::new(&graph.adjacency, &resources.memory, budget)?;
        let undirected = Reversible::new(&graph).expect("the caller has checked");
        self.configurations = Some(ConfigurationCount::Exactly(graph.adjacency.len().into()));
        let components = Components::of(undirected, &mut bfs)?;
        self.components = Some(components.list.len().into());
        self.component_sizes = Some(components.sizes());
        let own = components.numbers[graph.start() as usize];
        self.states = Some(components.list[own as usize].size.into());

        let mut solved = graph.solved()?;
        let holding = components.sizes_holding(&solved, &resources.memory)?;
        self.target_component_sizes = puzzle.target().map(|_| holding);
        if figures.goal_distances {
            solved.retain(|&vertex| components.numbers[vertex as usize] == own);
            self.goal_distances = Some(GoalDistances::of(&graph, &solved)?);
        }
        drop(solved);
        if figures.diameter {
            self.extremal_pairs =
                Some(DiameterSearch::new(undirected)?.extremal_pairs(&components, &mut bfs)?);
        }
        Ok(())
    }
}
