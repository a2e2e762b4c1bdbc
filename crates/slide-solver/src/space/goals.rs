//! Translates the target into places. If no goal can be translated, that proves the puzzle unsolvable.

use std::collections::BTreeSet;

use slide_model::{Cell, ClassId, Direction, Game, Goal};

use super::layout::Layout;
use super::place::PlaceId;
use crate::answer::UnsolvableReason;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::{MemoryPool, Reservation};

/// One way to be solved. Every list is sorted, so that equal goals compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlacedGoal {
    pub required: Vec<PlaceId>,
    pub forbidden: Vec<PlaceId>,
    /// For each quota, some places and how many blocks at least must be on them.
    pub quotas: Vec<(Vec<PlaceId>, usize)>,
}

pub struct Goals<'a> {
    /// Meeting any one of these solves the puzzle. They are sorted, and there is at least one.
    pub alternatives: Vec<PlacedGoal>,
    _memory: Reservation<'a>,
}

/// The goals that cannot be ruled out without a search, or the reason why all of them can.
pub fn compile<'a>(
    layout: &Layout,
    memory: &'a MemoryPool,
    budget: &Budget,
) -> Result<Result<Goals<'a>, UnsolvableReason>, Limit> {
    let puzzle = layout.puzzle;
    let compiler = GoalCompiler { layout, start: Game::new(puzzle) };
    let (mut alternatives, mut reservation, mut reason) = (Vec::new(), memory.reserve(0)?, None);
    for goal in puzzle.target().into_iter().flat_map(|target| target.pinned_goals(puzzle.board())) {
        budget.check()?;
        match compiler.place(&goal) {
            Ok(goal) => {
                let in_quotas: usize = goal.quotas.iter().map(|(places, _)| places.len()).sum();
                let places = goal.required.len() + goal.forbidden.len() + in_quotas;
                reservation.grow(2 * (size_of::<PlacedGoal>() + places * size_of::<PlaceId>()))?;
                alternatives.push(goal);
            }
            Err(why) if reason.as_ref().is_none_or(|earlier| *earlier == why) => reason = Some(why),
            Err(_) => reason = Some(UnsolvableReason::NoGoalFits),
        }
    }
    alternatives.sort_unstable();
    alternatives.dedup();
    Ok(if alternatives.is_empty() {
        Err(reason.unwrap_or(UnsolvableReason::NoGoalFits))
    } else {
        Ok(Goals { alternatives, _memory: reservation })
    })
}

struct GoalCompiler<'a> {
    layout: &'a Layout<'a>,
    start: Game<'a>,
}

impl GoalCompiler<'_> {
    fn place(&self, goal: &Goal) -> Result<PlacedGoal, UnsolvableReason> {
        let layout = self.layout;
        let mut placed = PlacedGoal::default();
        for (class, corner) in goal.corners() {
            if !self.start.block_at(class, corner).is_some_and(|block| layout.frozen[block]) {
                let cells = layout.puzzle.classes()[class].shape.cells_at(corner);
                let place = layout.place(class, corner);
                placed.required.push(
                    place.ok_or_else(|| {
                        self.obstruction(cells).unwrap_or(self.unreachable(class))
                    })?,
                );
            }
        }
        for (class, edges, count) in goal.edge_quotas() {
            let (places, count) = self.quota(goal, class, &edges, count);
            match count {
                0 => {}
                _ if count > places.len() => return Err(self.unreachable(class)),
                _ if count == places.len() => placed.required.extend(places),
                _ => placed.quotas.push((places, count)),
            }
        }
        for (class, count) in goal.out_quotas() {
            let groups =
                layout.groups_of(class).iter().filter(|it| layout.is_out(it.places.end - 1));
            if groups.clone().map(|group| group.slots.len()).sum::<usize>() < count {
                return Err(self.unreachable(class));
            }
            placed.quotas.push((groups.map(|group| group.places.end - 1).collect(), count));
        }
        placed.required.sort_unstable();
        placed.required.dedup();
        for places in placed.required.chunk_by(|&a, &b| layout.group_of(a).places.contains(&b)) {
            if places.len() > layout.group_of(places[0]).slots.len() {
                return Err(self.unreachable(layout.group_of(places[0]).class));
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

        // Edge quotas can force blocks to overlap, or leave no block for another requirement.
        let places_every_block = placed.required.len() == layout.start.len();
        if self.overlap(&placed.required) || places_every_block && !placed.is_met(&placed.required)
        {
            return Err(UnsolvableReason::NoGoalFits);
        }
        Ok(placed)
    }

    /// The places that count towards a quota, and how many of them must be occupied once the
    /// frozen blocks that already count are subtracted.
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
        let frozen_at_edge = self
            .blocks_of(class)
            .filter(|&block| layout.frozen[block] && counts(puzzle.start()[block]));
        (
            places.filter(|&place| counts(layout.corner(place))).collect(),
            count.saturating_sub(frozen_at_edge.count()),
        )
    }

    fn blocks_of(&self, class: ClassId) -> impl Iterator<Item = usize> {
        let blocks = self.layout.puzzle.blocks();
        (0..blocks.len()).filter(move |&block| blocks[block].class == class)
    }

    /// Reports a frozen block on any of the cells.
    fn obstruction(&self, cells: impl Iterator<Item = Cell>) -> Option<UnsolvableReason> {
        let mut blocks = cells.filter_map(|cell| self.start.occupant(cell));
        blocks.find(|&block| self.layout.frozen[block]).map(UnsolvableReason::Frozen)
    }

    /// The reason to give when a class cannot get to where the goal requires it.
    fn unreachable(&self, class: ClassId) -> UnsolvableReason {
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

    /// The goal with each place replaced by its image.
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
