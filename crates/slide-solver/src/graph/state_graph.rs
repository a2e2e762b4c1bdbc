//! A puzzle's graph, with the position that each vertex stands for.

use slide_model::{BlockId, Cell, Metric, Position, Puzzle};

use super::adjacency::{AdjacencyLists, Vertex};
use super::configuration_count::ConfigurationCount;
use super::graph_bfs::GraphBfs;
use super::scope::{GraphScope, capacity, has_graph, predict_size, room_needed, start_may_fit};
use super::state_index::StateIndex;
use crate::budget::Budget;
use crate::hash_index::HashIndex;
use crate::limit::Limit;
use crate::proofs::{OfPuzzle, OneBlockMoves};
use crate::resources::Resources;
use crate::space::configurations;
use crate::space::goal_test::GoalTest;
use crate::space::goals::{self, PlacedGoal};
use crate::space::key::{Key, with_key_words};
use crate::space::layout::Layout;
use crate::space::movegen::new_generator;
use crate::space::place::PlaceId;
use crate::space::state_space::StateSpace;
use crate::tracked_vec::TrackedVec;

pub struct StateGraph<'a> {
    pub(super) layout: Layout<'a>,
    pub(crate) adjacency: AdjacencyLists<'a>,
    pub(super) resources: &'a Resources,
    pub(super) budget: &'a Budget,
    states: Box<dyn StateIndex + 'a>,
    /// For each slot of a state, a block of that slot's class. Frozen blocks have no slot.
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
        let expected = room_needed(size, resources)?;
        let layout = Layout::everywhere(puzzle, &resources.memory, budget)?;
        let limits = GraphLimits {
            scope: scope.for_puzzle(puzzle),
            expected,
            ..GraphLimits::reachable(usize::MAX)
        };
        Self::on(layout, metric, limits, resources, budget)
    }

    /// The states that the start can reach, unless there are more than `max_states`. It is quicker
    /// to build than with [`Self::new`], but other positions cannot be looked up in it.
    pub fn of_start(
        puzzle: &'a Puzzle,
        metric: Metric,
        max_states: usize,
        resources: &'a Resources,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        if max_states > capacity(resources) && !start_may_fit(puzzle, resources) {
            return Err(Limit::Memory);
        }
        let layout = Layout::reachable(puzzle, &resources.memory, budget)?;
        Self::on(layout, metric, GraphLimits::reachable(max_states), resources, budget)
    }

    /// The same, but only as far from the start as the nearest solved state.
    pub(super) fn within_optimum(
        puzzle: &'a Puzzle,
        metric: Metric,
        max_states: usize,
        resources: &'a Resources,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let layout = Layout::reachable(puzzle, &resources.memory, budget)?;
        let goals = goals::compile(&layout, &resources.memory, budget)?.ok();
        let ends_at = goals.as_ref().map_or(&[][..], |goals| &goals.alternatives);
        Self::on(
            layout,
            metric,
            GraphLimits { ends_at, ..GraphLimits::reachable(max_states) },
            resources,
            budget,
        )
    }

    /// Every configuration and all that it leads to, unless that is more than `max_states`.
    pub(crate) fn of_all_starts(
        puzzle: &'a Puzzle,
        metric: Metric,
        max_states: usize,
        resources: &'a Resources,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        // A configuration has every block on the board.
        if !puzzle.properties().adds_no_blocks {
            return Err(Limit::Work);
        }
        let count = ConfigurationCount::take(puzzle, Some(max_states), &resources.memory, budget)?;
        let expected = count.least().try_into().ok().filter(|&count| count <= max_states);
        let limits = GraphLimits {
            scope: GraphScope::Whole,
            expected: expected.ok_or(Limit::Work)?,
            ..GraphLimits::reachable(max_states)
        };
        Self::on(
            Layout::everywhere(puzzle, &resources.memory, budget)?,
            metric,
            limits,
            resources,
            budget,
        )
    }

    fn on(
        layout: Layout<'a>,
        metric: Metric,
        limits: GraphLimits,
        resources: &'a Resources,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let space = StateSpace { layout: &layout, metric, symmetries: &[] };
        let (adjacency, states) = with_key_words!(layout.packing.words(), N => {
            build::<N>(space, limits, resources, budget)?
        });
        let puzzle = layout.puzzle;
        let mut blocks =
            Vec::from_iter((0..puzzle.blocks().len()).filter(|&it| !layout.frozen[it]));
        blocks
            .sort_by_cached_key(|&it| layout.place(puzzle.blocks()[it].class, puzzle.start()[it]));
        Ok(Self { layout, adjacency, resources, budget, states, blocks })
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
        self.layout.puzzle.canonical(&position)
    }

    /// The vertices that meet the target.
    pub fn solved(&self) -> Result<TrackedVec<'a, Vertex>, Limit> {
        let memory = &self.resources.memory;
        let mut solved = TrackedVec::new(memory);
        if let Ok(goals) = goals::compile(&self.layout, memory, self.budget)? {
            let mut is_solved = TrackedVec::filled(memory, self.adjacency.len(), false)?;
            for goal in &goals.alternatives {
                self.states.mark_solved(&self.layout, goal, &mut is_solved, self.budget)?;
            }
            self.vertices()
                .filter(|&it| is_solved[it as usize])
                .try_for_each(|it| solved.push(it))?;
        }
        Ok(solved)
    }

    /// For each vertex, the fewest moves to the target. That is `u32::MAX` for a dead end.
    pub fn distances_to_target(&self) -> Result<Vec<u32>, Limit> {
        self.search_back_from(&self.solved()?, |bfs| {
            Ok(self.vertices().map(|it| bfs.distance(it)).collect())
        })
    }

    /// Searches backwards from these vertices, and passes on the finished search.
    pub(crate) fn search_back_from<T>(
        &self,
        ends: &[Vertex],
        read: impl FnOnce(&GraphBfs) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let memory = &self.resources.memory;
        let is_directed = !self.layout.puzzle.is_reversible();
        let reversed =
            is_directed.then(|| self.adjacency.reversed(memory, self.budget)).transpose()?;
        let mut bfs =
            GraphBfs::new(reversed.as_ref().unwrap_or(&self.adjacency), memory, self.budget)?;
        bfs.search_from(ends)?;
        read(&bfs)
    }

    pub fn vertex(&self, position: &Position) -> Option<Vertex> {
        vertex_at(&self.layout, self.states.as_ref(), |block| position[block])
    }

    /// Lets go of the edges.
    pub(super) fn into_vertices(self) -> (Layout<'a>, Box<dyn StateIndex + 'a>) {
        (self.layout, self.states)
    }

    pub(super) fn unpack(&self, vertex: Vertex, places: &mut Vec<PlaceId>) {
        self.states.unpack(&self.layout.packing, vertex, places);
    }
}

/// The vertex in which each block has this corner.
pub(super) fn vertex_at(
    layout: &Layout,
    states: &dyn StateIndex,
    corner: impl Fn(BlockId) -> Cell,
) -> Option<Vertex> {
    let mut places = Vec::with_capacity(layout.start.len());
    for (id, block) in layout.puzzle.blocks().iter().enumerate() {
        let at = corner(id);
        if layout.frozen[id] && at != layout.puzzle.start()[id] {
            return None;
        }
        if !layout.frozen[id] && at != Cell::OUT {
            places.push(layout.place(block.class, at)?);
        }
    }
    places.sort_unstable();
    // A class may have several groups, and a block that has left does not say which was its own. So each
    // group gets as many of those as it lacks. With any other number of blocks it would not pack.
    let (mut state, mut rest) = (Vec::with_capacity(layout.start.len()), &places[..]);
    for group in &layout.groups {
        let (own, later) = rest.split_at(rest.partition_point(|&it| it < group.places.end));
        let last = group.places.end - 1;
        if group.slots.len().checked_sub(own.len())? > 0 && !layout.is_out(last) {
            return None;
        }
        state.extend_from_slice(own);
        state.resize(group.slots.end, last);
        rest = later;
    }
    states.vertex_of(&layout.packing, &state)
}

/// Which states a graph gets.
#[derive(Clone, Copy)]
struct GraphLimits<'a> {
    scope: GraphScope,
    /// How many to make room for at first.
    expected: usize,
    max_states: usize,
    /// The search goes no further than the first layer that meets one of these.
    ends_at: &'a [PlacedGoal],
}

impl GraphLimits<'_> {
    fn reachable(max_states: usize) -> Self {
        Self { scope: GraphScope::Reachable, expected: 256, max_states, ends_at: &[] }
    }
}

fn build<'a, const N: usize>(
    space: StateSpace,
    GraphLimits { scope, expected, max_states, ends_at }: GraphLimits,
    resources: &'a Resources,
    budget: &Budget,
) -> Result<(AdjacencyLists<'a>, Box<dyn StateIndex + 'a>), Limit> {
    if !has_graph(space.layout.puzzle, space.metric) {
        return Err(Limit::Work);
    }
    let (memory, packing) = (&resources.memory, &space.layout.packing);
    let mut index = HashIndex::new(memory, expected)?.sparse_while_small();
    let mut generator = new_generator::<N>(space, memory, budget)?;
    match scope {
        GraphScope::Whole => {
            configurations::for_each(space.layout, &[], u64::MAX, memory, budget, &mut |state| {
                let vertex = index.insert(&packing.pack(state))?;
                budget.progress.report(0, vertex.into());
                Ok(())
            })?;
        }
        GraphScope::Reachable => _ = index.insert(&packing.pack(&space.layout.start))?,
    }
    // A block that leaves takes the state out of the configurations.
    let puzzle = space.layout.puzzle;
    let is_closed =
        puzzle.is_reversible() || OneBlockMoves::new(puzzle).is_some() && !puzzle.can_lose_blocks();
    let adjacency = if scope == GraphScope::Whole && is_closed {
        AdjacencyLists::connect(&index, generator.as_ref(), resources, budget)?
    } else {
        let expand = |parents: &[Key<N>], lists: &mut _| generator.expand_in_order(parents, lists);
        let is_last = |layer: &[Key<N>]| {
            let meets =
                |goal| GoalTest::new(space.layout, goal).min_match(space.layout, layer).is_some();
            ends_at.iter().any(meets)
        };
        AdjacencyLists::explore(&mut index, expand, &is_last, max_states, memory, budget)?
    };
    generator.check()?;
    Ok((adjacency, Box::new(index)))
}
