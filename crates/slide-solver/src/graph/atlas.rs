//! A puzzle's graph, with the position that each vertex stands for.

use slide_model::{Metric, Position, Puzzle};

use super::census::ConfigurationCount;
use super::configurations;
use super::edges::{Graph, Vertex};
use super::index::{Index, States};
use crate::memory::TrackedVec;
use crate::space::goals;
use crate::space::key::{Key, with_key_words};
use crate::space::layout::{Layout, PlaceId};
use crate::space::rules::Rules;
use crate::tiles::theory;
use crate::{Budget, Limit, Resources};

/// The least that a vertex takes: its key, its share of the index, its edges and a search's notes.
const VERTEX_BYTES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphScope {
    /// Every configuration.
    Whole,
    /// The start's component.
    Reachable,
}

/// How many vertices a graph may have if it is to fit.
pub fn capacity(resources: &Resources) -> usize {
    (resources.memory_bytes() / VERTEX_BYTES).min(Vertex::MAX as usize / 4)
}

/// Whether the start's component could fit, as far as formulas tell.
pub fn start_may_fit(puzzle: &Puzzle, resources: &Resources) -> bool {
    theory::reachable_states(puzzle).is_none_or(|states| states <= capacity(resources).into())
}

/// The number of vertices, if that can be told without visiting them.
pub fn census(
    puzzle: &Puzzle,
    scope: GraphScope,
    resources: &Resources,
    budget: &Budget,
) -> Result<Option<ConfigurationCount>, Limit> {
    Ok(match scope {
        GraphScope::Whole => Some(ConfigurationCount::take(
            puzzle,
            Some(capacity(resources)),
            &resources.memory,
            budget,
        )?),
        GraphScope::Reachable => theory::reachable_states(puzzle).map(ConfigurationCount::Exactly),
    })
}

pub struct StateGraph<'a> {
    pub(super) layout: Layout<'a>,
    pub(super) graph: Graph<'a>,
    pub(super) resources: &'a Resources,
    pub(super) budget: &'a Budget,
    states: Box<dyn States + 'a>,
    /// The block that each slot of a state stands for.
    blocks: Vec<usize>,
}

impl<'a> StateGraph<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        metric: Metric,
        scope: GraphScope,
        resources: &'a Resources,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let census = census(puzzle, scope, resources, budget)?;
        Self::counted(puzzle, metric, scope, census.as_ref(), resources, budget)
    }

    /// Refuses at once what could never be held.
    pub(super) fn counted(
        puzzle: &'a Puzzle,
        metric: Metric,
        scope: GraphScope,
        census: Option<&ConfigurationCount>,
        resources: &'a Resources,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let expected = census.map_or(Some(0), |census| census.least().try_into().ok());
        let expected = expected.filter(|&size| size <= capacity(resources)).ok_or(Limit::Memory)?;
        let layout = Layout::everywhere(puzzle, &resources.memory, budget)?;
        let rules = Rules { layout: &layout, metric, mirrors: &[] };
        let (graph, states) = with_key_words!(layout.packing.words(), N => {
            let (graph, index) = build::<N>(rules, scope, expected, resources, budget)?;
            (graph, Box::new(index) as Box<dyn States>)
        });
        Ok(Self { layout, graph, resources, budget, states, blocks: puzzle.members().concat() })
    }

    pub fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.graph.len() as Vertex
    }

    pub fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        self.graph.neighbours(vertex)
    }

    pub fn start(&self) -> Vertex {
        let start = self.states.vertex_of(&self.layout.packing, &self.layout.start);
        start.expect("the start is in every scope")
    }

    /// It is [tidied](Puzzle::tidied).
    pub fn position(&self, vertex: Vertex) -> Position {
        let (mut places, mut position) = (Vec::new(), self.layout.puzzle.start().clone());
        self.unpack(vertex, &mut places);
        for (&block, place) in self.blocks.iter().zip(places) {
            position[block] = self.layout.corner(place);
        }
        position
    }

    /// Those of the vertices that meet the target.
    pub fn solved(
        &self,
        among: impl Iterator<Item = Vertex>,
    ) -> Result<TrackedVec<'a, Vertex>, Limit> {
        let mut solved = TrackedVec::new(&self.resources.memory);
        if let Ok(goals) = goals::compile(&self.layout, &self.resources.memory, self.budget)? {
            let mut places = Vec::new();
            for (done, vertex) in among.enumerate() {
                if done.is_multiple_of(256) {
                    self.budget.check()?;
                }
                self.unpack(vertex, &mut places);
                if goals.each.iter().any(|goal| goal.is_met(&places)) {
                    solved.push(vertex)?;
                }
            }
        }
        Ok(solved)
    }

    /// The position must be tidied.
    pub(super) fn vertex(&self, position: &Position) -> Option<Vertex> {
        let blocks = self.layout.puzzle.blocks();
        let place = |&block: &usize| self.layout.place(blocks[block].class, position[block]);
        let places: Vec<PlaceId> = self.blocks.iter().map(place).collect::<Option<_>>()?;
        self.states.vertex_of(&self.layout.packing, &places)
    }

    pub(super) fn unpack(&self, vertex: Vertex, places: &mut Vec<PlaceId>) {
        self.states.unpack(&self.layout.packing, vertex, places);
    }
}

fn build<'a, const N: usize>(
    rules: Rules,
    scope: GraphScope,
    expected: usize,
    resources: &'a Resources,
    budget: &Budget,
) -> Result<(Graph<'a>, Index<'a, N>), Limit> {
    let (memory, packing) = (&resources.memory, &rules.layout.packing);
    let mut index = Index::new(memory, expected)?;
    let mut expander = rules.expander::<N>(memory, budget)?;
    let graph = match scope {
        GraphScope::Whole => {
            configurations::for_each(rules.layout, memory, budget, &mut |state| {
                let vertex = index.add(&packing.pack(state))?;
                budget.progress.report(0, vertex.into());
                Ok(())
            })?;
            Graph::connect(&index, expander.as_ref(), resources, budget)?
        }
        GraphScope::Reachable => {
            index.add(&packing.pack(&rules.layout.start))?;
            let expand = |parent: &Key<N>, children: &mut Vec<Key<N>>| {
                expander.expand(std::slice::from_ref(parent), children, usize::MAX);
            };
            Graph::explore(&mut index, expand, memory, budget)?
        }
    };
    Ok((graph, index))
}
