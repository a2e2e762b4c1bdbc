//! The places where blocks can stand, and the steps between them.

use std::ops::Range;

use slide_model::{BlockId, Cell, Class, ClassId, Direction, Grid, Puzzle};

use super::frozen::{can_ever_step, frozen_blocks};
use super::key::Packing;
use crate::memory::{MemoryPool, Reservation};
use crate::{Budget, Limit};

/// Places are numbered group by group, and in reading order within a group.
pub type PlaceId = u32;

pub const NOWHERE: PlaceId = PlaceId::MAX;

/// Interchangeable blocks that share their places: a class, or the part of it in one lane or room.
#[derive(Clone, Debug)]
pub struct Group {
    pub class: ClassId,
    pub places: Range<PlaceId>,
    /// The positions that its blocks take in a state.
    pub slots: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub group: u32,
    pub corner: Cell,
    /// Where a step leads, by [`Direction`].
    pub next: [PlaceId; 4],
}

pub struct Layout<'a> {
    pub puzzle: &'a Puzzle,
    /// In order of class.
    pub groups: Vec<Group>,
    pub places: Vec<Place>,
    pub start: Vec<PlaceId>,
    pub packing: Packing,
    /// Blocks that are left out of the states because they can never move.
    pub frozen: Vec<bool>,
    /// A bit for each cell that some place covers, in reading order. The others never matter.
    pub bit_of: Grid<u32>,
    pub bits: usize,
    _memory: Reservation<'a>,
}

impl<'a> Layout<'a> {
    /// Only the places that blocks might reach from the start.
    pub fn reachable(
        puzzle: &'a Puzzle,
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let occupants = puzzle.occupants(puzzle.start());
        let frozen = frozen_blocks(puzzle, &occupants);
        let mut builder = Builder::new(puzzle, memory)?;
        let mut seen = Grid::filled(puzzle.board().size(), usize::MAX);
        for (id, members) in puzzle.members().iter().enumerate() {
            let class = &puzzle.classes()[id];
            let directions = builder.directions(class);
            let moving = members.iter().filter(|&&block| !frozen[block]);
            for &first in moving.clone() {
                budget.check()?;
                if std::mem::replace(&mut seen[puzzle.start()[first]], id) == id {
                    continue;
                }
                let mut corners = vec![puzzle.start()[first]];
                let mut done = 0;
                while let Some(&corner) = corners.get(done) {
                    done += 1;
                    for next in directions.iter().map(|&direction| corner.step(direction)) {
                        if seen.get(next).is_some_and(|&class| class != id)
                            && puzzle.board().fits(class, next)
                            && class
                                .shape
                                .cells_at(next)
                                .all(|cell| occupants[cell].is_none_or(|b| !frozen[b]))
                        {
                            seen[next] = id;
                            corners.push(next);
                        }
                    }
                }
                corners.sort_unstable();
                builder.add_group(id, &corners, &directions, moving.clone())?;
            }
        }
        Ok(builder.finish(frozen))
    }

    /// Every place where a block fits, in any lane or room.
    pub fn everywhere(
        puzzle: &'a Puzzle,
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let board = puzzle.board();
        let mut builder = Builder::new(puzzle, memory)?;
        for (id, members) in puzzle.members().iter().enumerate() {
            budget.check()?;
            let class = &puzzle.classes()[id];
            let corners = board.size().corners_for(class.shape.size());
            let corners: Vec<Cell> = corners.filter(|&corner| board.fits(class, corner)).collect();
            builder.add_group(id, &corners, &builder.directions(class), members.iter())?;
        }
        Ok(builder.finish(vec![false; puzzle.blocks().len()]))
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

    pub fn groups_of(&self, class: ClassId) -> &[Group] {
        let first = self.groups.partition_point(|group| group.class < class);
        &self.groups[first..self.groups.partition_point(|group| group.class <= class)]
    }

    pub fn place(&self, class: ClassId, corner: Cell) -> Option<PlaceId> {
        self.groups_of(class).iter().find_map(|Group { places, .. }| {
            let among = &self.places[places.start as usize..places.end as usize];
            let index = among.binary_search_by_key(&corner, |place| place.corner).ok()?;
            Some(places.start + index as PlaceId)
        })
    }

    /// The bits of the cells that a block covers there, ascending.
    pub fn covered_bits(&self, place: PlaceId) -> impl Iterator<Item = u32> {
        self.class_at(place).shape.cells_at(self.corner(place)).map(|cell| self.bit_of[cell])
    }
}

struct Builder<'a> {
    puzzle: &'a Puzzle,
    gaps: usize,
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
            gaps: puzzle.gap_count(),
            groups: Vec::new(),
            places: Vec::new(),
            start: Vec::new(),
            latest: Grid::filled(size, NOWHERE),
            covered: Grid::filled(size, false),
            memory: memory.reserve(0)?,
        })
    }

    fn directions(&self, class: &Class) -> Vec<Direction> {
        Direction::ALL.into_iter().filter(|&way| can_ever_step(class, way, self.gaps)).collect()
    }

    /// Adds a group with these corners, which are sorted, for those blocks that start on one.
    fn add_group<'b>(
        &mut self,
        class: ClassId,
        corners: &[Cell],
        directions: &[Direction],
        blocks: impl Iterator<Item = &'b BlockId>,
    ) -> Result<(), Limit> {
        // Twice, for the vector's spare capacity.
        self.memory.grow(2 * corners.len() * size_of::<Place>())?;
        self.places.try_reserve(corners.len()).map_err(|_| Limit::Memory)?;
        let places = self.places.len() as PlaceId..(self.places.len() + corners.len()) as PlaceId;
        corners.iter().zip(places.clone()).for_each(|(&corner, place)| self.latest[corner] = place);
        let place_at =
            |corner| self.latest.get(corner).copied().filter(|place| places.contains(place));

        for &corner in corners {
            let mut next = [NOWHERE; 4];
            for &direction in directions {
                next[direction as usize] = place_at(corner.step(direction)).unwrap_or(NOWHERE);
            }
            self.places.push(Place { group: self.groups.len() as u32, corner, next });
            self.puzzle.classes()[class]
                .shape
                .cells_at(corner)
                .for_each(|cell| self.covered[cell] = true);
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
        let Self { puzzle, groups, places, start, memory, .. } = self;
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
            _memory: memory,
        }
    }
}
