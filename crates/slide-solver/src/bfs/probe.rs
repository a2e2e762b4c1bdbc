//! A beam search from the frontier, which keeps the states that a pattern database puts nearest to the target.
//!
//! If it reaches a goal, that gives an upper bound. It also gives a lower bound, since a shorter route
//! must pass through some state that the beam had no room for.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::endpoints::Endpoints;
use super::frontier::Visit;
use super::parallel::ParallelBfs;
use super::pdb::PatternBound;
use crate::answer::Bounds;
use crate::bits::mix_bits;
use crate::hash_index::{HashIndex, HashKey};
use crate::limit::Limit;
use crate::lock::{into_inner, lock};
use crate::space::key::Key;

/// A route that is further off than this would prune little.
const MAX_MOVES: u32 = 80;

/// Visits every state of a layer.
pub type Scan<'s, const N: usize> = &'s dyn Fn(Visit<N>) -> Result<(), Limit>;

/// A state, after its distance in the database and its hash. The best sorts first.
type Ranked<const N: usize> = (u32, u64, Key<N>);

pub struct Probe<'p, const N: usize> {
    pub bound: &'p PatternBound,
    pub ends: &'p Endpoints<'p, N>,
    pub width: usize,
    /// The length of a route that is known already.
    pub shorter_than: Option<u32>,
}

impl<const N: usize> Probe<'_, N> {
    /// It starts from a layer at this depth, which has no goal.
    pub fn run(
        &self,
        depth: u32,
        scan: Scan<N>,
        bfs: &mut ParallelBfs<N>,
    ) -> Result<Bounds, Limit> {
        let resources = bfs.resources;
        let _memory = resources.memory.reserve(4 * self.width * size_of::<Ranked<N>>())?;
        let end = self.shorter_than.unwrap_or(u32::MAX).min(depth + MAX_MOVES);
        let (mut expanded, mut lower) = (HashIndex::new(&resources.memory, 0)?, end);
        let mut best = self.best_of(scan, end - depth, &expanded)?;
        for depth in depth..end - 1 {
            if let Some(&(distance, ..)) = best.get(self.width) {
                lower = lower.min(depth + distance);
            }
            let beam = Vec::from_iter(best.iter().take(self.width).map(|&(.., key)| key));
            beam.iter().try_for_each(|key| expanded.insert(key).map(drop))?;
            let mut frontier = bfs.start(&beam)?;
            bfs.advance(&mut frontier)?;
            for shard in &frontier.current.shards {
                if self.ends.smallest_goal(shard)?.is_some() {
                    return Ok(Bounds { lower: lower.min(depth + 1), upper: Some(depth + 1) });
                }
            }
            let scan = |visit: Visit<N>| frontier.current.scan(resources, visit);
            best = self.best_of(&scan, end - depth - 1, &expanded)?;
        }
        Ok(Bounds { lower, upper: None })
    }

    /// The best states that are nearer than `too_far`. If there are more than the beam has room for, the
    /// first of the others comes last.
    fn best_of(
        &self,
        scan: Scan<N>,
        too_far: u32,
        expanded: &HashIndex<Key<N>>,
    ) -> Result<Vec<Ranked<N>>, Limit> {
        let (best, too_far) = (Mutex::new(Vec::new()), AtomicU32::new(too_far));
        let trim = |best: &mut Vec<Ranked<N>>| {
            let (_, &mut (distance, ..), _) = best.select_nth_unstable(self.width);
            best.truncate(self.width + 1);
            too_far.store(distance + 1, Relaxed);
        };
        scan(&|keys| {
            let mut near = Vec::new();
            self.bound.for_each(keys, |key, distance| {
                if distance < too_far.load(Relaxed) && expanded.find(key).is_none() {
                    // Keys that were chosen for their own small hashes would crowd every hash table.
                    near.push((distance, mix_bits(key.hash64()), *key));
                }
            });
            let mut best = lock(&best);
            best.append(&mut near);
            if best.len() > 2 * self.width {
                trim(&mut best);
            }
            Ok(())
        })?;
        let mut best = into_inner(best);
        if best.len() > self.width {
            trim(&mut best);
        }
        Ok(best)
    }
}
