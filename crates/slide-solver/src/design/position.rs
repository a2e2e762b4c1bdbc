//! A position as three bitboards. They show the outlines of the blocks, so one representation
//! serves every block set.

use crate::space::key::Key;

/// Each field has a bit for each cell, in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BitPosition {
    pub gaps: u32,
    /// The cells that belong to the same block as their neighbour on that side.
    pub right: u32,
    pub down: u32,
}

impl BitPosition {
    #[inline(always)]
    pub fn key(self) -> Key<2> {
        Key([u64::from(self.gaps) | u64::from(self.right) << 32, self.down.into()])
    }

    #[inline(always)]
    pub fn from_key(&Key([first, second]): &Key<2>) -> Self {
        Self { gaps: first as u32, right: (first >> 32) as u32, down: second as u32 }
    }
}
