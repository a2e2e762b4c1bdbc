//! Hides the width of the keys, so that the graph algorithms are compiled only once.

use super::adjacency::Vertex;
use crate::budget::Budget;
use crate::hash_index::HashIndex;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::space::goal_test::GoalTest;
use crate::space::goals::PlacedGoal;
use crate::space::key::{Key, with_key_words};
use crate::space::layout::Layout;
use crate::space::packing::Packing;
use crate::space::place::PlaceId;

/// A [`HashIndex`] of states, which are given as sorted lists of places.
pub trait StateIndex: Send + Sync {
    fn unpack(&self, packing: &Packing, vertex: Vertex, places: &mut Vec<PlaceId>);
    fn vertex_of(&self, packing: &Packing, places: &[PlaceId]) -> Option<Vertex>;
    /// Sets the flag of each state that meets the goal.
    fn mark_solved(
        &self,
        layout: &Layout,
        goal: &PlacedGoal,
        is_solved: &mut [bool],
        budget: &Budget,
    ) -> Result<(), Limit>;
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

    fn mark_solved(
        &self,
        layout: &Layout,
        goal: &PlacedGoal,
        is_solved: &mut [bool],
        budget: &Budget,
    ) -> Result<(), Limit> {
        const STATES_PER_CHECK: usize = 4096;
        let test = GoalTest::<N>::new(layout, goal);
        for (keys, flags) in
            self.keys().chunks(STATES_PER_CHECK).zip(is_solved.chunks_mut(STATES_PER_CHECK))
        {
            budget.check()?;
            test.matches(layout, keys).for_each(|(index, _)| flags[index] = true);
        }
        Ok(())
    }

    fn insert_state(&mut self, packing: &Packing, places: &[PlaceId]) -> Result<Vertex, Limit> {
        self.insert(&packing.pack(places))
    }
}
