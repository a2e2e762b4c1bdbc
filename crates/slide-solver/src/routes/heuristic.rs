//! How far the wanted blocks are from their places, if nothing but walls were in their way.

use std::collections::VecDeque;
use std::ops::Range;

use slide_model::Cell;

use crate::memory::{MemoryPool, TrackedVec};
use crate::space::goals::PlacedGoal;
use crate::space::key::Key;
use crate::space::layout::{Layout, NOWHERE, PlaceId};
use crate::{Budget, Limit};

/// A floating target has a goal for each offset. Some of them, evenly spread, are guide enough.
const MOST_GOALS: usize = 4;
/// Further than any block can be.
const UNREACHED: u16 = u16::MAX;

/// Keeps enough of a quotient for a block's step to show.
const CROWD_SCALE: u32 = 256;

/// States that have made the same progress. Nearer niches sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Niche {
    distance: u32,
    /// Where the largest wanted block is.
    leader: PlaceId,
}

pub struct Guide<'a> {
    layout: &'a Layout<'a>,
    aims: Vec<GoalDistance<'a>>,
    /// The slot of the largest wanted block.
    leader: Option<usize>,
    /// By place.
    bulks: TrackedVec<'a, Bulk>,
    state: Vec<PlaceId>,
    nearest: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Bulk {
    doubled_centre: Cell,
    area: u32,
}

/// A goal, as a distance.
struct GoalDistance<'a> {
    demands: Vec<Demand>,
    /// For each place, the steps to the nearest one that the goal wants taken.
    steps: TrackedVec<'a, u16>,
    forbidden: &'a [PlaceId],
}

/// So many of the blocks in these slots are wanted somewhere.
struct Demand {
    slots: Range<usize>,
    count: usize,
}

impl<'a> Guide<'a> {
    pub fn new(
        layout: &'a Layout<'a>,
        goals: &'a [PlacedGoal],
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let chosen = goals.iter().step_by(goals.len().div_ceil(MOST_GOALS));
        let aims = chosen.map(|goal| GoalDistance::new(layout, goal, memory, budget));
        let aims = aims.collect::<Result<Vec<_>, _>>()?;
        let area = |&slot: &usize| layout.class_at(layout.start[slot]).shape.cells().len();
        let leader = aims[0].demands.iter().map(|demand| demand.slots.start).max_by_key(area);
        let mut bulks = TrackedVec::new(memory);
        for place in 0..layout.places.len() as PlaceId {
            let (shape, corner) = (&layout.class_at(place).shape, layout.corner(place));
            let doubled_centre =
                corner + corner + Cell::new(shape.size().rows, shape.size().columns);
            bulks.push(Bulk { doubled_centre, area: shape.cells().len() as u32 })?;
        }
        Ok(Self { layout, aims, leader, bulks, state: Vec::new(), nearest: Vec::new() })
    }

    /// What it takes to judge one state.
    pub fn work(&self) -> u64 {
        ((2 + self.aims.len()) * self.layout.start.len()) as u64
    }

    /// The state's niche, and how crowded it is where the leader should go next.
    pub fn judge<const N: usize>(&mut self, key: &Key<N>) -> (Niche, u32) {
        self.state.clear();
        self.state.extend(self.layout.packing.unpack(key));
        let each = self.aims.iter().map(|aim| (aim.distance(&self.state, &mut self.nearest), aim));
        let (distance, aim) = each.min_by_key(|&(distance, _)| distance).expect("there is a goal");
        let leader = self.leader.map_or(NOWHERE, |slot| self.state[slot]);
        (Niche { distance, leader }, self.crowding(aim, leader))
    }

    /// Each block counts by its area, and more the nearer it is to the leader's next place.
    fn crowding(&self, aim: &GoalDistance, leader: PlaceId) -> u32 {
        let Some(place) = self.layout.places.get(leader as usize) else { return 0 };
        let steps = |place: PlaceId| aim.steps.get(place as usize).unwrap_or(&UNREACHED);
        let Some(ahead) = place.next.into_iter().find(|&next| steps(next) < steps(leader)) else {
            return 0;
        };
        let ahead = self.bulks[ahead as usize];
        let weigh = |&place: &PlaceId| {
            let Bulk { doubled_centre, area } = self.bulks[place as usize];
            area * CROWD_SCALE / (2 + doubled_centre.manhattan_distance(ahead.doubled_centre))
        };
        self.state.iter().map(weigh).sum()
    }
}

impl<'a> GoalDistance<'a> {
    fn new(
        layout: &Layout,
        goal: &'a PlacedGoal,
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let required = goal.required.chunk_by(|&a, &b| layout.group_of(a).places.contains(&b));
        let quotas = goal.quotas.iter().map(|(places, count)| (&places[..], *count));
        let mut steps = TrackedVec::filled(memory, layout.places.len(), UNREACHED)?;
        let mut demands = Vec::new();
        for (places, count) in required.map(|places| (places, places.len())).chain(quotas) {
            budget.check()?;
            let [first, last] = [0, places.len() - 1].map(|end| layout.group_of(places[end]));
            demands.push(Demand { slots: first.slots.start..last.slots.end, count });
            places.iter().for_each(|&place| steps[place as usize] = 0);
            let mut queue: VecDeque<PlaceId> = places.iter().copied().collect();
            while let Some(place) = queue.pop_front() {
                let further = steps[place as usize] + 1;
                for next in layout.places[place as usize].next {
                    if next != NOWHERE && further < steps[next as usize] {
                        steps[next as usize] = further;
                        queue.push_back(next);
                    }
                }
            }
        }
        Ok(Self { demands, steps, forbidden: &goal.forbidden })
    }

    fn distance(&self, state: &[PlaceId], nearest: &mut Vec<u32>) -> u32 {
        let in_the_way = state.iter().filter(|place| self.forbidden.binary_search(place).is_ok());
        let mut distance = in_the_way.count() as u32;
        for Demand { slots, count } in &self.demands {
            nearest.clear();
            nearest.extend(
                state[slots.clone()].iter().map(|&place| u32::from(self.steps[place as usize])),
            );
            if *count < nearest.len() {
                nearest.select_nth_unstable(*count);
            }
            distance = distance.saturating_add(nearest.iter().take(*count).sum());
        }
        distance
    }
}
