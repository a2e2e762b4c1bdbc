//! An abstraction of a puzzle: the same board without its smallest blocks.
//!
//! Where blocks only obstruct each other, every move of the puzzle is a move of the abstraction or no
//! move at all. So a state is at least as far from the target as what is left of it in the abstraction.

use slide_model::Metric;

use super::configurations;
use super::goals::PlacedGoal;
use super::layout::Layout;
use super::place::{Group, NOWHERE, PlaceId};
use super::state_space::StateSpace;
use super::symmetry::{self, PlaceSymmetry};
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::proofs::{OneBlockMoves, OnlyObstruction, Reversible};

pub struct Abstraction<'a> {
    pub layout: Layout<'a>,
    pub goals: Vec<PlacedGoal>,
    /// For each place of the puzzle, the place here, or [`NOWHERE`] if its block is left out.
    pub places: Vec<PlaceId>,
    metric: Metric,
    symmetries: Vec<PlaceSymmetry>,
}

/// All that decides the distances in an abstraction. Puzzles that differ in their starts, or in the
/// order of their blocks, have the same one.
#[derive(PartialEq, Eq)]
pub struct Signature {
    metric: Metric,
    groups: Vec<GroupSignature>,
    goals: Vec<PlacedGoal>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct GroupSignature {
    blocks: usize,
    /// For each place, the cells that it covers and which steps there are from it.
    places: Vec<(Vec<u32>, [Option<PlaceId>; 4])>,
}

impl<'a> Abstraction<'a> {
    /// The abstractions that leave out the blocks up to some size, with the coarsest last. Each keeps the
    /// blocks that a goal asks for, and at least one other. A state is solved exactly if what is left of it
    /// is, so there are none for a target that wants cells empty.
    pub fn all(
        space: OnlyObstruction<StateSpace<'a>>,
        goals: &[PlacedGoal],
        memory: &'a MemoryPool,
    ) -> Result<Vec<Self>, Limit> {
        let layout = space.layout;
        if space.metric == Metric::Multi || goals.iter().any(|goal| !goal.forbidden.is_empty()) {
            return Ok(Vec::new());
        }
        let mut is_wanted = vec![false; layout.puzzle.classes().len()];
        for goal in goals {
            let places = goal.quotas.iter().flat_map(|(places, _)| places).chain(&goal.required);
            places.for_each(|&place| is_wanted[layout.group_of(place).class] = true);
        }
        let others = layout.groups.iter().filter(|group| !is_wanted[group.class]);
        let mut areas = Vec::from_iter(others.map(|group| layout.area_of(group)));
        areas.sort_unstable();
        areas.dedup();
        let without_blocks_below = |&area: &usize| {
            let is_kept = |group: &Group| is_wanted[group.class] || layout.area_of(group) >= area;
            Ok(Self::new(*space, goals, layout.restricted(is_kept, memory)?))
        };
        areas.iter().skip(1).map(without_blocks_below).collect()
    }

    fn new(
        StateSpace { metric, .. }: StateSpace,
        goals: &[PlacedGoal],
        (layout, places): (Layout<'a>, Vec<PlaceId>),
    ) -> Self {
        let mut goals = Vec::from_iter(goals.iter().map(|goal| goal.mapped(&places)));
        goals.sort_unstable();
        let symmetries = OneBlockMoves::new(&layout)
            .map_or(Vec::new(), |layout| symmetry::find(layout, &goals, metric));
        Self { layout, goals, places, metric, symmetries }
    }

    pub fn space(&self) -> Reversible<StateSpace<'_>> {
        let Self { layout, metric, symmetries, .. } = self;
        let space = StateSpace { layout, metric: *metric, symmetries };
        Reversible::new(space).expect("it has the rules of its puzzle")
    }

    /// About how many states it has, whether or not they can be reached.
    pub fn estimated_states(&self) -> u64 {
        configurations::estimate(&self.layout) as u64 / (1 + self.symmetries.len() as u64)
    }

    /// Also gives each place a number that is the same in all abstractions with this signature.
    pub fn signature(&self) -> (Signature, Vec<PlaceId>) {
        let layout = &self.layout;
        let describe = |group: &Group| {
            let step = |next| (next != NOWHERE).then(|| next - group.places.start);
            let place = |place| {
                (layout.covered_bits(place).collect(), layout.places[place as usize].next.map(step))
            };
            let places = group.places.clone().map(place).collect();
            (GroupSignature { blocks: group.slots.len(), places }, group.places.start)
        };
        let mut groups = Vec::from_iter(layout.groups.iter().map(describe));
        groups.sort_unstable();
        let mut numbers = vec![0; layout.places.len()];
        let in_order = groups.iter().flat_map(|(group, first)| (*first..).take(group.places.len()));
        in_order.zip(0..).for_each(|(place, number)| numbers[place as usize] = number);
        let mut goals = Vec::from_iter(self.goals.iter().map(|goal| goal.mapped(&numbers)));
        goals.sort_unstable();
        let groups = groups.into_iter().map(|(group, _)| group).collect();
        (Signature { metric: self.metric, groups, goals }, numbers)
    }
}
