//! Finds the way back through layers that are gone.
//!
//! Each layer leaves a Bloom filter, at about a byte a state. Walking back, the first neighbour
//! that the filter admits is tried first. A false positive is a dead end, since only true members
//! lead to the seeds in time. So the path found is the same whatever the filters say wrongly, and
//! whichever of them memory had room for.

use std::collections::{BTreeMap, HashSet};

use fastbloom::BloomFilter;

use super::frontier::{Wave, shard_of};
use super::parallel::Crew;
use crate::Limit;
use crate::memory::Reservation;
use crate::space::key::Key;

/// False positives for each state tried. Well below 1, so that dead ends stay short.
const FALSE_LEADS: f64 = 0.125;

/// The part of all memory that filters may take, first hoping for much and then making do.
pub const ALLOWANCES: [f64; 3] = [0.4, 0.05, 0.0];

struct Filter<'a> {
    shards: Vec<BloomFilter>,
    memory: Reservation<'a>,
}

pub struct Trail<'a, 's, const N: usize> {
    /// Sorted.
    seeds: &'s [Key<N>],
    filters: BTreeMap<u32, Filter<'a>>,
    /// The bytes of all the filters.
    held: usize,
    allowance: usize,
}

impl<'a, 's, const N: usize> Trail<'a, 's, N> {
    pub fn new(seeds: &'s [Key<N>], allowance: usize) -> Self {
        Self { seeds, filters: BTreeMap::new(), held: 0, allowance }
    }

    /// Leaves a filter of the wave's current layer, in place of the oldest if there is no room.
    pub fn mark(&mut self, crew: &mut Crew<'a, N>, wave: &Wave<'a, N>) -> Result<(), Limit> {
        let needed = filter_bytes(wave);
        while self.held + needed > self.allowance {
            let Some((_, oldest)) = self.filters.pop_first() else { return Ok(()) };
            self.held -= oldest.memory.bytes();
        }
        self.filters.insert(wave.depth, filter(crew, wave)?);
        self.held += needed;
        Ok(())
    }

    /// The states from `end`, which lies at this depth, back to a seed.
    pub fn walk_back(
        &mut self,
        crew: &mut Crew<'a, N>,
        end: Key<N>,
        depth: u32,
    ) -> Result<Vec<Key<N>>, Limit> {
        let mut path = vec![end];
        let mut dead_ends = HashSet::new();
        while let Some(wanted) = depth.checked_sub(path.len() as u32) {
            crew.budget().check()?;
            let here = *path.last().expect("the end is a true member, so it is no dead end");
            if wanted > 0 && !self.filters.contains_key(&wanted) {
                self.retrace(crew, wanted)?;
            }
            let leads = crew.expander().children_of(&here);
            let promising =
                |key: &Key<N>| self.admits(wanted, key) && !dead_ends.contains(&(wanted, *key));
            match leads.into_iter().find(promising) {
                Some(lead) => path.push(lead),
                None => {
                    dead_ends.insert((wanted + 1, here));
                    path.pop();
                }
            }
        }
        Ok(path)
    }

    fn admits(&self, depth: u32, key: &Key<N>) -> bool {
        if depth == 0 {
            return self.seeds.binary_search(key).is_ok();
        }
        let shards = &self.filters[&depth].shards;
        shards[shard_of(key.mix(), shards.len())].contains_hash(filter_hash(key))
    }

    /// Searches again as far as this depth, keeping the last filters that fit.
    fn retrace(&mut self, crew: &mut Crew<'a, N>, depth: u32) -> Result<(), Limit> {
        (self.filters, self.held) = Default::default();
        let mut wave = crew.start(self.seeds)?;
        while wave.depth < depth {
            self.mark(crew, &wave)?;
            crew.advance(&mut wave)?;
        }
        // This one is needed whatever the allowance, and takes the place of the search's scratch.
        crew.rest();
        wave.previous.shards.clear();
        self.filters.insert(depth, filter(crew, &wave)?);
        self.held += filter_bytes(&wave);
        Ok(())
    }
}

fn false_positive_rate<const N: usize>(wave: &Wave<N>) -> f64 {
    FALSE_LEADS / wave.branching.max(4.0)
}

fn filter_bytes<const N: usize>(wave: &Wave<N>) -> usize {
    let bits = fastbloom::optimal_size(wave.current.len().max(1), false_positive_rate(wave));
    bits / 8 + wave.current.shards.len() * 2 * size_of::<BloomFilter>()
}

/// The keys of a shard share the top of their mix, which is the part that a filter leans on.
fn filter_hash<const N: usize>(key: &Key<N>) -> u64 {
    key.mix().rotate_left(16)
}

fn filter<'a, const N: usize>(
    crew: &mut Crew<'a, N>,
    wave: &Wave<'a, N>,
) -> Result<Filter<'a>, Limit> {
    let memory = crew.resources().memory.reserve(filter_bytes(wave))?;
    let mut shards = crew.survey(wave.current.shards.len(), |_, shard| {
        let keys = &wave.current.shards[shard];
        let builder = BloomFilter::with_false_pos(false_positive_rate(wave)).seed(&0);
        let mut filter = builder.expected_items(keys.len().max(1));
        for key in keys.iter() {
            filter.insert_hash(filter_hash(key));
        }
        Ok(Some((shard, filter)))
    })?;
    shards.sort_unstable_by_key(|&(shard, _)| shard);
    Ok(Filter { shards: shards.into_iter().map(|(_, filter)| filter).collect(), memory })
}
