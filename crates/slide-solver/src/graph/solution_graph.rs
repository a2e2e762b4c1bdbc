//! The states and the moves that lie on some shortest solution.

use slide_model::{Metric, Puzzle};

use super::adjacency::Vertex;
use super::graph_bfs::GraphBfs;
use super::state_graph::StateGraph;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;
use crate::rng::Rng;
use crate::tracked_vec::TrackedVec;

/// The states after some number of moves.
pub struct SolutionLayer<'a> {
    /// A state's hash is a sum over its blocks, so the difference of two tells which blocks went from where
    /// to where.
    pub hashes: TrackedVec<'a, u128>,
    /// Each move, as the index of its state here and that of its state in the next layer. They are sorted.
    pub moves: TrackedVec<'a, (u32, u32)>,
}

impl SolutionLayer<'_> {
    /// The indices of the moves from a state.
    pub fn moves_from(&self, state: u32) -> std::ops::Range<usize> {
        self.moves.partition_point(|it| it.0 < state)
            ..self.moves.partition_point(|it| it.0 <= state)
    }
}

/// The layers from the start to the solved states. There are none if the puzzle is unsolvable.
pub fn layers<'a>(
    puzzle: &Puzzle,
    metric: Metric,
    max_states: usize,
    resources: &'a Resources,
    budget: &Budget,
) -> Result<Vec<SolutionLayer<'a>>, Limit> {
    const ON_NO_SOLUTION: u32 = u32::MAX;
    let memory = &resources.memory;
    let graph = StateGraph::within_optimum(puzzle, metric, max_states, resources, budget)?;
    let solved = graph.solved()?;
    if solved.is_empty() {
        return Ok(Vec::new());
    }
    let mut bfs = GraphBfs::new(&graph.adjacency, memory, budget)?;
    bfs.search_from(&[graph.start()])?;

    let (mut rng, mut place_hashes) = (Rng::new(0), TrackedVec::new(memory));
    let random = |_| rng.bits();
    place_hashes.extend_from((0..graph.layout.places.len()).map(random))?;
    let mut places = Vec::new();
    let mut hash_of = |vertex: Vertex| {
        graph.unpack(vertex, &mut places);
        places.iter().map(|&place| place_hashes[place as usize]).fold(0, u128::wrapping_add)
    };

    // Going backwards, only vertices of the next layer and of later ones have an index yet, and no move skips a layer.
    let mut indices = TrackedVec::filled(memory, graph.adjacency.len(), ON_NO_SOLUTION)?;
    let mut layers = Vec::new();
    for vertices in bfs.layers().into_iter().rev() {
        let mut layer =
            SolutionLayer { hashes: TrackedVec::new(memory), moves: TrackedVec::new(memory) };
        for batch in vertices.chunks(4096) {
            budget.check()?;
            for &vertex in batch {
                let is_onward = |&&next: &&Vertex| {
                    indices[next as usize] != ON_NO_SOLUTION
                        && bfs.distance(next) > bfs.distance(vertex)
                };
                let onward = graph.neighbours(vertex).iter().filter(is_onward);
                let index = layer.hashes.len() as u32;
                let mut moves = Vec::from_iter(onward.map(|&next| (index, indices[next as usize])));
                if !moves.is_empty() || solved.binary_search(&vertex).is_ok() {
                    moves.sort_unstable();
                    moves.dedup();
                    layer.moves.append(&moves)?;
                    layer.hashes.push(hash_of(vertex))?;
                    indices[vertex as usize] = index;
                }
            }
        }
        layers.push(layer);
    }
    layers.reverse();
    Ok(layers)
}
