//! The target in terms of places, and the proofs that fall out when it has none.

use std::collections::BTreeSet;

use slide_model::{Cell, ClassId, Direction, Game, Goal};

use super::key::Key;
use super::layout::{Layout, PlaceId};
use crate::memory::{MemoryPool, Reservation};
use crate::{Budget, Limit, UnsolvableReason};

/// One way to be solved. Every list is sorted, so that equal goals compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlacedGoal {
    pub required: Vec<PlaceId>,
    pub forbidden: Vec<PlaceId>,
    /// At least so many of these places must be taken.
    pub quotas: Vec<(Vec<PlaceId>, usize)>,
}

pub struct Goals<'a> {
    /// Sorted, and never empty.
    pub each: Vec<PlacedGoal>,
    _memory: Reservation<'a>,
}

/// The goals that are not ruled out at sight, or the reason why all are.
pub fn compile<'a>(
    layout: &Layout,
    memory: &'a MemoryPool,
    budget: &Budget,
) -> Result<Result<Goals<'a>, UnsolvableReason>, Limit> {
    let puzzle = layout.puzzle;
    let compiler = Compiler { layout, start: Game::new(puzzle) };
    let (mut each, mut reservation, mut reason) = (Vec::new(), memory.reserve(0)?, None);
    for goal in puzzle.target().into_iter().flat_map(|target| target.pinned_goals(puzzle.board())) {
        budget.check()?;
        match compiler.place(&goal) {
            Ok(goal) => {
                let in_quotas: usize = goal.quotas.iter().map(|(places, _)| places.len()).sum();
                let places = goal.required.len() + goal.forbidden.len() + in_quotas;
                reservation.grow(2 * (size_of::<PlacedGoal>() + places * size_of::<PlaceId>()))?;
                each.push(goal);
            }
            Err(why) if reason.as_ref().is_none_or(|earlier| *earlier == why) => reason = Some(why),
            Err(_) => reason = Some(UnsolvableReason::NoGoalFits),
        }
    }
    each.sort_unstable();
    each.dedup();
    Ok(if each.is_empty() {
        Err(reason.unwrap_or(UnsolvableReason::NoGoalFits))
    } else {
        Ok(Goals { each, _memory: reservation })
    })
}

struct Compiler<'a> {
    layout: &'a Layout<'a>,
    start: Game<'a>,
}

impl Compiler<'_> {
    fn place(&self, goal: &Goal) -> Result<PlacedGoal, UnsolvableReason> {
        let layout = self.layout;
        let mut placed = PlacedGoal::default();
        for (class, corner) in goal.corners() {
            if !self.start.block_at(class, corner).is_some_and(|block| layout.frozen[block]) {
                let cells = layout.puzzle.classes()[class].shape.cells_at(corner);
                let place = layout.place(class, corner);
                placed.required.push(
                    place.ok_or_else(|| self.obstruction(cells).unwrap_or(self.stuck(class)))?,
                );
            }
        }
        for (class, edges, count) in goal.edge_quotas() {
            let (places, count) = self.quota(goal, class, &edges, count);
            match count {
                0 => {}
                _ if count > places.len() => return Err(self.stuck(class)),
                _ if count == places.len() => placed.required.extend(places),
                _ => placed.quotas.push((places, count)),
            }
        }
        placed.required.sort_unstable();
        placed.required.dedup();
        for places in placed.required.chunk_by(|&a, &b| layout.group_of(a).places.contains(&b)) {
            if places.len() > layout.group_of(places[0]).slots.len() {
                return Err(self.stuck(layout.group_of(places[0]).class));
            }
        }

        self.obstruction(goal.empty.iter().copied()).map_or(Ok(()), Err)?;
        let mut forbidden = BTreeSet::new();
        for (id, class) in layout.puzzle.classes().iter().enumerate() {
            let corners = goal
                .empty
                .iter()
                .flat_map(|&cell| class.shape.cells().iter().map(move |&o| cell - o));
            forbidden.extend(corners.filter_map(|corner| layout.place(id, corner)));
        }
        placed.forbidden.extend(forbidden);
        placed.quotas.sort_unstable();

        // Wants at edges can pin blocks onto each other, or leave no room for the other wants.
        let whole = placed.required.len() == layout.start.len();
        if self.overlap(&placed.required) || whole && !placed.is_met(&placed.required) {
            return Err(UnsolvableReason::NoGoalFits);
        }
        Ok(placed)
    }

    /// The places that count towards a quota, and how many frozen blocks leave to be filled.
    fn quota(
        &self,
        goal: &Goal,
        class: ClassId,
        edges: &[Direction],
        count: usize,
    ) -> (Vec<PlaceId>, usize) {
        let (layout, puzzle) = (self.layout, self.layout.puzzle);
        let counts = |corner: Cell| {
            let shape = &puzzle.classes()[class].shape;
            edges.iter().any(|&edge| shape.touches(corner, edge, puzzle.board().size()))
                && !goal.corners().any(|wanted| wanted == (class, corner))
        };
        let places = layout.groups_of(class).iter().flat_map(|group| group.places.clone());
        let there = self
            .blocks_of(class)
            .filter(|&block| layout.frozen[block] && counts(puzzle.start()[block]));
        (
            places.filter(|&place| counts(layout.corner(place))).collect(),
            count.saturating_sub(there.count()),
        )
    }

    fn blocks_of(&self, class: ClassId) -> impl Iterator<Item = usize> {
        let blocks = self.layout.puzzle.blocks();
        (0..blocks.len()).filter(move |&block| blocks[block].class == class)
    }

    fn obstruction(&self, cells: impl Iterator<Item = Cell>) -> Option<UnsolvableReason> {
        let mut blocks = cells.filter_map(|cell| self.start.occupant(cell));
        blocks.find(|&block| self.layout.frozen[block]).map(UnsolvableReason::Frozen)
    }

    fn stuck(&self, class: ClassId) -> UnsolvableReason {
        match self.blocks_of(class).next() {
            Some(block) if self.layout.groups_of(class).is_empty() => {
                UnsolvableReason::Frozen(block)
            }
            _ => UnsolvableReason::OutOfReach(class),
        }
    }

    fn overlap(&self, places: &[PlaceId]) -> bool {
        let mut bits: Vec<u32> =
            places.iter().flat_map(|&place| self.layout.covered_bits(place)).collect();
        bits.sort_unstable();
        bits.windows(2).any(|pair| pair[0] == pair[1])
    }
}

impl PlacedGoal {
    pub fn is_met(&self, state: &[PlaceId]) -> bool {
        let taken =
            |among: &[PlaceId]| state.iter().filter(|p| among.binary_search(p).is_ok()).count();
        self.required.iter().all(|place| state.binary_search(place).is_ok())
            && taken(&self.forbidden) == 0
            && self.quotas.iter().all(|(places, count)| taken(places) >= *count)
    }

    pub fn mapped(&self, image: &[PlaceId]) -> Self {
        let map = |places: &[PlaceId]| {
            let mut places: Vec<PlaceId> =
                places.iter().map(|&place| image[place as usize]).collect();
            places.sort_unstable();
            places
        };
        let mut quotas: Vec<_> =
            self.quotas.iter().map(|(places, count)| (map(places), *count)).collect();
        quotas.sort_unstable();
        Self { required: map(&self.required), forbidden: map(&self.forbidden), quotas }
    }
}

/// A goal as a test on keys. Groups that it places whole are tested without unpacking.
pub struct GoalTest<'a, const N: usize> {
    mask: Key<N>,
    value: Key<N>,
    /// The goal, if the mask does not settle it.
    rest: Option<&'a PlacedGoal>,
}

impl<'a, const N: usize> GoalTest<'a, N> {
    pub fn new(layout: &Layout, goal: &'a PlacedGoal) -> Self {
        let (mut mask, mut value) = (Key::NONE, Key::NONE);
        let mut settled = goal.forbidden.is_empty() && goal.quotas.is_empty();
        for places in goal.required.chunk_by(|&a, &b| layout.group_of(a).places.contains(&b)) {
            let fields = &layout.packing.fields[layout.group_of(places[0]).slots.clone()];
            if fields.len() > places.len() {
                settled = false;
                continue;
            }
            for (&field, &place) in fields.iter().zip(places) {
                mask.replace(field, field.base, field.all_ones());
                value.replace(field, field.base, place);
            }
        }
        Self { mask, value, rest: (!settled).then_some(goal) }
    }

    /// The least of the keys that meets this goal.
    pub fn least(&self, layout: &Layout, keys: &[Key<N>]) -> Option<Key<N>> {
        let mut state = Vec::new();
        let mut meets_rest = |key: &Key<N>, goal: &PlacedGoal| {
            state.clear();
            state.extend(layout.packing.unpack(key));
            goal.is_met(&state)
        };
        let likely = keys.iter().filter(|key| key.matches(&self.mask, &self.value));
        likely.filter(|key| self.rest.is_none_or(|goal| meets_rest(key, goal))).min().copied()
    }
}
