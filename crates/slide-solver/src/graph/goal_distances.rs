//! The distance from the target of each state that the start can reach, by a multi-source
//! breadth-first search, and what follows from those distances.

use std::collections::HashMap;

use num_bigint::BigUint;
use slide_model::{Cell, Position, Terrain};

use super::adjacency::Vertex;
use super::graph_bfs::GraphBfs;
use super::state_graph::StateGraph;
use crate::limit::Limit;
use crate::space::reversible::Reversible;

/// The memory for one count of routes, with its share of a hash map that is growing.
const BYTES_PER_ROUTE_COUNT: usize = 160;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoalDistances {
    /// How many states lie at each distance from the target. Dead ends are at none.
    pub layers: Vec<u32>,
    pub optimum: u32,
    /// Two solutions differ if they pass through different states.
    pub optimal_solutions: BigUint,
    /// The farthest position that a board can show, which is the start itself if that will do.
    pub hardest_start: Position,
    pub hardest_optimum: u32,
}

impl GoalDistances {
    /// `None` if the start cannot reach the target. The last search of `bfs` must have been from
    /// the start.
    pub(super) fn of(graph: &StateGraph, bfs: &mut GraphBfs) -> Result<Option<Self>, Limit> {
        let solved = graph.solved(bfs.reached().iter().copied())?;
        if solved.is_empty() {
            return Ok(None);
        }
        if Reversible::new(graph).is_some() {
            return Self::by_backward_search(graph, &solved, bfs).map(Some);
        }
        let (memory, budget) = (&graph.resources.memory, graph.budget);
        let reversed = graph.adjacency.reversed(memory, budget)?;
        let mut bfs = GraphBfs::new(&reversed, memory, budget)?;
        Self::by_backward_search(graph, &solved, &mut bfs).map(Some)
    }

    /// `bfs` must follow each move from its end to its start.
    fn by_backward_search(
        graph: &StateGraph,
        solved: &[Vertex],
        bfs: &mut GraphBfs,
    ) -> Result<Self, Limit> {
        bfs.search_from(solved)?;
        let layers = || bfs.reached().chunk_by(|&a, &b| bfs.distance(a) == bfs.distance(b));
        let optimum = bfs.distance(graph.start());
        let harder = layers().rev().take_while(|layer| bfs.distance(layer[0]) > optimum);
        let (hardest_start, hardest_optimum) = harder
            .filter_map(|layer| Some((smallest_drawable(graph, layer)?, bfs.distance(layer[0]))))
            .next()
            .unwrap_or_else(|| (graph.layout.puzzle.start().clone(), optimum));
        Ok(Self {
            layers: layers().map(|layer| layer.len() as u32).collect(),
            optimum,
            optimal_solutions: count_routes(graph, bfs)?,
            hardest_start,
            hardest_optimum,
        })
    }
}

/// A board cannot show a block on a gate, nor one that has left.
fn smallest_drawable(graph: &StateGraph, layer: &[Vertex]) -> Option<Position> {
    let puzzle = graph.layout.puzzle;
    let is_drawable = |position: &Position| {
        position.iter().enumerate().all(|(block, &corner)| {
            let mut cells = puzzle.class_of(block).shape.cells_at(corner);
            corner != Cell::OUT && cells.all(|cell| puzzle.board().terrain(cell) != Terrain::Gate)
        })
    };
    layer.iter().map(|&vertex| graph.position(vertex)).filter(is_drawable).min()
}

fn count_routes(graph: &StateGraph, bfs: &GraphBfs) -> Result<BigUint, Limit> {
    let mut routes = HashMap::from([(graph.start(), BigUint::from(1_u8))]);
    for distance in (0..bfs.distance(graph.start())).rev() {
        let mut memory = graph.resources.memory.reserve(routes.len() * BYTES_PER_ROUTE_COUNT)?;
        let mut nearer: HashMap<Vertex, BigUint> = HashMap::new();
        for (&vertex, count) in &routes {
            graph.budget.check()?;
            let before = nearer.len();
            for &next in graph.neighbours(vertex) {
                if bfs.distance(next) == distance {
                    *nearer.entry(next).or_default() += count;
                }
            }
            memory.grow((nearer.len() - before) * BYTES_PER_ROUTE_COUNT)?;
        }
        routes = nearer;
    }
    Ok(routes.into_values().sum())
}
