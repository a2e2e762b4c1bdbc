//! Fills a table by breadth-first search from the tiles' homes, on every order at once.
//!
//! Each node of the [`Graph`] keeps one bit for each order of the tiles. A move that keeps the
//! order is then an OR of words, and any other moves bits through a small table.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::graph::Graph;
use super::{Costs, MOST_TILES, Pattern, Table, cells_of};
use crate::memory::TrackedVec;
use crate::{Budget, Limit, Resources};

/// Enough work to be worth handing to a thread.
const TASK_WORDS: usize = 1 << 14;

pub fn build(pattern: Pattern, resources: &Resources, budget: &Budget) -> Result<Table, Limit> {
    let memory = &resources.memory;
    let bytes = usize::try_from(pattern.bytes()).map_err(|_| Limit::Memory)?;
    let reservation = memory.reserve_owned(bytes)?;
    let graph = Graph::of(pattern, memory, budget)?;
    let (nodes, words) = (graph.gaps.len(), graph.orders.len().div_ceil(64));
    let bits = || TrackedVec::filled(memory, nodes * words, 0_u64);
    let (mut seen, mut front, mut next) = (bits()?, bits()?, bits()?);
    let (mut active, mut next_active) =
        (TrackedVec::filled(memory, nodes, false)?, TrackedVec::filled(memory, nodes, false)?);
    let mut buffer = resources.host.tables.allocate(bytes)?;
    let entries: &mut [u8] = (*buffer).as_mut();

    for node in cells_of(pattern.gap_homes).map(|gap| graph.node(pattern.homes, gap)) {
        (seen[node * words], front[node * words], active[node]) = (1, 1, true);
    }
    let sets_per_task = TASK_WORDS.div_ceil(words);
    let hands = graph.sets.len().div_ceil(sets_per_task).min(resources.threads());
    let mut scratch = vec![vec![0; words]; hands];
    for depth in 1.. {
        budget.progress.report(depth, 0);
        let level = Level {
            pattern,
            graph: &graph,
            words,
            depth,
            front: &front,
            active: &active,
            grew: AtomicBool::new(false),
        };
        let mut rest = Part {
            sets: 0..graph.sets.len(),
            seen: &mut seen,
            next: &mut next,
            active: &mut next_active,
            entries: &mut *entries,
        };
        let parts = std::iter::from_fn(|| rest.split_off(sets_per_task, &level));
        resources.run_tasks(&mut scratch, parts, |arrivals, part| {
            budget.check().map(|()| level.advance(part, arrivals))
        })?;
        if !level.grew.into_inner() {
            break;
        }
        std::mem::swap(&mut front, &mut next);
        std::mem::swap(&mut active, &mut next_active);
    }
    Ok(Table::new(buffer, reservation))
}

/// What every thread reads during one level.
struct Level<'a> {
    pattern: Pattern,
    graph: &'a Graph<'a>,
    words: usize,
    depth: u32,
    /// The bits of a node that is not active are stale.
    front: &'a [u64],
    active: &'a [bool],
    grew: AtomicBool,
}

/// What one thread may write: everything that belongs to some sets.
struct Part<'a> {
    sets: Range<usize>,
    seen: &'a mut [u64],
    next: &'a mut [u64],
    active: &'a mut [bool],
    entries: &'a mut [u8],
}

impl<'a> Part<'a> {
    fn split_off(&mut self, most_sets: usize, level: &Level) -> Option<Self> {
        let sets = self.sets.start..self.sets.end.min(self.sets.start + most_sets);
        self.sets.start = sets.end;
        let nodes = Some(level.graph.nodes_of(sets.clone()).len()).filter(|&nodes| nodes > 0)?;
        Some(Self {
            seen: self.seen.split_off_mut(..nodes * level.words)?,
            next: self.next.split_off_mut(..nodes * level.words)?,
            active: self.active.split_off_mut(..nodes)?,
            entries: self.entries.split_off_mut(..sets.len() * level.pattern.bytes_per_set())?,
            sets,
        })
    }
}

impl Level<'_> {
    fn advance(&self, mut rest: Part, arrivals: &mut [u64]) {
        while let Some(Part { sets, seen, next, active, entries }) = rest.split_off(1, self) {
            for (local, node) in self.graph.nodes_of(sets.clone()).enumerate() {
                let own = local * self.words..(local + 1) * self.words;
                active[local] = self.gather(node, arrivals) && {
                    arrivals
                        .iter_mut()
                        .zip(&seen[own.clone()])
                        .for_each(|(new, seen)| *new &= !seen);
                    arrivals.iter().any(|&word| word != 0)
                };
                if !active[local] {
                    continue;
                }
                self.grew.store(true, Relaxed);
                next[own.clone()].copy_from_slice(arrivals);
                match self.pattern.costs {
                    Costs::Steps => {
                        self.record_steps(self.graph.sets[sets.start], seen, arrivals, entries);
                    }
                    Costs::Pushes => {
                        let entries = &mut entries[local * self.graph.orders.len()..];
                        for_each_bit(arrivals, |order| entries[order] = self.depth as u8);
                    }
                }
                seen[own.clone()].iter_mut().zip(&next[own]).for_each(|(seen, new)| *seen |= new);
            }
        }
    }

    /// The orders that arrive at the node from the front, if any can.
    fn gather(&self, node: usize, arrivals: &mut [u64]) -> bool {
        let mut edges = self
            .graph
            .edges_to(node)
            .iter()
            .filter(|edge| self.active[edge.source as usize])
            .peekable();
        if edges.peek().is_none() {
            return false;
        }
        arrivals.fill(0);
        for edge in edges {
            let source = &self.front[edge.source as usize * self.words..][..self.words];
            match &self.graph.shuffles[edge.shuffle as usize][..] {
                [] => arrivals.iter_mut().zip(source).for_each(|(word, source)| *word |= source),
                shuffle => for_each_bit(source, |order| {
                    let after = shuffle[order] as usize;
                    arrivals[after / 64] |= 1 << (after % 64);
                }),
            }
        }
        true
    }

    /// An entry is the least over all places of the gap, so only a set's first arrival counts.
    fn record_steps(&self, set: u32, seen: &[u64], arrivals: &mut [u64], entries: &mut [u8]) {
        for region in seen.chunks(self.words) {
            arrivals.iter_mut().zip(region).for_each(|(new, seen)| *new &= !seen);
        }
        let cell = |index: usize| self.pattern.size.cell(index);
        let mut distances = [[0_u8; MOST_TILES]; MOST_TILES];
        for (row, home) in distances.iter_mut().zip(cells_of(self.pattern.homes).map(cell)) {
            row.iter_mut()
                .zip(cells_of(set))
                .for_each(|(distance, at)| *distance = home.manhattan_distance(cell(at)) as u8);
        }
        for_each_bit(arrivals, |order| {
            let slots = self.graph.orders[order];
            let taxicab: u32 = (0..MOST_TILES)
                .map(|tile| u32::from(distances[tile][slots[tile] as usize % MOST_TILES]))
                .sum();
            entries[order / 2] |= (((self.depth - taxicab) / 2).min(15) as u8) << (order % 2 * 4);
        });
    }
}

#[inline(always)]
fn for_each_bit(words: &[u64], mut visit: impl FnMut(usize)) {
    for (index, &word) in words.iter().enumerate() {
        let mut bits = word;
        while bits != 0 {
            visit(index * 64 + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}
