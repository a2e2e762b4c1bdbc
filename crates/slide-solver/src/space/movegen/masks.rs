//! The step rules as bitmasks, so that testing a step is one intersection with the occupied cells.

use slide_model::Direction;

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
    pub fn of_group(layout: &Layout, group: &Group) -> impl Iterator<Item = Self> {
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
pub fn masks64(layout: &Layout) -> Vec<MoveMasks<u64>> {
    layout.groups.iter().flat_map(|group| MoveMasks::of_group(layout, group)).collect()
}
