//! The paths of a beam, each stored as what it adds to the part that it shares with the one before.
//!
//! They differ only near their ends, so one board can visit them all in a few steps each. A state
//! thus costs the same on any size of board.

use super::walk::{Square, Walk};
use crate::Limit;
use crate::memory::{MemoryPool, TrackedVec};

pub struct Paths<'a> {
    forks: TrackedVec<'a, Fork>,
    tails: TrackedVec<'a, Square>,
}

#[derive(Clone, Copy)]
struct Fork {
    shared: u32,
    start: u32,
    end: u32,
}

impl<'a> Paths<'a> {
    pub fn new(memory: &'a MemoryPool) -> Self {
        Self { forks: TrackedVec::new(memory), tails: TrackedVec::new(memory) }
    }

    pub fn clear(&mut self) {
        self.forks.truncate(0);
        self.tails.truncate(0);
    }

    pub fn len(&self) -> usize {
        self.forks.len()
    }

    /// Adds the walk's path, of which this much is the same as in the last one added.
    #[inline]
    pub fn push(&mut self, walk: &Walk, shared: usize) -> Result<(), Limit> {
        let start = self.tails.len() as u32;
        walk.path()[shared..].iter().try_for_each(|&square| self.tails.push(square))?;
        self.forks.push(Fork { shared: shared as u32, start, end: self.tails.len() as u32 })
    }

    /// Forgets the steps that all the paths share, up to this length. The walk must have them.
    pub fn drop_trunk(&mut self, most: usize) {
        let [first, others @ ..] = &mut self.forks[..] else { return };
        let whole = (first.shared + first.end - first.start).min(most as u32);
        let trunk = others.iter().map(|fork| fork.shared).fold(whole, u32::min).max(first.shared);
        first.start += trunk - first.shared;
        first.shared = trunk;
    }

    /// Takes the walk to a path from the one before it. Returns the length that they share.
    #[inline]
    pub fn visit(&self, index: usize, walk: &mut Walk) -> Result<usize, Limit> {
        let Fork { shared, start, end } = self.forks[index];
        walk.rewind(shared as usize);
        walk.follow(&self.tails[start as usize..end as usize])?;
        Ok(shared as usize)
    }
}
