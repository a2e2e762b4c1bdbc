//! Hides the width of the keys, so that the graph algorithms are compiled only once.

use super::adjacency::Vertex;
use crate::hash_index::HashIndex;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::space::key::{Key, with_key_words};
use crate::space::packing::Packing;
use crate::space::place::PlaceId;

/// A [`HashIndex`] of states, which are given as sorted lists of places.
pub trait StateIndex: Sync {
    fn unpack(&self, packing: &Packing, vertex: Vertex, places: &mut Vec<PlaceId>);
    fn vertex_of(&self, packing: &Packing, places: &[PlaceId]) -> Option<Vertex>;
    /// Returns the state's number, which is the next unused one if the state is new.
    fn insert_state(&mut self, packing: &Packing, places: &[PlaceId]) -> Result<Vertex, Limit>;
}

pub fn new_state_index<'a>(
    packing: &Packing,
    memory: &'a MemoryPool,
) -> Result<Box<dyn StateIndex + 'a>, Limit> {
    with_key_words!(packing.words(), N => Ok(Box::new(HashIndex::<Key<N>>::new(memory, 0)?)))
}

impl<const N: usize> StateIndex for HashIndex<'_, Key<N>> {
    fn unpack(&self, packing: &Packing, vertex: Vertex, places: &mut Vec<PlaceId>) {
        places.clear();
        places.extend(packing.unpack(&self.keys()[vertex as usize]));
    }

    fn vertex_of(&self, packing: &Packing, places: &[PlaceId]) -> Option<Vertex> {
        self.find(&packing.pack(places))
    }

    fn insert_state(&mut self, packing: &Packing, places: &[PlaceId]) -> Result<Vertex, Limit> {
        self.insert(&packing.pack(places))
    }
}
