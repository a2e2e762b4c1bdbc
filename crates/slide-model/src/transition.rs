//! What a step does. Undo, words, pictures and exports go by this, and need know nothing of the rules.

use smallvec::SmallVec;

use crate::geometry::{Cell, Direction};
use crate::step::{BlockId, Step};

/// One block going one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub block: BlockId,
    /// Where its corner stood.
    pub from: Cell,
    pub direction: Direction,
    /// The cells that it goes while it is wholly on the board. That may be none if it leaves.
    pub distance: i16,
    pub effect: Effect,
}

/// What becomes of a block in a shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Stays,
    /// It goes on through an exit.
    Exits,
    /// It has come onto a hole.
    Drops,
    /// It was hidden, and now stands where the shift starts.
    Appears,
}

impl Shift {
    #[inline]
    pub fn leaves(self) -> bool {
        matches!(self.effect, Effect::Exits | Effect::Drops)
    }

    /// Where its corner ends.
    #[inline]
    pub fn to(self) -> Cell {
        if self.leaves() { Cell::OUT } else { self.from.steps(self.direction, self.distance) }
    }

    /// The cells that it is seen to go, where an exit counts as one more.
    pub fn visible_distance(self) -> i16 {
        self.distance + i16::from(self.effect == Effect::Exits)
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
        let start =
            |shift: &Shift| if shift.effect == Effect::Appears { Cell::HIDDEN } else { shift.from };
        self.0.iter().rev().map(move |shift| (shift.block, start(shift)))
    }
}

impl Extend<Shift> for Transition {
    #[inline]
    fn extend<I: IntoIterator<Item = Shift>>(&mut self, shifts: I) {
        self.0.extend(shifts);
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
    /// The steps in which the player chose the block. With none, it only followed from another's.
    pub steps: usize,
}

impl Slide {
    pub fn is_chosen(&self) -> bool {
        self.steps > 0
    }

    /// Adds a step's shifts to the slides of the steps before it.
    pub(crate) fn extend(slides: &mut Vec<Self>, step: Step, transition: &Transition) {
        for &shift in transition.shifts() {
            let own_steps = usize::from(shift.block == step.block);
            let last = slides.iter_mut().rfind(|it| it.shift.block == shift.block);
            match last.filter(|it| {
                it.shift.direction == shift.direction && it.shift.effect == Effect::Stays
            }) {
                Some(Self { shift: whole, steps }) => {
                    (whole.distance, whole.effect) =
                        (whole.distance + shift.distance, shift.effect);
                    *steps += own_steps;
                }
                None => slides.push(Self { shift, steps: own_steps }),
            }
        }
    }
}
