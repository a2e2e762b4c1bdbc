//! Every state that the search has met, with its shortest known route. The states are split by hash
//! into shards, so that one thread can work on a shard without locks.

use crate::hash_index::{HashIndex, HashKey};
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::space::key::Key;
use crate::tracked_vec::TrackedVec;

pub const SHARDS: usize = 64;

/// A state's number within its shard, times [`SHARDS`], plus the number of the shard.
pub type NodeId = u32;

/// The index uses the top of the hash, so this takes bits from further down.
#[inline(always)]
pub fn shard_of<const N: usize>(key: &Key<N>) -> usize {
    (key.hash64() >> 20) as usize % SHARDS
}

/// How a state was reached. The start is its own parent.
#[derive(Clone, Copy)]
pub struct Link {
    pub parent: NodeId,
    pub depth: u32,
}

pub struct Shard<'a, const N: usize> {
    number: NodeId,
    index: HashIndex<'a, Key<N>>,
    links: TrackedVec<'a, Link>,
}

impl<const N: usize> Shard<'_, N> {
    /// Loads what visiting these states will need into the processor's cache. Unlike the visits,
    /// these loads do not depend on each other, so their waits for memory overlap.
    pub fn prefetch(&self, keys: &[Key<N>]) {
        let touch = |key| {
            let index = self.index.first_candidate(key).min(self.links.len() - 1);
            self.index.keys()[index].0[0] ^ u64::from(self.links[index].depth)
        };
        if !self.links.is_empty() {
            std::hint::black_box(keys.iter().map(|key| self.index.first_candidate(key)).max());
            std::hint::black_box(keys.iter().map(touch).max());
        }
    }

    /// Returns the state's node, if the state is new or this route to it is shorter.
    #[inline]
    pub fn visit(&mut self, key: &Key<N>, link: Link) -> Result<Option<NodeId>, Limit> {
        let index = self.index.insert(key)?;
        match self.links.get_mut(index as usize) {
            Some(known) if known.depth <= link.depth => return Ok(None),
            Some(known) => *known = link,
            None => self.links.push(link)?,
        }
        Ok(Some(index.checked_mul(SHARDS as NodeId).ok_or(Limit::Memory)? + self.number))
    }
}

pub struct Visited<'a, const N: usize> {
    pub shards: Vec<Shard<'a, N>>,
}

impl<'a, const N: usize> Visited<'a, N> {
    pub fn new(memory: &'a MemoryPool) -> Result<Self, Limit> {
        let shard = |number| {
            let index = HashIndex::new(memory, 0)?.with_growth_factor(2);
            Ok(Shard { number, index, links: TrackedVec::new(memory) })
        };
        Ok(Self { shards: (0..SHARDS as NodeId).map(shard).collect::<Result<_, Limit>>()? })
    }

    pub fn len(&self) -> u64 {
        self.shards.iter().map(|shard| shard.links.len() as u64).sum()
    }

    #[inline]
    pub fn key(&self, node: NodeId) -> &Key<N> {
        &self.shards[node as usize % SHARDS].index.keys()[node as usize / SHARDS]
    }

    #[inline]
    pub fn link(&self, node: NodeId) -> Link {
        self.shards[node as usize % SHARDS].links[node as usize / SHARDS]
    }

    /// The states from the start to this one.
    pub fn path_to(&self, end: NodeId) -> Vec<Key<N>> {
        let mut path = Vec::new();
        for node in std::iter::successors(Some(end), |&it| {
            Some(self.link(it).parent).filter(|&parent| parent != it)
        }) {
            Key::append(&mut path, &self.key(node).0);
        }
        path.reverse();
        path
    }
}
