//! The heuristic of the route searches: the steps that the target's blocks would need if no other block
//! were in their way.
//!
//! It is not admissible, since it counts steps whatever the metric is and considers only some of the
//! goals. Ties are broken by how crowded the board is where the largest of those blocks goes next.

use std::ops::Range;

use slide_model::{Cell, Size};

use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::space::distances::{DistanceUnit, UNREACHED, measure_distances};
use crate::space::goals::PlacedGoal;
use crate::space::layout::Layout;
use crate::space::place::{NOWHERE, PlaceId};
use crate::tracked_vec::TrackedVec;

/// A floating target has a goal for each offset. The heuristic uses only a few, evenly spread.
const MAX_GOALS: usize = 4;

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
    pub distance: u32,
    /// The place of the main block, which is the largest one that the goal mentions.
    pub main_place: PlaceId,
}

pub struct Heuristic<'a> {
    layout: &'a Layout<'a>,
    goals: Vec<GoalDistance<'a>>,
    /// The main block is the one of these that is nearest to where it is wanted.
    main_slots: Range<usize>,
    /// For each slot, whether its block affects the distance.
    is_wanted: Vec<bool>,
    /// For each place, the size and the position of a block that stands there.
    footprints: TrackedVec<'a, Footprint>,
}

#[derive(Clone, Copy)]
struct Footprint {
    doubled_centre: Cell,
    size: Size,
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
        let area =
            |slots: &Range<usize>| layout.class_at(layout.start[slots.start]).shape.cells().len();
        let main_slots = goals[0]
            .requirements
            .iter()
            .map(|it| it.slots.clone())
            .max_by_key(area)
            .unwrap_or_default();
        let mut footprints = TrackedVec::new(memory);
        for place in 0..layout.places.len() as PlaceId {
            let (shape, corner) = (&layout.class_at(place).shape, layout.corner(place));
            let doubled_centre =
                corner + corner + Cell::new(shape.size().rows, shape.size().columns);
            footprints.push(Footprint {
                doubled_centre,
                size: shape.size(),
                area: shape.cells().len() as u32,
            })?;
        }
        let mut is_wanted =
            vec![goals.iter().any(|goal| !goal.forbidden.is_empty()); layout.start.len()];
        for requirement in goals.iter().flat_map(|goal| &goal.requirements) {
            is_wanted[requirement.slots.clone()].fill(true);
        }
        Ok(Self { layout, goals, main_slots, is_wanted, footprints })
    }

    pub fn work_per_estimate(&self) -> u64 {
        ((2 + self.goals.len()) * self.layout.start.len()) as u64
    }

    /// `scratch` is any vector.
    pub fn estimate(&self, state: &[PlaceId], scratch: &mut Vec<u32>) -> Estimate {
        let distances = self.goals.iter().map(|goal| (goal.distance(state, scratch), goal));
        let (distance, goal) =
            distances.min_by_key(|&(distance, _)| distance).expect("there is a goal");
        let main_place = self.main_place(state);
        Estimate {
            bucket: Bucket { distance, main_place },
            crowding: self.crowding(state, goal, main_place),
        }
    }

    #[inline]
    pub fn bucket(&self, state: &[PlaceId], scratch: &mut Vec<u32>) -> Bucket {
        let distance =
            self.goals.iter().map(|goal| goal.distance(state, scratch)).min().unwrap_or(0);
        Bucket { distance, main_place: self.main_place(state) }
    }

    /// Whether a move of the block in this slot can change the bucket.
    #[inline]
    pub fn is_wanted(&self, slot: u32) -> bool {
        self.is_wanted[slot as usize]
    }

    #[inline]
    fn main_place(&self, state: &[PlaceId]) -> PlaceId {
        let steps = |&place: &PlaceId| (self.goals[0].steps[place as usize], place);
        state[self.main_slots.clone()].iter().copied().min_by_key(steps).unwrap_or(NOWHERE)
    }

    /// Whether the bounding boxes of the two places share a cell.
    #[inline]
    pub fn may_overlap(&self, first: PlaceId, second: PlaceId) -> bool {
        let [Some(a), Some(b)] = [first, second].map(|place| self.footprints.get(place as usize))
        else {
            return false;
        };
        let Cell { row, column } = a.doubled_centre - b.doubled_centre;
        row.abs() < a.size.rows + b.size.rows && column.abs() < a.size.columns + b.size.columns
    }

    /// The next place on a block's shortest way to the first goal.
    pub fn step_towards_goal(&self, place: PlaceId) -> Option<PlaceId> {
        self.goals[0].step_from(self.layout, place)
    }

    /// Each block counts by its area, and for more the nearer it is to the main block's next place.
    fn crowding(&self, state: &[PlaceId], goal: &GoalDistance, main_place: PlaceId) -> u32 {
        let Some(ahead) = goal.step_from(self.layout, main_place) else { return 0 };
        let ahead = self.footprints[ahead as usize];
        let weigh = |&place: &PlaceId| {
            let Footprint { doubled_centre, area, .. } = self.footprints[place as usize];
            area * CROWDING_SCALE / (2 + doubled_centre.manhattan_distance(ahead.doubled_centre))
        };
        state.iter().map(weigh).sum()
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
            measure_distances(layout, places, DistanceUnit::Cell, &mut steps);
        }
        Ok(Self { requirements, steps, forbidden: &goal.forbidden })
    }

    fn step_from(&self, layout: &Layout, place: PlaceId) -> Option<PlaceId> {
        let steps = |place: PlaceId| self.steps.get(place as usize).unwrap_or(&UNREACHED);
        layout.places.get(place as usize)?.next.into_iter().find(|&next| steps(next) < steps(place))
    }

    fn distance(&self, state: &[PlaceId], nearest: &mut Vec<u32>) -> u32 {
        let in_the_way = state.iter().filter(|place| self.forbidden.binary_search(place).is_ok());
        let mut distance = if self.forbidden.is_empty() { 0 } else { in_the_way.count() as u32 };
        for Requirement { slots, count } in &self.requirements {
            if let &[place] = &state[slots.clone()] {
                distance = distance.saturating_add(self.steps[place as usize].into());
                continue;
            }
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
