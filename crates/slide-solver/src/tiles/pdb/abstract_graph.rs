//! The graph of a pattern's moves, with the order of its tiles left out.
//!
//! A node is a set of cells and a place for the gap. An edge says how its move reorders the tiles.

use std::collections::HashMap;
use std::ops::Range;

use slide_model::{Cell, Direction, Size};

use super::pattern::{CostModel, Pattern};
use super::ranking::{FACTORIALS, MAX_TILES, SetRanks, order_rank};
use super::regions::{neighbour_sets, regions};
use crate::bits::set_bits;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::tracked_vec::TrackedVec;

/// A permutation. A *slot* is the index of a cell within its set, and this gives a slot for each
/// tile, or for each slot.
pub type Slots = [u8; MAX_TILES];

const IDENTITY: Slots = [0, 1, 2, 3, 4, 5, 6, 7];

#[derive(Clone, Copy)]
pub struct Edge {
    pub source: u32,
    /// An index into [`AbstractGraph::reorderings`]. Zero leaves the order as it is.
    pub reordering: u32,
}

pub struct AbstractGraph<'a> {
    pub sets: TrackedVec<'a, u32>,
    first_nodes: TrackedVec<'a, u32>,
    /// For each node, the cells where the gap may be. When steps are counted, moving other tiles is
    /// free, so these are a whole connected region.
    pub gaps: TrackedVec<'a, u32>,
    first_edges: TrackedVec<'a, u32>,
    edges: TrackedVec<'a, Edge>,
    /// For the rank of each order, the slot of each tile.
    pub orders: Vec<Slots>,
    /// Each maps the rank of the order before a move to its rank after the move.
    pub reorderings: Vec<Vec<u16>>,
    pub ranks: SetRanks,
}

impl<'a> AbstractGraph<'a> {
    pub fn of(pattern: Pattern, memory: &'a MemoryPool, budget: &Budget) -> Result<Self, Limit> {
        let [sets, first_nodes, gaps, first_edges] = [(); 4].map(|()| TrackedVec::new(memory));
        let (orders, ranks) =
            (orders(pattern.tiles()), SetRanks::new(pattern.size.area(), pattern.tiles()));
        let edges = TrackedVec::new(memory);
        let mut graph = Self {
            sets,
            first_nodes,
            gaps,
            first_edges,
            edges,
            orders,
            reorderings: vec![Vec::new()],
            ranks,
        };
        let lines = lines(pattern);
        graph.add_nodes(pattern)?;
        graph.add_edges(pattern, &lines, budget)?;
        Ok(graph)
    }

    pub fn nodes_of(&self, sets: Range<usize>) -> Range<usize> {
        self.first_nodes[sets.start] as usize..self.first_nodes[sets.end] as usize
    }

    /// The moves that lead to this node.
    pub fn edges_to(&self, node: usize) -> &[Edge] {
        &self.edges[self.first_edges[node] as usize..self.first_edges[node + 1] as usize]
    }

    pub fn node(&self, set: u32, gap: usize) -> usize {
        let rank = self.ranks.rank(set);
        let mut nodes = self.nodes_of(rank..rank + 1);
        nodes.find(|&node| self.gaps[node] >> gap & 1 == 1).expect("the gap is on a free cell")
    }

    fn add_nodes(&mut self, pattern: Pattern) -> Result<(), Limit> {
        // Where every push counts, each cell of the gap is a region of its own.
        let neighbours = match pattern.costs {
            CostModel::Steps => neighbour_sets(pattern.size),
            CostModel::Pushes => vec![0; pattern.size.area()],
        };
        for set in self.ranks.sets() {
            self.sets.push(set)?;
            self.first_nodes.push(self.gaps.len() as u32)?;
            regions(set, &neighbours).try_for_each(|region| self.gaps.push(region))?;
        }
        self.first_nodes.push(self.gaps.len() as u32)
    }

    /// Moves can be undone, so each move from a node, read backwards, is one that leads to it.
    fn add_edges(
        &mut self,
        pattern: Pattern,
        lines: &[Vec<Vec<usize>>],
        budget: &Budget,
    ) -> Result<(), Limit> {
        let mut reordering_ids = HashMap::from([(IDENTITY, 0)]);
        for rank in 0..self.sets.len() {
            if rank.is_multiple_of(256) {
                budget.check()?;
            }
            let set = self.sets[rank];
            for node in self.nodes_of(rank..rank + 1) {
                self.first_edges.push(self.edges.len() as u32)?;
                for (gap, line) in set_bits(self.gaps[node])
                    .flat_map(|gap| lines[gap].iter().map(move |line| (gap, line)))
                {
                    if pattern.costs == CostModel::Steps && set >> line[0] & 1 == 0 {
                        continue;
                    }
                    let (source_set, slots) = push(set, gap, line);
                    let reordering = *reordering_ids.entry(slots).or_insert_with(|| {
                        let after = |order: &Slots| {
                            order_rank(
                                order[..pattern.tiles()].iter().map(|&s| slots[s as usize].into()),
                            )
                            .1
                        };
                        self.reorderings
                            .push(self.orders.iter().map(|order| after(order) as u16).collect());
                        self.reorderings.len() as u32 - 1
                    });
                    self.edges.push(Edge {
                        source: self.node(source_set, line[line.len() - 1]) as u32,
                        reordering,
                    })?;
                }
            }
        }
        self.first_edges.push(self.edges.len() as u32)
    }
}

/// For each cell of the gap, the cells whose tiles each move pushes, the nearest first.
fn lines(Pattern { size, costs, .. }: Pattern) -> Vec<Vec<Vec<usize>>> {
    let max_length = if costs == CostModel::Steps { 1 } else { usize::MAX };
    let from = |gap: Cell| {
        let rays = Direction::ALL.map(|direction| ray(size, gap, direction, max_length));
        rays.iter().flat_map(|ray| (1..=ray.len()).map(|length| ray[..length].to_vec())).collect()
    };
    size.cells().map(from).collect()
}

fn ray(size: Size, from: Cell, direction: Direction, max_length: usize) -> Vec<usize> {
    size.ray(from, direction).take(max_length).map(|cell| size.index(cell)).collect()
}

/// The set after the push, and for each of its slots the slot that the tile had before.
fn push(set: u32, gap: usize, line: &[usize]) -> (u32, Slots) {
    let pushed = |cell: usize| match line.iter().position(|&on_line| on_line == cell) {
        Some(0) => gap,
        Some(at) => line[at - 1],
        None => cell,
    };
    let after = set_bits(set).fold(0_u32, |after, cell| after | 1 << pushed(cell));
    let mut slots = IDENTITY;
    for (slot, cell) in (0..).zip(set_bits(set)) {
        slots[(after & ((1 << pushed(cell)) - 1)).count_ones() as usize] = slot;
    }
    (after, slots)
}

fn orders(tiles: usize) -> Vec<Slots> {
    let order = |rank: usize| {
        let mut slots = [0; MAX_TILES];
        for tile in 0..tiles {
            let slot = (tile - rank / FACTORIALS[tile] % (tile + 1)) as u8;
            slots[..tile].iter_mut().for_each(|earlier| *earlier += u8::from(*earlier >= slot));
            slots[tile] = slot;
        }
        slots
    };
    (0..FACTORIALS[tiles]).map(order).collect()
}
