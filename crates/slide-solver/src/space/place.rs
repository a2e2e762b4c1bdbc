//! A place is somewhere that a block of some class can stand.

use std::ops::Range;

use slide_model::{Cell, ClassId};

/// Places are numbered group by group, and in reading order within a group. If the group's blocks
/// can leave the board, its last place stands for that. The place of hidden blocks comes before that one.
pub type PlaceId = u32;

pub const NOWHERE: PlaceId = PlaceId::MAX;

/// Interchangeable blocks that share their places. This is a whole class, or the part of a class
/// that is confined to one lane or one connected area of the board.
#[derive(Clone, Debug)]
pub struct Group {
    pub class: ClassId,
    pub places: Range<PlaceId>,
    /// A state is a list of places, and these are the indices of this group's blocks in that list.
    pub slots: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub group: u32,
    pub corner: Cell,
    /// For each direction, the place that a step leads to, or [`NOWHERE`] if there is no such step.
    pub next: [PlaceId; 4],
}
