//! What a step does. Undo, words, pictures and exports go by this, and need know nothing of the rules.

use smallvec::SmallVec;

use crate::geometry::{Cell, Direction};
use crate::step::BlockId;

/// One block going one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub block: BlockId,
    /// Where its corner stood.
    pub from: Cell,
    pub direction: Direction,
    /// The cells that it goes while it is wholly on the board. That may be none if it leaves.
    pub distance: i16,
    pub leaves: bool,
}

impl Shift {
    /// Where its corner ends.
    #[inline]
    pub fn to(self) -> Cell {
        if self.leaves { Cell::OUT } else { self.from.steps(self.direction, self.distance) }
    }

    /// The cells that it is seen to go, where leaving counts as one more.
    pub fn visible_distance(self) -> i16 {
        self.distance + i16::from(self.leaves)
    }
}

/// The shifts of a legal step, in order. They may be of any blocks, and a block may make several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transition(SmallVec<[Shift; 1]>);

impl Transition {
    #[inline]
    pub fn shifts(&self) -> &[Shift] {
        &self.0
    }

    /// The corners to give the blocks, in this order, to play the step.
    #[inline]
    pub fn ends(&self) -> impl Iterator<Item = (BlockId, Cell)> + Clone {
        self.0.iter().map(|shift| (shift.block, shift.to()))
    }

    /// The corners to give the blocks, in this order, to take the step back.
    #[inline]
    pub fn starts(&self) -> impl Iterator<Item = (BlockId, Cell)> + Clone {
        self.0.iter().rev().map(|shift| (shift.block, shift.from))
    }
}

impl From<Shift> for Transition {
    #[inline]
    fn from(shift: Shift) -> Self {
        Self(SmallVec::from_buf([shift]))
    }
}

/// All that one block does in a straight line, over one or more steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    pub shift: Shift,
    pub steps: usize,
}

impl Slide {
    /// Adds a step's shifts to the slides of the steps before it.
    pub(crate) fn extend(slides: &mut Vec<Self>, transition: &Transition) {
        for &shift in transition.shifts() {
            let last = slides.iter_mut().rfind(|it| it.shift.block == shift.block);
            match last.filter(|it| it.shift.direction == shift.direction) {
                Some(Self { shift: whole, steps }) => {
                    (whole.distance, whole.leaves) =
                        (whole.distance + shift.distance, shift.leaves);
                    *steps += 1;
                }
                None => slides.push(Self { shift, steps: 1 }),
            }
        }
    }
}
