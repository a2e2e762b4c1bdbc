//! A puzzle's graph, with the position that each vertex stands for.

use slide_model::{Metric, Position, Puzzle};

use super::adjacency::{AdjacencyLists, Vertex};
use super::configuration_count::ConfigurationCount;
use super::configurations;
use super::state_index::StateIndex;
use crate::budget::Budget;
use crate::hash_index::HashIndex;
use crate::limit::Limit;
use crate::memory::TrackedVec;
use crate::resources::Resources;
use crate::space::goals;
use crate::space::key::{Key, with_key_words};
use crate::space::layout::Layout;
use crate::space::movegen::new_generator;
use crate::space::place::PlaceId;
use crate::space::reversible::OfPuzzle;
use crate::space::state_space::StateSpace;
use crate::tiles::theory;

/// A lower bound on the memory for one vertex: its key, its share of the hash index, its edges, and
/// its distance and queue entry in a search.
const MIN_BYTES_PER_VERTEX: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphScope {
    /// Every configuration.
    Whole,
    /// The states that the start can reach.
    Reachable,
}

impl GraphScope {
    /// Configurations and components are defined only where moves can be undone.
    pub fn for_puzzle(self, puzzle: &Puzzle) -> Self {
        if puzzle.is_reversible() { self } else { Self::Reachable }
    }
}

/// How many vertices a graph may have if it is to fit.
pub fn capacity(resources: &Resources) -> usize {
    (resources.memory_bytes() / MIN_BYTES_PER_VERTEX).min(Vertex::MAX as usize / 4)
}

/// Whether the start's component could fit, as far as formulas tell.
pub fn start_may_fit(puzzle: &Puzzle, resources: &Resources) -> bool {
    theory::reachable_states(puzzle).is_none_or(|states| states <= capacity(resources).into())
}

/// The number of vertices, if that can be told without visiting them.
pub fn predict_size(
    puzzle: &Puzzle,
    scope: GraphScope,
    resources: &Resources,
    budget: &Budget,
) -> Result<Option<ConfigurationCount>, Limit> {
    Ok(match scope.for_puzzle(puzzle) {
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
    pub(super) adjacency: AdjacencyLists<'a>,
    pub(super) resources: &'a Resources,
    pub(super) budget: &'a Budget,
    states: Box<dyn StateIndex + 'a>,
    /// The block that each slot of a state stands for.
    blocks: Vec<usize>,
}

impl OfPuzzle for &StateGraph<'_> {
    fn puzzle(&self) -> &Puzzle {
        self.layout.puzzle
    }
}

impl<'a> StateGraph<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        metric: Metric,
        scope: GraphScope,
        resources: &'a Resources,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let size = predict_size(puzzle, scope, resources, budget)?;
        Self::with_predicted_size(puzzle, metric, scope, size.as_ref(), resources, budget)
    }

    /// Fails at once if a graph of the predicted size cannot fit in memory.
    pub(super) fn with_predicted_size(
        puzzle: &'a Puzzle,
        metric: Metric,
        scope: GraphScope,
        size: Option<&ConfigurationCount>,
        resources: &'a Resources,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let expected = size.map_or(Some(0), |size| size.least().try_into().ok());
        let expected = expected.filter(|&size| size <= capacity(resources)).ok_or(Limit::Memory)?;
        let layout = Layout::everywhere(puzzle, &resources.memory, budget)?;
        let space = StateSpace { layout: &layout, metric, symmetries: &[] };
        let (adjacency, states) = with_key_words!(layout.packing.words(), N => {
            build::<N>(space, scope.for_puzzle(puzzle), expected, resources, budget)?
        });
        Ok(Self { layout, adjacency, resources, budget, states, blocks: puzzle.members().concat() })
    }

    pub fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.adjacency.len() as Vertex
    }

    /// The vertices that one move leads to.
    pub fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        self.adjacency.neighbours(vertex)
    }

    pub fn start(&self) -> Vertex {
        let start = self.states.vertex_of(&self.layout.packing, &self.layout.start);
        start.expect("the start is in every scope")
    }

    /// The position that the vertex stands for. It is [canonical](Puzzle::canonical).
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
                if goals.alternatives.iter().any(|goal| goal.is_met(&places)) {
                    solved.push(vertex)?;
                }
            }
        }
        Ok(solved)
    }

    /// The position must be canonical.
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
    space: StateSpace,
    scope: GraphScope,
    expected: usize,
    resources: &'a Resources,
    budget: &Budget,
) -> Result<(AdjacencyLists<'a>, Box<dyn StateIndex + 'a>), Limit> {
    let (memory, packing) = (&resources.memory, &space.layout.packing);
    let mut index = HashIndex::new(memory, expected)?;
    let mut generator = new_generator::<N>(space, memory, budget)?;
    let adjacency = match scope {
        GraphScope::Whole => {
            configurations::for_each(space.layout, memory, budget, &mut |state| {
                let vertex = index.insert(&packing.pack(state))?;
                budget.progress.report(0, vertex.into());
                Ok(())
            })?;
            AdjacencyLists::connect(&index, generator.as_ref(), resources, budget)?
        }
        GraphScope::Reachable => {
            index.insert(&packing.pack(&space.layout.start))?;
            let expand = |parent: &Key<N>, children: &mut Vec<Key<N>>| {
                generator.expand(std::slice::from_ref(parent), children, usize::MAX);
            };
            AdjacencyLists::explore(&mut index, expand, memory, budget)?
        }
    };
    Ok((adjacency, Box::new(index)))
}
