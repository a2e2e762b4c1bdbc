//! Builds a pattern database, by a frontier search of the abstraction from all of its solved states.
//!
//! Those are a large part of the whole, and in few of them can a wanted block move. So they are never
//! stored: the search starts from the states that are one move away.

use super::hasher::{Hasher, Words};
use super::table::{BATCH, DistanceHashes, MAX_DISTANCE};
use crate::bfs::parallel::ParallelBfs;
use crate::bits::mix_bits;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;
use crate::space::abstraction::{Abstraction, Signature};
use crate::space::configurations;
use crate::space::goal_test::GoalTest;
use crate::space::key::Key;
use crate::tracked_vec::TrackedVec;

/// Listing the solved states may put this many blocks down for each state that the table has room for.
const TRIES_PER_STATE: u64 = 4;

pub struct Database {
    pub signature: Signature,
    /// Places have the numbers that go with the signature.
    pub words: Words,
    pub distances: DistanceHashes,
}

/// If the table or the memory fills up, the database has only the states that are nearest to the target.
/// It fails with [`Limit::Work`] if the solved states alone are too many.
pub fn build<const N: usize>(
    abstraction: &Abstraction,
    mut distances: DistanceHashes,
    resources: &Resources,
    budget: &Budget,
) -> Result<Database, Limit> {
    let (space, (signature, numbers)) = (abstraction.space(), abstraction.signature());
    let word = |place: u32| mix_bits(mix_bits(numbers[place as usize].into()));
    let mut words: Words = vec![vec![0; numbers.len()]; 1 + space.symmetries.len()];
    for (place, &number) in (0..).zip(&numbers) {
        let images = space.symmetries.iter().map(|symmetry| symmetry.places[place as usize]);
        for (words, image) in words.iter_mut().zip([place].into_iter().chain(images)) {
            words[number as usize] = word(image);
        }
    }
    let hasher = Hasher::new(space.layout, &words, |place| numbers[place as usize]);

    let mut bfs = ParallelBfs::<N>::new(space, resources, budget)?;
    let roots =
        next_to_goals(abstraction, &hasher, &mut bfs, TRIES_PER_STATE * distances.capacity())?;
    let mut frontier = bfs.start(&roots)?;
    drop(roots);
    distances.radius = 1;
    while distances.radius < MAX_DISTANCE && !frontier.is_empty() {
        frontier.current.scan(resources, &|keys| {
            let mut hashes = Vec::with_capacity(BATCH);
            for batch in keys.chunks(BATCH) {
                hasher.hash_all(batch, &mut hashes);
                distances.insert_all(&hashes);
            }
            Ok(())
        })?;
        distances.radius += 1;
        if frontier.states >= distances.capacity() {
            break;
        }
        match bfs.advance(&mut frontier) {
            Err(Limit::Memory) => break,
            outcome => outcome?,
        }
        if frontier.depth == 1 {
            frontier.current.retain(resources, &|keys| are_unsolved(abstraction, keys))?;
        }
    }
    // What the search did not reach cannot be solved at all.
    if frontier.is_empty() {
        distances.radius = MAX_DISTANCE;
    }
    Ok(Database { signature, words, distances })
}

/// The states that are one move from the target. They are canonical and distinct.
fn next_to_goals<'a, const N: usize>(
    abstraction: &Abstraction,
    hasher: &Hasher,
    bfs: &mut ParallelBfs<'a, N>,
    max_tries: u64,
) -> Result<TrackedVec<'a, Key<N>>, Limit> {
    let (layout, memory, budget) = (&abstraction.layout, &*bfs.resources.memory, bfs.budget);
    let (mut found, mut children) = (TrackedVec::new(memory), Vec::new());
    let mut expand = |solved: &mut Vec<Key<N>>| {
        children.clear();
        bfs.generator().expand(solved, &mut children, usize::MAX);
        solved.clear();
        let marked = children.iter().zip(are_unsolved(abstraction, &children));
        marked.filter(|&(_, is_unsolved)| is_unsolved).try_for_each(|(key, _)| found.push(*key))
    };
    let (mut solved, mut sorted) = (Vec::new(), Vec::new());
    for goal in &abstraction.goals {
        let max_tries = max_tries / abstraction.goals.len() as u64;
        configurations::for_each(
            layout,
            &goal.required,
            max_tries,
            memory,
            budget,
            &mut |state| {
                state.clone_into(&mut sorted);
                sorted.sort_unstable();
                let key = layout.packing.pack(&sorted);
                // The goals are symmetric, so all the images of a solved state come up, and one is enough.
                if hasher.is_first_image(&key) && goal.is_met(&sorted) {
                    solved.push(key);
                }
                if solved.len() == BATCH { expand(&mut solved) } else { Ok(()) }
            },
        )?;
    }
    expand(&mut solved)?;
    found.sort_unstable();
    found.dedup();
    Ok(found)
}

fn are_unsolved<const N: usize>(abstraction: &Abstraction, keys: &[Key<N>]) -> Vec<bool> {
    let mut marks = vec![true; keys.len()];
    for goal in &abstraction.goals {
        let test = GoalTest::new(&abstraction.layout, goal);
        test.matches(&abstraction.layout, keys).for_each(|(index, _)| marks[index] = false);
    }
    marks
}
