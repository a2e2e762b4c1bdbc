//! Route recovery: finds the path back through layers that the search has forgotten.
//!
//! Each layer leaves a Bloom filter, at about a byte for each state. A depth-first search goes back
//! from the end, through the neighbours that the filters accept, in the order in which they are
//! generated. A false positive is a dead end, since only true members of a layer reach a root in
//! the steps that are left. So the path is the same whatever the filters get wrong, and whichever
//! of them there was memory for. Missing filters are rebuilt by searching again.

use std::collections::{BTreeMap, HashMap, HashSet};

use fastbloom::BloomFilter;

use super::frontier::{Frontier, shard_of};
use super::lookahead::Lookahead;
use super::parallel::ParallelBfs;
use crate::answer::Wanted;
use crate::hash_index::HashKey;
use crate::limit::Limit;
use crate::memory::Reservation;
use crate::space::key::Key;

/// The expected false positives among the neighbours of a state. It is well below 1, so that dead
/// ends stay short.
const FALSE_POSITIVES_PER_STATE: f64 = 0.125;

/// The fractions of all memory that the filters may take. A search that runs out of memory starts
/// again with the next one.
pub fn filter_memory_fractions(wanted: Wanted) -> &'static [f64] {
    match wanted {
        Wanted::Count => &[0.0],
        Wanted::CountAndCheapRoute => &[0.2, 0.0],
        Wanted::Route => &[0.4, 0.05, 0.0],
    }
}

pub struct RouteRecovery<'a, 'r, const N: usize> {
    /// The states at depth 0, sorted.
    roots: &'r [Key<N>],
    filters: BTreeMap<u32, LayerFilter<'a>>,
    /// The size of all the filters together.
    bytes: usize,
    max_bytes: usize,
    /// Whether a filter was given up for want of memory, and would need a second search.
    pub has_dropped_filters: bool,
}

impl<'a, 'r, const N: usize> RouteRecovery<'a, 'r, N> {
    pub fn new(roots: &'r [Key<N>], max_bytes: usize) -> Self {
        Self {
            roots,
            filters: BTreeMap::new(),
            bytes: 0,
            max_bytes,
            has_dropped_filters: max_bytes == 0,
        }
    }

    /// Keeps a filter of the frontier's current layer, dropping the oldest if there is no room.
    pub fn record_layer(
        &mut self,
        bfs: &mut ParallelBfs<'a, N>,
        frontier: &Frontier<'a, N>,
    ) -> Result<(), Limit> {
        let needed = filter_bytes(frontier);
        while self.bytes + needed > self.max_bytes {
            self.has_dropped_filters = true;
            let Some((_, oldest)) = self.filters.pop_first() else { return Ok(()) };
            self.bytes -= oldest.memory.bytes();
        }
        self.filters.insert(frontier.depth, LayerFilter::build(bfs, frontier)?);
        self.bytes += needed;
        Ok(())
    }

    /// The states from `end`, which lies at `end_depth`, back to a root.
    pub fn path_back(
        &mut self,
        bfs: &mut ParallelBfs<'a, N>,
        lookahead: &Lookahead,
        end: &Key<N>,
        end_depth: u32,
    ) -> Result<Vec<Key<N>>, Limit> {
        let mut path = std::slice::from_ref(end).to_vec();
        // For each depth, the words of the keys that have proved to be false positives.
        let mut dead_ends: HashMap<u32, HashSet<Vec<u64>>> = HashMap::new();
        while let Some(depth) = end_depth.checked_sub(path.len() as u32) {
            bfs.budget.check()?;
            let last = path.last().expect("the end is a true member, so it is no dead end");
            if depth > 0 && !self.filters.contains_key(&depth) {
                self.rebuild_filters(bfs, lookahead, depth)?;
            }
            let neighbours = bfs.generator().children_of(last);
            let is_dead_end =
                |key: &Key<N>| dead_ends.get(&depth).is_some_and(|keys| keys.contains(&key.0[..]));
            match neighbours.iter().find(|key| self.may_be_at(depth, key) && !is_dead_end(key)) {
                Some(neighbour) => path.push(*neighbour),
                None => {
                    dead_ends.entry(depth + 1).or_default().insert(last.0.to_vec());
                    path.truncate(path.len() - 1);
                }
            }
        }
        Ok(path)
    }

    fn may_be_at(&self, depth: u32, key: &Key<N>) -> bool {
        match depth {
            0 => self.roots.binary_search(key).is_ok(),
            _ => self.filters[&depth].may_contain(key.hash64()),
        }
    }

    /// Searches again as far as this depth, and keeps as many of the last filters as fit.
    fn rebuild_filters(
        &mut self,
        bfs: &mut ParallelBfs<'a, N>,
        lookahead: &Lookahead,
        depth: u32,
    ) -> Result<(), Limit> {
        (self.filters, self.bytes) = Default::default();
        let mut frontier = bfs.start(self.roots)?;
        while frontier.depth < depth {
            lookahead.prune(&mut frontier, bfs.resources)?;
            self.record_layer(bfs, &frontier)?;
            bfs.advance(&mut frontier)?;
        }
        // The last filter is needed even if it exceeds `max_bytes`, so free what the search no
        // longer needs to make room for it.
        bfs.release_bins();
        frontier.previous.shards.clear();
        self.filters.insert(depth, LayerFilter::build(bfs, &frontier)?);
        self.bytes += filter_bytes(&frontier);
        Ok(())
    }
}

/// A Bloom filter for each shard of one layer.
struct LayerFilter<'a> {
    shards: Vec<BloomFilter>,
    memory: Reservation<'a>,
}

impl<'a> LayerFilter<'a> {
    fn build<const N: usize>(
        bfs: &mut ParallelBfs<'a, N>,
        frontier: &Frontier<'a, N>,
    ) -> Result<Self, Limit> {
        let memory = bfs.resources.memory.reserve(filter_bytes(frontier))?;
        let shards = bfs.filter_map_shards(frontier.current.shards.len(), |_, shard| {
            let keys = &frontier.current.shards[shard];
            let builder = BloomFilter::with_false_pos(false_positive_rate(frontier)).seed(&0);
            let mut filter = builder.expected_items(keys.len().max(1));
            for key in keys.iter() {
                filter.insert_hash(filter_hash(key.hash64()));
            }
            Ok(Some((shard, filter)))
        })?;
        Ok(Self::from_numbered_shards(shards, memory))
    }

    fn from_numbered_shards(
        mut shards: Vec<(usize, BloomFilter)>,
        memory: Reservation<'a>,
    ) -> Self {
        shards.sort_unstable_by_key(|&(shard, _)| shard);
        Self { shards: shards.into_iter().map(|(_, filter)| filter).collect(), memory }
    }

    fn may_contain(&self, hash: u64) -> bool {
        self.shards[shard_of(hash, self.shards.len())].contains_hash(filter_hash(hash))
    }
}

fn false_positive_rate<const N: usize>(frontier: &Frontier<N>) -> f64 {
    FALSE_POSITIVES_PER_STATE / frontier.branching.max(4.0)
}

fn filter_bytes<const N: usize>(frontier: &Frontier<N>) -> usize {
    let bits =
        fastbloom::optimal_size(frontier.current.len().max(1), false_positive_rate(frontier));
    bits / 8 + frontier.current.shards.len() * 2 * size_of::<BloomFilter>()
}

/// The keys of a shard share the top bits of their hash, which are the bits that a filter depends
/// on most, so those are rotated away.
#[inline]
fn filter_hash(hash: u64) -> u64 {
    hash.rotate_left(16)
}
