//! How many cells of other blocks are in the main block's way. The distance to the goal changes only
//! when that block moves, which may take dozens of other moves, and this count guides those.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::problem::Problem;
use crate::limit::Limit;
use crate::space::movegen::Move;
use crate::space::place::PlaceId;
use crate::tracked_vec::TrackedVec;

pub struct Obstruction<'a> {
    problem: &'a Problem<'a>,
    /// For each place of the main block that has been met, the count of every place.
    cache: BTreeMap<PlaceId, TrackedVec<'a, u16>>,
}

impl<'a> Obstruction<'a> {
    pub fn new(problem: &'a Problem<'a>) -> Self {
        Self { problem, cache: BTreeMap::new() }
    }

    /// The occupied cells that the main block's next step enters, after the move has put it there.
    pub fn after(
        &mut self,
        state: &[PlaceId],
        step: Move,
        main_place: PlaceId,
    ) -> Result<u32, Limit> {
        let counts = match self.cache.entry(main_place) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(entry) => entry.insert(count_by_place(self.problem, main_place)?),
        };
        let count = |place: PlaceId| u32::from(counts[place as usize]);
        let before: u32 = state.iter().map(|&place| count(place)).sum();
        Ok(before + count(step.to) - count(state[step.slot as usize]))
    }
}

fn count_by_place<'a>(
    problem: &Problem<'a>,
    main_place: PlaceId,
) -> Result<TrackedVec<'a, u16>, Limit> {
    let layout = problem.layout;
    let mut is_entered = vec![false; layout.bits];
    if let Some(next) = problem.heuristic.step_towards_goal(main_place) {
        layout.covered_bits(next).for_each(|bit| is_entered[bit as usize] = true);
        layout.covered_bits(main_place).for_each(|bit| is_entered[bit as usize] = false);
    }
    let mut counts = TrackedVec::filled(problem.memory, layout.places.len(), 0)?;
    for (place, count) in (0..).zip(counts.iter_mut()) {
        *count = layout.covered_bits(place).filter(|&bit| is_entered[bit as usize]).count() as u16;
    }
    Ok(counts)
}
