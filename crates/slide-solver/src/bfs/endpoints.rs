//! Where a search starts and ends. It is bidirectional if every goal places every block, and otherwise
//! it runs from the start alone.

use std::collections::BTreeSet;

use super::parallel::ParallelBfs;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::Reservation;
use crate::space::goal_test::GoalTest;
use crate::space::goals::PlacedGoal;
use crate::space::key::Key;
use crate::space::layout::Layout;
use crate::space::place::PlaceId;

pub struct Endpoints<'a, const N: usize> {
    /// The roots of the forward search, and then those of the backward search if there is one. Each
    /// list is canonical and sorted.
    pub roots: Vec<Vec<Key<N>>>,
    /// A bidirectional search has none.
    tests: Vec<GoalTest<'a, N>>,
    layout: &'a Layout<'a>,
    budget: &'a Budget,
    _memory: Reservation<'a>,
}

impl<'a, const N: usize> Endpoints<'a, N> {
    pub fn new(
        layout: &'a Layout<'a>,
        goals: &'a [PlacedGoal],
        bfs: &mut ParallelBfs<'a, N>,
    ) -> Result<Self, Limit> {
        let memory = bfs.resources.memory.reserve(goals.len() * GoalTest::<N>::BYTES)?;
        let (mut roots, mut tests) =
            (vec![canonical_keys(bfs, layout, &[&layout.start])], Vec::new());
        if goals.iter().all(|goal| goal.required.len() == layout.start.len()) {
            let states: Vec<&[PlaceId]> = goals.iter().map(|goal| &goal.required[..]).collect();
            roots.push(canonical_keys(bfs, layout, &states));
        } else {
            tests.extend(goals.iter().map(|goal| GoalTest::new(layout, goal)));
        }
        Ok(Self { roots, tests, layout, budget: bfs.budget, _memory: memory })
    }

    /// The smallest is chosen, so that the route does not depend on timing.
    pub fn smallest_goal<'k>(&self, keys: &'k [Key<N>]) -> Result<Option<&'k Key<N>>, Limit> {
        let mut smallest = None;
        for chunk in self.tests.chunks(16) {
            self.budget.check()?;
            let matches = chunk.iter().filter_map(|test| test.min_match(self.layout, keys));
            smallest = matches.chain(smallest).min();
        }
        Ok(smallest)
    }
}

/// The canonical keys of the states, sorted and without duplicates.
fn canonical_keys<const N: usize>(
    bfs: &mut ParallelBfs<N>,
    layout: &Layout,
    states: &[&[PlaceId]],
) -> Vec<Key<N>> {
    // Sorting the words on the heap keeps wide keys off the stack.
    let mut sorted = BTreeSet::new();
    for state in states {
        let mut key = layout.packing.pack(state);
        bfs.generator().canonicalize(&mut key);
        sorted.insert(key.0.to_vec());
    }
    let mut keys = vec![Key::NONE; sorted.len()];
    for (key, words) in keys.iter_mut().zip(sorted) {
        key.0.copy_from_slice(&words);
    }
    keys
}
