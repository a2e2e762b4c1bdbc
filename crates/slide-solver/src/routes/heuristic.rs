//! The heuristic of the quick search: the steps that the target's blocks would need if no other block
//! were in their way.
//!
//! It is not admissible, since it counts steps whatever the metric is and considers only some of the
//! goals. Ties are broken by how crowded the board is where the largest of those blocks goes next.

use std::collections::VecDeque;
use std::ops::Range;

use slide_model::Cell;

use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::{MemoryPool, TrackedVec};
use crate::space::goals::PlacedGoal;
use crate::space::key::Key;
use crate::space::layout::Layout;
use crate::space::place::{NOWHERE, PlaceId};

/// A floating target has a goal for each offset. The heuristic uses only a few, evenly spread.
const MAX_GOALS: usize = 4;
/// This is further than any block can be.
const UNREACHED: u16 = u16::MAX;

/// Crowding is scaled up before it is divided by a distance, so that one step still changes it.
const CROWDING_SCALE: u32 = 256;

pub struct Estimate {
    pub bucket: Bucket,
    /// Within a bucket, less crowded states are expanded first.
    pub crowding: u32,
}

/// States that have made the same progress. Buckets that are nearer to the goal sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bucket {
    distance: u32,
    /// The place of the main block, which is the largest one that the goal mentions.
    main_place: PlaceId,
}

pub struct Heuristic<'a> {
    layout: &'a Layout<'a>,
    goals: Vec<GoalDistance<'a>>,
    main_slot: Option<usize>,
    /// For each place, the size and the position of a block that stands there.
    footprints: TrackedVec<'a, Footprint>,
    /// Scratch space for the unpacked state, and for the distances of its blocks.
    state: Vec<PlaceId>,
    nearest: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Footprint {
    doubled_centre: Cell,
    area: u32,
}

/// Measures how far a state is from one goal.
struct GoalDistance<'a> {
    requirements: Vec<Requirement>,
    /// For each place, the steps to the nearest one that the goal requires to be occupied.
    steps: TrackedVec<'a, u16>,
    forbidden: &'a [PlaceId],
}

/// The goal requires `count` of the blocks in these slots to be at certain places.
struct Requirement {
    slots: Range<usize>,
    count: usize,
}

impl<'a> Heuristic<'a> {
    pub fn new(
        layout: &'a Layout<'a>,
        goals: &'a [PlacedGoal],
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let chosen = goals.iter().step_by(goals.len().div_ceil(MAX_GOALS));
        let goals = chosen.map(|goal| GoalDistance::new(layout, goal, memory, budget));
        let goals = goals.collect::<Result<Vec<_>, _>>()?;
        let area = |&slot: &usize| layout.class_at(layout.start[slot]).shape.cells().len();
        let main_slot =
            goals[0].requirements.iter().map(|demand| demand.slots.start).max_by_key(area);
        let mut footprints = TrackedVec::new(memory);
        for place in 0..layout.places.len() as PlaceId {
            let (shape, corner) = (&layout.class_at(place).shape, layout.corner(place));
            let doubled_centre =
                corner + corner + Cell::new(shape.size().rows, shape.size().columns);
            footprints.push(Footprint { doubled_centre, area: shape.cells().len() as u32 })?;
        }
        Ok(Self { layout, goals, main_slot, footprints, state: Vec::new(), nearest: Vec::new() })
    }

    pub fn work_per_estimate(&self) -> u64 {
        ((2 + self.goals.len()) * self.layout.start.len()) as u64
    }

    pub fn estimate<const N: usize>(&mut self, key: &Key<N>) -> Estimate {
        self.state.clear();
        self.state.extend(self.layout.packing.unpack(key));
        self.estimate_unpacked()
    }

    fn estimate_unpacked(&mut self) -> Estimate {
        let distances =
            self.goals.iter().map(|goal| (goal.distance(&self.state, &mut self.nearest), goal));
        let (distance, goal) =
            distances.min_by_key(|&(distance, _)| distance).expect("there is a goal");
        let main_place = self.main_slot.map_or(NOWHERE, |slot| self.state[slot]);
        Estimate {
            bucket: Bucket { distance, main_place },
            crowding: self.crowding(goal, main_place),
        }
    }

    /// Each block counts by its area, and for more the nearer it is to the main block's next place.
    fn crowding(&self, goal: &GoalDistance, main_place: PlaceId) -> u32 {
        let Some(place) = self.layout.places.get(main_place as usize) else { return 0 };
        let steps = |place: PlaceId| goal.steps.get(place as usize).unwrap_or(&UNREACHED);
        let Some(ahead) = place.next.into_iter().find(|&next| steps(next) < steps(main_place))
        else {
            return 0;
        };
        let ahead = self.footprints[ahead as usize];
        let weigh = |&place: &PlaceId| {
            let Footprint { doubled_centre, area } = self.footprints[place as usize];
            area * CROWDING_SCALE / (2 + doubled_centre.manhattan_distance(ahead.doubled_centre))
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
        let mut requirements = Vec::new();
        for (places, count) in required.map(|places| (places, places.len())).chain(quotas) {
            budget.check()?;
            let [first, last] = [0, places.len() - 1].map(|end| layout.group_of(places[end]));
            requirements.push(Requirement { slots: first.slots.start..last.slots.end, count });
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
        Ok(Self { requirements, steps, forbidden: &goal.forbidden })
    }

    fn distance(&self, state: &[PlaceId], nearest: &mut Vec<u32>) -> u32 {
        let in_the_way = state.iter().filter(|place| self.forbidden.binary_search(place).is_ok());
        let mut distance = in_the_way.count() as u32;
        for Requirement { slots, count } in &self.requirements {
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
