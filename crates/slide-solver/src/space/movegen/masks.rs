//! The step rules as bitmasks, so that testing a step is one intersection with the occupied cells.

use slide_model::Direction;

use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::{MemoryPool, Reservation, try_reserve};
use crate::proofs::OneBlockMoves;
use crate::space::bitboard::Bitboard;
use crate::space::layout::Layout;
use crate::space::place::{Group, NOWHERE, Place, PlaceId};

/// The steps from one place. Each array is indexed by [`Direction`].
pub struct MoveMasks<B: Bitboard> {
    /// The cells that each step needs empty. Where there is no step, the mask is never free.
    pub entered: [B::Mask; 4],
    /// The cells that the block covers.
    pub cells: B::Mask,
    pub next: [PlaceId; 4],
}

impl<B: Bitboard> MoveMasks<B> {
    /// The masks of each of the group's places, in order.
    pub fn of_group(layout: OneBlockMoves<&Layout>, group: &Group) -> impl Iterator<Item = Self> {
        let rules = layout.step_rules(group.class);
        group.places.clone().map(move |place| {
            let Place { corner, next, .. } = layout.places[place as usize];
            let entered = Direction::ALL.map(|direction| match next[direction as usize] {
                NOWHERE => B::never_free(),
                _ => B::mask(rules.entered_cells(corner, direction).map(|it| layout.bit_of[it])),
            });
            Self { entered, cells: B::mask(layout.covered_bits(place)), next }
        })
    }

    /// A bit for each direction in which no block is in the way.
    #[inline(always)]
    pub fn clear_directions(&self, occupied: &B) -> u32 {
        let is_clear = |direction: usize| !occupied.intersects(&self.entered[direction]);
        (0..4).map(|direction| u32::from(is_clear(direction)) << direction).sum()
    }
}

/// The masks of every place, on a board of up to 64 cells.
pub fn masks64(layout: OneBlockMoves<&Layout>) -> Vec<MoveMasks<u64>> {
    layout.groups.iter().flat_map(|group| MoveMasks::of_group(layout, group)).collect()
}

/// The masks of every place, which all the forks of a lister share.
pub struct MaskTable<'a, B: Bitboard> {
    pub masks: Vec<MoveMasks<B>>,
    pub bits: usize,
    _memory: Reservation<'a>,
}

impl<'a, B: Bitboard> MaskTable<'a, B> {
    pub fn new(
        layout: OneBlockMoves<&Layout>,
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut reservation = memory.reserve(layout.places.len() * size_of::<MoveMasks<B>>())?;
        let mut masks = Vec::new();
        try_reserve(&mut masks, layout.places.len())?;
        for group in &layout.groups {
            budget.check()?;
            let shape = &layout.puzzle.classes()[group.class].shape;
            reservation.grow(group.places.len() * 5 * B::heap_bytes(shape.cells().len()))?;
            masks.extend(MoveMasks::of_group(layout, group));
        }
        Ok(Self { masks, bits: layout.bits, _memory: reservation })
    }

    /// Sets the bitboard to the cells that the blocks of the state cover.
    #[inline(always)]
    pub fn load(&self, state: &[PlaceId], occupied: &mut B) {
        occupied.clear();
        state.iter().for_each(|&place| occupied.toggle(&self.masks[place as usize].cells));
    }
}
