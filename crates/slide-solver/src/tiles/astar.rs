//! A* with Manhattan distance, as textbooks give it: a best-first graph search by `g + weight * h`.
//!
//! The goal is tested when a node is chosen. Ties go to the lower `h`, and then to the newer node.
//! The heuristic is consistent, so no node is expanded twice, and the route is at most `weight`
//! times as long as the shortest.

use std::collections::BTreeMap;

use slide_model::{Cell, Size};

use super::arrangement::Arrangement;
use crate::budget::Budget;
use crate::hash_index::HashIndex;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::space::key::{Key, with_key_words};
use crate::tracked_vec::TrackedVec;

const PER_MILLE: u64 = 1000;

pub struct AStarOutcome {
    /// The cells that the gap visits.
    pub gap_path: Result<Vec<Cell>, Limit>,
    /// No route is shorter.
    pub at_least: u32,
    /// The nodes whose children were generated.
    pub expanded: u64,
}

/// The arrangement must be solvable.
pub fn solve(arrangement: &Arrangement, memory: &MemoryPool, budget: &Budget) -> AStarOutcome {
    let board = PackedBoard::new(arrangement.homes.size());
    let mut search = Search { board, memory, budget, at_least: 0, expanded: 0 };
    let gap_path = with_key_words!(board.words(), N => search.run::<N>(arrangement));
    AStarOutcome { gap_path, at_least: search.at_least, expanded: search.expanded }
}

/// A key has a field for each cell, which holds the index of its tile's home.
#[derive(Clone, Copy)]
struct PackedBoard {
    size: Size,
    field_bits: usize,
}

impl PackedBoard {
    fn new(size: Size) -> Self {
        Self { size, field_bits: size.area().next_power_of_two().ilog2() as usize }
    }

    fn words(self) -> usize {
        self.size.area().div_ceil(64 / self.field_bits)
    }

    fn word_and_shift(self, cell: Cell) -> (usize, usize) {
        let (index, per_word) = (self.size.index(cell), 64 / self.field_bits);
        (index / per_word, index % per_word * self.field_bits)
    }

    fn home_at(self, words: &[u64], cell: Cell) -> Cell {
        let (word, shift) = self.word_and_shift(cell);
        self.size.cell((words[word] >> shift) as usize & ((1 << self.field_bits) - 1))
    }

    /// Fills an empty field, or empties one that holds this home.
    fn toggle(self, words: &mut [u64], cell: Cell, home: Cell) {
        let (word, shift) = self.word_and_shift(cell);
        words[word] ^= (self.size.index(home) as u64) << shift;
    }
}

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    depth: u32,
    gap: Cell,
    is_expanded: bool,
}

struct Search<'a> {
    board: PackedBoard,
    memory: &'a MemoryPool,
    budget: &'a Budget,
    at_least: u32,
    expanded: u64,
}

impl Search<'_> {
    fn run<const N: usize>(&mut self, arrangement: &Arrangement) -> Result<Vec<Cell>, Limit> {
        let Self { board, memory, budget, .. } = *self;
        let (mut key, mut distance, gap_home) = (Key::<N>::NONE, 0, arrangement.gap_home());
        for (cell, &home) in arrangement.homes.iter() {
            board.toggle(&mut key.0, cell, home);
            distance += if cell == arrangement.gap { 0 } else { cell.manhattan_distance(home) };
        }
        self.at_least = distance;
        let weight = u64::from(budget.weight_per_mille);
        let priority = |depth: u32, distance: u32| {
            (PER_MILLE * u64::from(depth) + weight * u64::from(distance), distance)
        };
        let mut states = HashIndex::new(memory, 0)?.with_growth_factor(2);
        let root = Node {
            parent: states.insert(&key)?,
            depth: 0,
            gap: arrangement.gap,
            is_expanded: false,
        };
        let mut nodes = TrackedVec::filled(memory, 1, root)?;
        let mut open =
            BTreeMap::from([(priority(0, distance), TrackedVec::filled(memory, 1, 0_u32)?)]);
        loop {
            let mut bucket = open.first_entry().expect("the arrangement is solvable");
            let ((estimate, distance), Some(&id)) = (*bucket.key(), bucket.get().last()) else {
                bucket.remove();
                continue;
            };
            let rest = bucket.get().len() - 1;
            bucket.get_mut().truncate(rest);
            let Node { depth, gap, is_expanded, .. } = nodes[id as usize];
            // A node stays in its old bucket when a shorter route to it is found.
            if is_expanded {
                continue;
            }
            self.at_least = self.at_least.max(estimate.div_ceil(weight) as u32);
            if distance == 0 {
                return Ok(gap_path(&nodes, id));
            }
            if self.expanded.is_multiple_of(256) {
                budget.check()?;
                budget.progress.report(self.at_least, nodes.len() as u64);
            }
            (nodes[id as usize].is_expanded, self.expanded) = (true, self.expanded + 1);
            for from in gap.neighbours().into_iter().filter(|&cell| board.size.contains(cell)) {
                key.0.copy_from_slice(&states.keys()[id as usize].0);
                let home = board.home_at(&key.0, from);
                for (cell, tile) in [(from, home), (from, gap_home), (gap, gap_home), (gap, home)] {
                    board.toggle(&mut key.0, cell, tile);
                }
                let (child, node) = (
                    states.insert(&key)?,
                    Node { parent: id, depth: depth + 1, gap: from, is_expanded: false },
                );
                match nodes.get_mut(child as usize) {
                    Some(known) if known.is_expanded || known.depth <= node.depth => continue,
                    Some(known) => *known = node,
                    None => nodes.push(node)?,
                }
                let distance =
                    distance + gap.manhattan_distance(home) - from.manhattan_distance(home);
                open.entry(priority(depth + 1, distance))
                    .or_insert_with(|| TrackedVec::new(memory))
                    .push(child)?;
            }
        }
    }
}

fn gap_path(nodes: &[Node], end: u32) -> Vec<Cell> {
    let ancestors =
        std::iter::successors(Some(nodes[end as usize]), |node| Some(nodes[node.parent as usize]));
    let mut path = Vec::from_iter(ancestors.take_while(|node| node.depth > 0).map(|node| node.gap));
    path.reverse();
    path
}
