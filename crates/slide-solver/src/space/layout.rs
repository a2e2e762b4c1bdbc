//! Lists the places where the blocks of a puzzle can stand, and the steps between them.

use slide_model::{Axes, BlockId, Cell, Class, ClassId, Direction, Grid, Puzzle};

use super::frozen::frozen_blocks;
use super::locked::locked_blocks;
use super::packing::Packing;
use super::place::{Group, NOWHERE, Place, PlaceId};
use super::step_rules::StepRules;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::try_reserve;
use crate::memory::{MemoryPool, Reservation};
use crate::proofs::{OfPuzzle, OneBlockMoves, Reversible};

pub struct Layout<'a> {
    pub puzzle: &'a Puzzle,
    /// The groups are sorted by class.
    pub groups: Vec<Group>,
    pub places: Vec<Place>,
    pub start: Vec<PlaceId>,
    pub packing: Packing,
    /// For each block, whether it is left out of the states because it can never move.
    pub frozen: Vec<bool>,
    /// Each cell's bit in a bitboard, in reading order. Only cells that a block can enter have one.
    pub bit_of: Grid<u32>,
    pub bits: usize,
    /// The most cells that are empty in any state.
    pub gap_count: usize,
    _memory: Reservation<'a>,
}

impl<'a> Layout<'a> {
    /// A layout without the places that blocks are known not to reach from the start.
    pub fn reachable(
        puzzle: &'a Puzzle,
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let Some(proof) = OneBlockMoves::new(puzzle) else {
            return Self::everywhere(puzzle, memory, budget);
        };
        let occupants = puzzle.occupants(puzzle.start());
        let frozen = match Reversible::new(proof) {
            Some(proof) => frozen_blocks(proof, &occupants),
            None => locked_blocks(proof, &occupants, budget)?,
        };
        let can_empty = |cell: Cell| occupants[cell].is_none_or(|block| !frozen[block]);
        let mut builder = Builder::new(puzzle, memory)?;
        // For each corner, the last class that was found to reach it.
        let mut seen = Grid::filled(puzzle.board().size(), usize::MAX);
        for (id, members) in puzzle.members().iter().enumerate() {
            let rules = StepRules::new(proof, id, builder.gap_count);
            let class = &puzzle.classes()[id];
            let kept = members.iter().filter(|block| !frozen[**block]);
            // These blocks' places do not fall into separate areas that a flood fill could find.
            if matches!(class.axes, Axes::OneWay(_)) || has_hidden(puzzle, members) {
                budget.check()?;
                if kept.clone().next().is_some() {
                    let mut corners = corners_anywhere(puzzle, class, members, class.can_leave());
                    corners.retain(|&corner| class.shape.cells_at(corner).all(can_empty));
                    builder.add_group(id, &corners, Some(&rules), can_empty, kept)?;
                }
                continue;
            }
            let has_left = |block: &&BlockId| puzzle.start()[**block] == Cell::OUT;
            if members.iter().any(|block| has_left(&block)) {
                builder.add_group(
                    id,
                    &[Cell::OUT],
                    Some(&rules),
                    can_empty,
                    members.iter().filter(has_left),
                )?;
            }
            let moving = kept.filter(|block| !has_left(block));
            for &first in moving.clone() {
                budget.check()?;
                if std::mem::replace(&mut seen[puzzle.start()[first]], id) == id {
                    continue;
                }
                let mut corners = vec![puzzle.start()[first]];
                let (mut done, mut can_leave) = (0, false);
                while let Some(&corner) = corners.get(done) {
                    done += 1;
                    for direction in Direction::ALL {
                        match rules.destination_if_free(corner, direction, can_empty) {
                            Some(Cell::OUT) => can_leave = true,
                            Some(next) if seen[next] != id => {
                                seen[next] = id;
                                corners.push(next);
                            }
                            _ => {}
                        }
                    }
                }
                corners.extend(can_leave.then_some(Cell::OUT));
                corners.sort_unstable();
                builder.add_group(id, &corners, Some(&rules), can_empty, moving.clone())?;
            }
        }
        Ok(builder.finish(frozen))
    }

    /// A layout with every place where a block fits, whether or not it can get there from the start.
    pub fn everywhere(
        puzzle: &'a Puzzle,
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut builder = Builder::new(puzzle, memory)?;
        for (id, members) in puzzle.members().iter().enumerate() {
            budget.check()?;
            let class = &puzzle.classes()[id];
            let rules =
                OneBlockMoves::new(puzzle).map(|it| StepRules::new(it, id, builder.gap_count));
            // Only the step rules can tell that a block never leaves, nor appears where it does not fit.
            let corners = match rules {
                Some(_) => corners_anywhere(puzzle, class, members, class.can_leave()),
                None if has_hidden(puzzle, members) => {
                    let unconfined =
                        Class { passes_gates: true, ..Class::free(class.shape.clone()) };
                    corners_anywhere(puzzle, &unconfined, members, true)
                }
                None => corners_anywhere(puzzle, class, members, true),
            };
            builder.add_group(id, &corners, rules.as_ref(), |_| true, members.iter())?;
        }
        Ok(builder.finish(vec![false; puzzle.blocks().len()]))
    }

    /// The same places and steps for only some of the groups, as if the other blocks were off the board.
    /// Also gives the new number of each place, or [`NOWHERE`].
    pub fn restricted(
        &self,
        is_kept: impl Fn(&Group) -> bool,
        memory: &'a MemoryPool,
    ) -> Result<(Self, Vec<PlaceId>), Limit> {
        let reservation = memory.reserve(self.places.len() * 2 * size_of::<Place>())?;
        let mut numbers = vec![NOWHERE; self.places.len()];
        let (mut groups, mut places, mut start) = (Vec::new(), Vec::new(), Vec::new());
        let mut gap_count = self.gap_count;
        for group in &self.groups {
            if !is_kept(group) {
                gap_count += group.slots.len() * self.area_of(group);
                continue;
            }
            let (first_place, first_slot) = (places.len() as PlaceId, start.len());
            let renumber = |place: PlaceId| match place {
                NOWHERE => NOWHERE,
                _ => place - group.places.start + first_place,
            };
            for place in group.places.clone() {
                let Place { corner, next, .. } = self.places[place as usize];
                places.push(Place { group: groups.len() as u32, corner, next: next.map(renumber) });
                numbers[place as usize] = renumber(place);
            }
            start.extend(self.start[group.slots.clone()].iter().copied().map(renumber));
            groups.push(Group {
                class: group.class,
                places: first_place..places.len() as PlaceId,
                slots: first_slot..start.len(),
            });
        }
        let layout = Self {
            packing: Packing::new(&groups),
            frozen: self.frozen.clone(),
            bit_of: self.bit_of.clone(),
            groups,
            places,
            start,
            gap_count,
            _memory: reservation,
            ..*self
        };
        Ok((layout, numbers))
    }

    /// The number of cells in each of the group's blocks.
    pub fn area_of(&self, group: &Group) -> usize {
        self.puzzle.classes()[group.class].shape.cells().len()
    }

    pub fn group_of(&self, place: PlaceId) -> &Group {
        &self.groups[self.places[place as usize].group as usize]
    }

    pub fn class_at(&self, place: PlaceId) -> &'a Class {
        &self.puzzle.classes()[self.group_of(place).class]
    }

    pub fn corner(&self, place: PlaceId) -> Cell {
        self.places[place as usize].corner
    }

    /// Whether this is the place of blocks that have left the board.
    pub fn is_out(&self, place: PlaceId) -> bool {
        self.corner(place) == Cell::OUT
    }

    pub fn is_hidden(&self, place: PlaceId) -> bool {
        self.corner(place) == Cell::HIDDEN
    }

    pub fn groups_of(&self, class: ClassId) -> &[Group] {
        let first = self.groups.partition_point(|group| group.class < class);
        &self.groups[first..self.groups.partition_point(|group| group.class <= class)]
    }

    pub fn place(&self, class: ClassId, corner: Cell) -> Option<PlaceId> {
        self.groups_of(class).iter().find_map(|Group { places, .. }| {
            let candidates = &self.places[places.start as usize..places.end as usize];
            let index = candidates.binary_search_by_key(&corner, |place| place.corner).ok()?;
            Some(places.start + index as PlaceId)
        })
    }

    /// The bits of the cells that a block covers at this place, in ascending order.
    pub fn covered_bits(&self, place: PlaceId) -> impl Iterator<Item = u32> {
        self.class_at(place).shape.cells_at(self.corner(place)).map(|cell| self.bit_of[cell])
    }
}

fn has_hidden(puzzle: &Puzzle, members: &[BlockId]) -> bool {
    members.iter().any(|&block| puzzle.start()[block] == Cell::HIDDEN)
}

/// Every corner at which the class fits, and those that stand for being off the board, in order.
fn corners_anywhere(
    puzzle: &Puzzle,
    class: &Class,
    members: &[BlockId],
    can_leave: bool,
) -> Vec<Cell> {
    let (board, start) = (puzzle.board(), puzzle.start());
    let corners = board.size().corners_for(class.shape.size());
    let mut corners = Vec::from_iter(corners.filter(|&corner| board.fits(class, corner)));
    // A game that is under way may have left a block where it could not have gone.
    corners.extend(members.iter().map(|&block| start[block]).chain(can_leave.then_some(Cell::OUT)));
    corners.sort_unstable();
    corners.dedup();
    corners
}

impl<'a> OneBlockMoves<&Layout<'a>> {
    pub fn step_rules(self, class: ClassId) -> StepRules<'a> {
        StepRules::new(self.map(|layout| layout.puzzle), class, self.gap_count)
    }
}

impl OfPuzzle for &Layout<'_> {
    fn puzzle(&self) -> &Puzzle {
        self.puzzle
    }
}

struct Builder<'a> {
    puzzle: &'a Puzzle,
    gap_count: usize,
    groups: Vec<Group>,
    places: Vec<Place>,
    start: Vec<PlaceId>,
    /// The latest place with its corner on each cell.
    latest: Grid<PlaceId>,
    covered: Grid<bool>,
    memory: Reservation<'a>,
}

impl<'a> Builder<'a> {
    fn new(puzzle: &'a Puzzle, memory: &'a MemoryPool) -> Result<Self, Limit> {
        let size = puzzle.board().size();
        Ok(Self {
            puzzle,
            gap_count: puzzle.max_gap_count(),
            groups: Vec::new(),
            places: Vec::new(),
            start: Vec::new(),
            latest: Grid::filled(size, NOWHERE),
            covered: Grid::filled(size, false),
            memory: memory.reserve(0)?,
        })
    }

    /// Adds a group with these corners, which are sorted, for those blocks that start on one. Without
    /// step rules, its places have no steps between them. No block leaves over a cell that fails `can_empty`.
    fn add_group<'b>(
        &mut self,
        class: ClassId,
        corners: &[Cell],
        rules: Option<&StepRules>,
        can_empty: impl Fn(Cell) -> bool + Copy,
        blocks: impl Iterator<Item = &'b BlockId>,
    ) -> Result<(), Limit> {
        // Reserve twice the size, to allow for the vector's spare capacity.
        self.memory.grow(2 * corners.len() * size_of::<Place>())?;
        if self.places.spare_capacity_mut().len() < corners.len() {
            let more = corners.len().max(self.places.len());
            try_reserve(&mut self.places, more)?;
        }
        let places = self.places.len() as PlaceId..(self.places.len() + corners.len()) as PlaceId;
        let out = (corners.last() == Some(&Cell::OUT)).then(|| places.end - 1);
        let hidden =
            corners.binary_search(&Cell::HIDDEN).ok().map(|index| places.start + index as PlaceId);
        for (&corner, place) in corners.iter().zip(places.clone()).filter(|it| it.0.is_on_board()) {
            self.latest[corner] = place;
        }
        let place_at = |corner| match corner {
            Cell::OUT => out,
            Cell::HIDDEN => hidden,
            _ => self.latest.get(corner).copied().filter(|place| places.contains(place)),
        };

        for &corner in corners {
            let next = Direction::ALL.map(|direction| {
                rules
                    .and_then(|it| match it.destination(corner, direction)? {
                        Cell::OUT => it.destination_if_free(corner, direction, can_empty),
                        next => Some(next),
                    })
                    .and_then(place_at)
                    .unwrap_or(NOWHERE)
            });
            self.places.push(Place { group: self.groups.len() as u32, corner, next });
            self.puzzle.classes()[class]
                .shape
                .cells_at(corner)
                .for_each(|cell| self.covered[cell] = true);
            for edge in Direction::ALL.into_iter().filter(|&edge| Some(next[edge as usize]) == out)
            {
                let on_the_way = rules.iter().flat_map(|it| it.entered_cells(corner, edge));
                on_the_way.for_each(|cell| self.covered[cell] = true);
            }
        }
        let first_slot = self.start.len();
        self.start.extend(blocks.filter_map(|&block| place_at(self.puzzle.start()[block])));
        self.start[first_slot..].sort_unstable();
        self.groups.push(Group { class, places, slots: first_slot..self.start.len() });
        Ok(())
    }

    fn finish(self, frozen: Vec<bool>) -> Layout<'a> {
        let mut bits = 0;
        let bit_of = Grid::from_fn(self.covered.size(), |cell| {
            let bit = bits;
            bits += u32::from(self.covered[cell]);
            bit
        });
        let Self { puzzle, gap_count, groups, places, start, memory, .. } = self;
        let packing = Packing::new(&groups);
        Layout {
            puzzle,
            groups,
            places,
            start,
            packing,
            frozen,
            bit_of,
            bits: bits as usize,
            gap_count,
            _memory: memory,
        }
    }
}
