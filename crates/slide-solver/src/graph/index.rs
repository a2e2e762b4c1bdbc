//! Numbers states in the order in which they are added.

use super::edges::Vertex;
use crate::Limit;
use crate::memory::{MemoryPool, TrackedVec};
use crate::space::key::{Key, Packing, with_key_words};
use crate::space::layout::PlaceId;

const FREE: Vertex = Vertex::MAX;

pub struct Index<'a, const N: usize> {
    keys: TrackedVec<'a, Key<N>>,
    /// At most half full.
    slots: TrackedVec<'a, Vertex>,
}

impl<'a, const N: usize> Index<'a, N> {
    pub fn new(memory: &'a MemoryPool, expected: usize) -> Result<Self, Limit> {
        let mut index = Self { keys: TrackedVec::new(memory), slots: TrackedVec::new(memory) };
        index.keys.reserve_total(expected)?;
        index.rebuild(2 * expected + 16).map(|()| index)
    }

    pub fn keys(&self) -> &[Key<N>] {
        &self.keys
    }

    #[inline]
    pub fn find(&self, key: &Key<N>) -> Option<Vertex> {
        Some(self.slots[self.slot_for(key)]).filter(|&vertex| vertex != FREE)
    }

    /// The key's number, which is the next one if it is new.
    #[inline]
    pub fn add(&mut self, key: &Key<N>) -> Result<Vertex, Limit> {
        let slot = self.slot_for(key);
        if self.slots[slot] != FREE {
            return Ok(self.slots[slot]);
        }
        let vertex = self.keys.len() as Vertex;
        self.keys.push(*key)?;
        self.slots[slot] = vertex;
        if 2 * self.keys.len() > self.slots.len() {
            self.rebuild(3 * self.slots.len())?;
        }
        Ok(vertex)
    }

    fn rebuild(&mut self, slots: usize) -> Result<(), Limit> {
        Vertex::try_from(slots).map_err(|_| Limit::Memory)?;
        self.slots.refill(slots, FREE)?;
        for (vertex, key) in (0..).zip(self.keys.iter()) {
            let slot = self.probe(key, |_| false);
            self.slots[slot] = vertex;
        }
        Ok(())
    }

    #[inline(always)]
    fn slot_for(&self, key: &Key<N>) -> usize {
        self.probe(key, |vertex| self.keys[vertex as usize] == *key)
    }

    #[inline(always)]
    fn probe(&self, key: &Key<N>, is_it: impl Fn(Vertex) -> bool) -> usize {
        let mut slot = (((key.mix() >> 32) * self.slots.len() as u64) >> 32) as usize;
        while self.slots[slot] != FREE && !is_it(self.slots[slot]) {
            slot = if slot + 1 == self.slots.len() { 0 } else { slot + 1 };
        }
        slot
    }
}

/// An index of any width of key, for states given as sorted places.
pub trait States: Sync {
    fn unpack(&self, packing: &Packing, vertex: Vertex, places: &mut Vec<PlaceId>);
    fn vertex_of(&self, packing: &Packing, places: &[PlaceId]) -> Option<Vertex>;
    fn number(&mut self, packing: &Packing, places: &[PlaceId]) -> Result<Vertex, Limit>;
}

pub fn no_states<'a>(
    packing: &Packing,
    memory: &'a MemoryPool,
) -> Result<Box<dyn States + 'a>, Limit> {
    with_key_words!(packing.words(), N => Ok(Box::new(Index::<N>::new(memory, 0)?)))
}

impl<const N: usize> States for Index<'_, N> {
    fn unpack(&self, packing: &Packing, vertex: Vertex, places: &mut Vec<PlaceId>) {
        places.clear();
        places.extend(packing.unpack(&self.keys[vertex as usize]));
    }

    fn vertex_of(&self, packing: &Packing, places: &[PlaceId]) -> Option<Vertex> {
        self.find(&packing.pack(places))
    }

    fn number(&mut self, packing: &Packing, places: &[PlaceId]) -> Result<Vertex, Limit> {
        self.add(&packing.pack(places))
    }
}
