//! The start's component, as seen from the target.

use std::collections::HashMap;

use num_bigint::BigUint;
use slide_model::{Position, Terrain};

use super::atlas::StateGraph;
use super::edges::Vertex;
use super::explorer::Explorer;
use crate::Limit;

/// A count of routes, with its share of a table that is growing.
const TALLY_BYTES: usize = 160;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoalDistances {
    /// How many states lie at each distance from the target.
    pub layers: Vec<u32>,
    pub optimum: u32,
    /// Two solutions differ if they pass through different states.
    pub optimal_solutions: BigUint,
    /// The farthest position that a board can show, which is the start itself if that will do.
    pub hardest_start: Position,
    pub hardest_optimum: u32,
}

impl GoalDistances {
    /// `None` if the start cannot reach the target. The explorer's last search must have been
    /// from the start.
    pub(super) fn of(atlas: &StateGraph, explorer: &mut Explorer) -> Result<Option<Self>, Limit> {
        let solved = atlas.solved(explorer.reached().iter().copied())?;
        if solved.is_empty() {
            return Ok(None);
        }
        explorer.search_from(&solved)?;
        let layers =
            || explorer.reached().chunk_by(|&a, &b| explorer.distance(a) == explorer.distance(b));
        let optimum = explorer.distance(atlas.start());
        let harder = layers().rev().take_while(|layer| explorer.distance(layer[0]) > optimum);
        let (hardest_start, hardest_optimum) = harder
            .filter_map(|layer| Some((least_drawable(atlas, layer)?, explorer.distance(layer[0]))))
            .next()
            .unwrap_or_else(|| (atlas.layout.puzzle.start().clone(), optimum));
        Ok(Some(Self {
            layers: layers().map(|layer| layer.len() as u32).collect(),
            optimum,
            optimal_solutions: count_routes(atlas, explorer)?,
            hardest_start,
            hardest_optimum,
        }))
    }
}

/// A board cannot show a block on a gate.
fn least_drawable(atlas: &StateGraph, layer: &[Vertex]) -> Option<Position> {
    let puzzle = atlas.layout.puzzle;
    let is_drawable = |position: &Position| {
        position.iter().enumerate().all(|(block, &corner)| {
            let mut cells = puzzle.class_of(block).shape.cells_at(corner);
            cells.all(|cell| puzzle.board().terrain(cell) != Terrain::Gate)
        })
    };
    layer.iter().map(|&vertex| atlas.position(vertex)).filter(is_drawable).min()
}

fn count_routes(atlas: &StateGraph, explorer: &Explorer) -> Result<BigUint, Limit> {
    let mut routes = HashMap::from([(atlas.start(), BigUint::from(1_u8))]);
    for distance in (0..explorer.distance(atlas.start())).rev() {
        let mut memory = atlas.resources.memory.reserve(routes.len() * TALLY_BYTES)?;
        let mut nearer: HashMap<Vertex, BigUint> = HashMap::new();
        for (&vertex, count) in &routes {
            atlas.budget.check()?;
            let before = nearer.len();
            for &next in atlas.neighbours(vertex) {
                if explorer.distance(next) == distance {
                    *nearer.entry(next).or_default() += count;
                }
            }
            memory.grow((nearer.len() - before) * TALLY_BYTES)?;
        }
        routes = nearer;
    }
    Ok(routes.into_values().sum())
}
