//! The distance from the target of each state that the start can reach, by a multi-source
//! breadth-first search, and what follows from those distances.

use std::collections::HashMap;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use slide_model::Position;

use super::adjacency::Vertex;
use super::graph_bfs::GraphBfs;
use super::state_graph::StateGraph;
use crate::limit::Limit;

/// The memory for one count of routes, with its share of a hash map that is growing.
const BYTES_PER_ROUTE_COUNT: usize = 160;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// `solved` are the vertices that the start can reach and that meet the target. `None` if there
    /// are none.
    pub(super) fn of(graph: &StateGraph, solved: &[Vertex]) -> Result<Option<Self>, Limit> {
        let measure = || graph.search_back_from(solved, |bfs| Self::from_search(graph, bfs));
        (!solved.is_empty()).then(measure).transpose()
    }

    fn from_search(graph: &StateGraph, bfs: &GraphBfs) -> Result<Self, Limit> {
        let layers = bfs.layers();
        let optimum = bfs.distance(graph.start());
        let harder = layers.iter().rev().take_while(|layer| bfs.distance(layer[0]) > optimum);
        let (hardest_start, hardest_optimum) = harder
            .filter_map(|layer| Some((smallest_drawable(graph, layer)?, bfs.distance(layer[0]))))
            .next()
            .unwrap_or_else(|| (graph.layout.puzzle.start().clone(), optimum));
        Ok(Self {
            layers: layers.iter().map(|layer| layer.len() as u32).collect(),
            optimum,
            optimal_solutions: count_routes(graph, bfs)?,
            hardest_start,
            hardest_optimum,
        })
    }
}

fn smallest_drawable(graph: &StateGraph, layer: &[Vertex]) -> Option<Position> {
    let positions = layer.iter().map(|&vertex| graph.position(vertex));
    positions.filter(|position| graph.layout.puzzle.can_start_at(position)).min()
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
