//! The heuristic: the moves that the target's blocks would need if each were alone on the board and
//! could stop anywhere.
//!
//! If a goal wants k blocks of a class, the bound adds up the k that are nearest to any wanted
//! place. Any other block counts 1 if it is on a cell that the goal needs. A move changes one term by
//! at most 1, so the bound is consistent as well as admissible.

use std::collections::BTreeMap;
use std::ops::Range;

use slide_model::{ClassId, Metric, Motion, Placement, Puzzle};

use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::proofs::OneBlockMoves;
use crate::space::distances::{DistanceUnit, UNREACHED, measure_distances};
use crate::space::goals::PlacedGoal;
use crate::space::layout::Layout;
use crate::space::place::PlaceId;
use crate::space::state_space::StateSpace;
use crate::tracked_vec::TrackedVec;

/// A floating target has a goal for each offset. If there are more than this, neighbouring goals
/// share a table, which gives a weaker bound.
const MAX_TABLES: usize = 64;

pub struct LowerBound<'a> {
    tables: Vec<GoalTable<'a>>,
    /// Whether a move that lowers the bound, and brings out no hidden block, is always the start of an
    /// optimal route.
    pub is_any_progress_optimal: bool,
}

/// A bound that holds for each of some goals.
struct GoalTable<'a> {
    /// For each class, its slots and how many of its blocks the goals want.
    demands: Vec<(Range<usize>, usize)>,
    /// For each place, the moves to the nearest one that is wanted, or else to one that is out of the way.
    distances: TrackedVec<'a, u16>,
}

impl<'a> LowerBound<'a> {
    /// The bound is always 0 without goals, and where a step may move several blocks.
    pub fn new(
        space: StateSpace,
        goals: &[PlacedGoal],
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let Some(space) = OneBlockMoves::new(space) else {
            return Ok(Self { tables: Vec::new(), is_any_progress_optimal: false });
        };
        let shared = goals.chunks(goals.len().div_ceil(MAX_TABLES).max(1));
        let tables = shared.map(|goals| GoalTable::new(space, goals, memory, budget));
        Ok(Self {
            tables: tables.collect::<Result<_, _>>()?,
            is_any_progress_optimal: !goals.is_empty()
                && may_leave_at_once(space.map(|it| it.layout.puzzle), space.metric),
        })
    }

    /// `None` if no goal can be reached from the state. `scratch` is any vector.
    #[inline]
    pub fn of(&self, state: &[PlaceId], scratch: &mut Vec<u16>) -> Option<u32> {
        if self.tables.is_empty() {
            return Some(0);
        }
        self.tables.iter().filter_map(|table| table.bound(state, scratch)).min()
    }
}

/// The dominance rule. If the target asks only that whole classes be out, each of their blocks must
/// spend one finger move on leaving, and leaving sooner only frees cells.
pub fn may_leave_at_once(puzzle: OneBlockMoves<&Puzzle>, metric: Metric) -> bool {
    let Some([goal]) = puzzle.target().map(|target| &target.goals[..]) else { return false };
    let members = puzzle.members();
    metric == Metric::Finger
        && puzzle.properties().is_leaving_harmless
        && goal.empty.is_empty()
        && goal.requirements.iter().all(|requirement| requirement.placement == Placement::Out)
        && goal.out_quotas().into_iter().all(|(class, count)| count == members[class].len())
}

impl<'a> GoalTable<'a> {
    fn new(
        space: OneBlockMoves<StateSpace>,
        goals: &[PlacedGoal],
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let StateSpace { layout, metric, .. } = *space;
        let mut counts = wanted_blocks(layout, &goals[0]);
        let mut wanted_places: BTreeMap<ClassId, Vec<PlaceId>> = BTreeMap::new();
        for goal in goals {
            budget.check()?;
            let own_counts = wanted_blocks(layout, goal);
            for (class, count) in &mut counts {
                *count = own_counts.get(class).map_or(0, |&own| own.min(*count));
            }
            for &place in goal.quotas.iter().flat_map(|(places, _)| places).chain(&goal.required) {
                wanted_places.entry(layout.group_of(place).class).or_default().push(place);
            }
        }
        let mut distances = TrackedVec::filled(memory, layout.places.len(), UNREACHED)?;
        for (&class, places) in &wanted_places {
            budget.check()?;
            let is_stepwise = layout.puzzle.classes()[class].motion == Motion::Stepwise;
            let unit = if is_stepwise && metric == Metric::Unit {
                DistanceUnit::Cell
            } else {
                DistanceUnit::Slide
            };
            measure_distances(layout, places, unit, &mut distances);
        }
        if metric == Metric::Finger {
            distances.iter_mut().filter(|it| **it != UNREACHED).for_each(|it| *it = 1.min(*it));
        }
        let demand = |(class, count)| {
            let groups = layout.groups_of(class);
            (groups[0].slots.start..groups[groups.len() - 1].slots.end, count)
        };
        let mut demands =
            Vec::from_iter(counts.into_iter().filter(|&(_, count)| count > 0).map(demand));
        // In `multi` one move may clear several cells.
        if let [goal] = goals
            && layout.puzzle.properties().adds_no_blocks
            && metric != Metric::Multi
        {
            let mut is_needed = vec![false; layout.bits];
            goal.required
                .iter()
                .flat_map(|&it| layout.covered_bits(it))
                .for_each(|bit| is_needed[bit as usize] = true);
            for group in layout.groups.iter().filter(|it| !wanted_places.contains_key(&it.class)) {
                budget.check()?;
                for place in group.places.clone() {
                    let is_in_the_way = goal.forbidden.binary_search(&place).is_ok()
                        || layout.covered_bits(place).any(|bit| is_needed[bit as usize]);
                    distances[place as usize] = is_in_the_way.into();
                }
                if group.places.clone().any(|place| distances[place as usize] > 0) {
                    demands.push((group.slots.clone(), group.slots.len()));
                }
            }
        }
        Ok(Self { demands, distances })
    }

    #[inline]
    fn bound(&self, state: &[PlaceId], nearest: &mut Vec<u16>) -> Option<u32> {
        let distance = |&place: &PlaceId| self.distances[place as usize];
        let add = |sum: u32, moves: u16| (moves != UNREACHED).then(|| sum + u32::from(moves));
        self.demands.iter().try_fold(0, |sum, (slots, count)| {
            let mut distances = state[slots.clone()].iter().map(distance);
            if *count >= slots.len() {
                return distances.try_fold(sum, add);
            }
            nearest.clear();
            nearest.extend(distances);
            nearest.select_nth_unstable(*count).0.iter().copied().try_fold(sum, add)
        })
    }
}

/// For each class, how many of its blocks at least must be on places that the goal names. Edge
/// quotas may overlap each other and the required places, so only the largest of those counts.
fn wanted_blocks(layout: &Layout, goal: &PlacedGoal) -> BTreeMap<ClassId, usize> {
    let class = |place: PlaceId| layout.group_of(place).class;
    let mut counts = BTreeMap::new();
    goal.required.iter().for_each(|&place| *counts.entry(class(place)).or_insert(0) += 1);
    let (out, at_edges): (Vec<_>, Vec<_>) =
        goal.quotas.iter().partition(|(places, _)| layout.is_out(places[0]));
    for (places, count) in at_edges {
        let known = counts.entry(class(places[0])).or_insert(0);
        *known = (*known).max(*count);
    }
    out.into_iter()
        .for_each(|(places, count)| *counts.entry(class(places[0])).or_insert(0) += count);
    counts
}
