//! The fewest moves to the target from every state that a start can reach, kept for look-ups.

use self_cell::self_cell;
use slide_model::{BlockId, Cell, Metric, Puzzle};

use super::scope::{capacity, has_graph};
use super::state_graph::{StateGraph, vertex_at};
use super::state_index::StateIndex;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::Reservation;
use crate::resources::Resources;
use crate::space::layout::Layout;
use crate::tiles::theory;

/// All the tables of a solver take about this part of its memory at most.
const PART_OF_MEMORY: usize = 4;

struct Entries<'a> {
    layout: Layout<'a>,
    states: Box<dyn StateIndex + 'a>,
    distances: Vec<u32>,
    _memory: Reservation<'a>,
}

self_cell! {
    struct OwnedEntries {
        owner: (Puzzle, Resources, Budget),
        #[covariant]
        dependent: Entries,
    }
}

pub struct DistanceTable(OwnedEntries);

impl DistanceTable {
    /// How many states the tables of one solver may have in all.
    pub fn capacity(resources: &Resources) -> usize {
        capacity(resources) / PART_OF_MEMORY
    }

    /// It fails with [`Limit::Work`] if there are more states than that.
    pub fn new(
        puzzle: &Puzzle,
        metric: Metric,
        max_states: usize,
        resources: &Resources,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        if !has_graph(puzzle, metric)
            || theory::reachable_states(puzzle).is_some_and(|it| it > max_states.into())
        {
            return Err(Limit::Work);
        }
        let owner = (puzzle.clone(), resources.clone(), budget.clone());
        let entries = OwnedEntries::try_new(owner, |(puzzle, resources, budget)| {
            let graph = StateGraph::of_start(puzzle, metric, max_states, resources, budget)?;
            let memory = resources.memory.reserve(graph.vertices().len() * size_of::<u32>())?;
            let (distances, (layout, states)) =
                (graph.distances_to_target()?, graph.into_vertices());
            Ok(Entries { layout, states, distances, _memory: memory })
        });
        entries.map(Self)
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.0.borrow_owner().0
    }

    pub fn states(&self) -> usize {
        self.0.borrow_dependent().distances.len()
    }

    /// For the position in which each block has this corner. The outer `None` is for one that is not in the
    /// table, and the inner one for a dead end.
    pub fn distance(&self, corner: impl Fn(BlockId) -> Cell) -> Option<Option<u32>> {
        let Entries { layout, states, distances, .. } = self.0.borrow_dependent();
        let vertex = vertex_at(layout, states.as_ref(), corner)?;
        Some(Some(distances[vertex as usize]).filter(|&it| it != u32::MAX))
    }
}
