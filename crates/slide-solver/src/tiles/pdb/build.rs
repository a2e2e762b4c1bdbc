//! Builds a pattern database by breadth-first search backwards from the tiles' homes.
//!
//! The search is bit-parallel: each node of the [`AbstractGraph`] has one bit for each order of the tiles.
//! A move that keeps the order is then an OR of words, and any other move maps the bits through a
//! small array.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::abstract_graph::AbstractGraph;
use super::database::PatternDatabase;
use super::pattern::{CostModel, Pattern};
use super::ranking::MAX_TILES;
use crate::bits::set_bits;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;
use crate::tracked_vec::TrackedVec;

/// A task of this many words is large enough to be worth handing to a worker.
const WORDS_PER_TASK: usize = 1 << 14;

/// Builds the pattern's database in memory, without looking in any cache.
pub fn build(
    pattern: Pattern,
    resources: &Resources,
    budget: &Budget,
) -> Result<PatternDatabase, Limit> {
    let memory = &resources.memory;
    let bytes = usize::try_from(pattern.bytes()).map_err(|_| Limit::Memory)?;
    let reservation = memory.reserve_owned(bytes)?;
    let graph = AbstractGraph::of(pattern, memory, budget)?;
    let (nodes, words) = (graph.gaps.len(), graph.orders.len().div_ceil(64));
    assert!(pattern.zero_aware_regions.is_none_or(|regions| regions as usize == nodes));
    let bits = || TrackedVec::filled(memory, nodes * words, 0_u64);
    let (mut seen, mut frontier, mut next) = (bits()?, bits()?, bits()?);
    let (mut active, mut next_active) =
        (TrackedVec::filled(memory, nodes, false)?, TrackedVec::filled(memory, nodes, false)?);
    let mut buffer = resources.host.tables.allocate(bytes)?;
    let entries: &mut [u8] = (*buffer).as_mut();

    for node in set_bits(pattern.gap_homes).map(|gap| graph.node(pattern.homes, gap)) {
        (seen[node * words], frontier[node * words], active[node]) = (1, 1, true);
    }
    let sets_per_task = WORDS_PER_TASK.div_ceil(words);
    let workers = graph.sets.len().div_ceil(sets_per_task).min(resources.threads());
    let mut scratch = vec![vec![0; words]; workers];
    for depth in 1.. {
        budget.progress.report(depth, 0);
        let layer = LayerInput {
            pattern,
            graph: &graph,
            words,
            depth,
            frontier: &frontier,
            active: &active,
            grew: AtomicBool::new(false),
        };
        let mut rest = Chunk {
            sets: 0..graph.sets.len(),
            seen: &mut seen,
            next: &mut next,
            active: &mut next_active,
            entries: &mut *entries,
        };
        let chunks = std::iter::from_fn(|| rest.split_off(sets_per_task, &layer));
        resources.run_tasks(&mut scratch, chunks, |arrivals, chunk| {
            budget.check().map(|()| layer.advance(chunk, arrivals))
        })?;
        if !layer.grew.into_inner() {
            break;
        }
        std::mem::swap(&mut frontier, &mut next);
        std::mem::swap(&mut active, &mut next_active);
    }
    Ok(PatternDatabase::new(buffer, reservation))
}

/// What every worker reads while one layer of the search is generated.
struct LayerInput<'a> {
    pattern: Pattern,
    graph: &'a AbstractGraph<'a>,
    words: usize,
    depth: u32,
    /// The orders first reached in the previous layer. The bits of a node that is not active are
    /// stale.
    frontier: &'a [u64],
    active: &'a [bool],
    grew: AtomicBool,
}

/// What one worker may write: everything that belongs to a range of sets.
struct Chunk<'a> {
    sets: Range<usize>,
    seen: &'a mut [u64],
    next: &'a mut [u64],
    active: &'a mut [bool],
    entries: &'a mut [u8],
}

impl<'a> Chunk<'a> {
    fn split_off(&mut self, max_sets: usize, layer: &LayerInput) -> Option<Self> {
        let sets = self.sets.start..self.sets.end.min(self.sets.start + max_sets);
        self.sets.start = sets.end;
        let nodes = Some(layer.graph.nodes_of(sets.clone()).len()).filter(|&nodes| nodes > 0)?;
        let rows = if layer.pattern.has_row_per_node() { nodes } else { sets.len() };
        Some(Self {
            seen: self.seen.split_off_mut(..nodes * layer.words)?,
            next: self.next.split_off_mut(..nodes * layer.words)?,
            active: self.active.split_off_mut(..nodes)?,
            entries: self.entries.split_off_mut(..rows * layer.pattern.bytes_per_row())?,
            sets,
        })
    }
}

impl LayerInput<'_> {
    fn advance(&self, mut rest: Chunk, arrivals: &mut [u64]) {
        while let Some(Chunk { sets, seen, next, active, entries }) = rest.split_off(1, self) {
            for (local, node) in self.graph.nodes_of(sets.clone()).enumerate() {
                let own = local * self.words..(local + 1) * self.words;
                active[local] = self.collect_arrivals(node, arrivals) && {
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
                let row = if self.pattern.has_row_per_node() {
                    &mut entries[local * self.pattern.bytes_per_row()..]
                } else {
                    // An entry is the minimum over all regions, so only the first arrival at a set counts.
                    for region in seen.chunks(self.words) {
                        arrivals.iter_mut().zip(region).for_each(|(new, seen)| *new &= !seen);
                    }
                    &mut *entries
                };
                match self.pattern.costs {
                    CostModel::Steps => {
                        self.record_steps(self.graph.sets[sets.start], arrivals, row);
                    }
                    CostModel::Pushes => {
                        for_each_bit(arrivals, |order| row[order] = self.depth as u8);
                    }
                }
                seen[own.clone()].iter_mut().zip(&next[own]).for_each(|(seen, new)| *seen |= new);
            }
        }
    }

    /// Sets `arrivals` to the orders that are one move from the frontier. Returns false, and leaves
    /// it as it was, if no neighbour of the node is active.
    fn collect_arrivals(&self, node: usize, arrivals: &mut [u64]) -> bool {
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
            let source = &self.frontier[edge.source as usize * self.words..][..self.words];
            match &self.graph.reorderings[edge.reordering as usize][..] {
                [] => arrivals.iter_mut().zip(source).for_each(|(word, source)| *word |= source),
                reordering => for_each_bit(source, |order| {
                    let after = reordering[order] as usize;
                    arrivals[after / 64] |= 1 << (after % 64);
                }),
            }
        }
        true
    }

    fn record_steps(&self, set: u32, arrivals: &[u64], entries: &mut [u8]) {
        let cell = |index: usize| self.pattern.size.cell(index);
        let mut distances = [[0_u8; MAX_TILES]; MAX_TILES];
        for (row, home) in distances.iter_mut().zip(set_bits(self.pattern.homes).map(cell)) {
            row.iter_mut()
                .zip(set_bits(set))
                .for_each(|(distance, at)| *distance = home.manhattan_distance(cell(at)) as u8);
        }
        for_each_bit(arrivals, |order| {
            let slots = self.graph.orders[order];
            let manhattan: u32 = (0..MAX_TILES)
                .map(|tile| u32::from(distances[tile][slots[tile] as usize % MAX_TILES]))
                .sum();
            entries[order / 2] |= (((self.depth - manhattan) / 2).min(15) as u8) << (order % 2 * 4);
        });
    }
}

#[inline(always)]
fn for_each_bit(words: &[u64], mut visit: impl FnMut(usize)) {
    for (index, &word) in words.iter().enumerate() {
        for bit in set_bits(word) {
            visit(index * 64 + bit);
        }
    }
}
