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
    /// Its last corner on the board.
    pub end: Cell,
    pub effect: Effect,
    pub cause: Cause,
    /// Shifts of one phase happen together. The step itself is phase 0, and each fall and match has its own.
    pub phase: u16,
}

/// Why a block takes part in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The player chose it.
    Choice,
    Push,
    Tilt,
    /// It falls, matches or comes out of another.
    Settling,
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
    /// It vanishes where it stands, with others of its name.
    Matches,
}

impl Shift {
    /// A block that has not yet set off.
    #[inline]
    pub(crate) fn at_rest(block: BlockId, from: Cell, direction: Direction, cause: Cause) -> Self {
        Self {
            block,
            from,
            direction,
            distance: 0,
            end: from,
            effect: Effect::Stays,
            cause,
            phase: 0,
        }
    }

    /// Whether it goes over the rim, and comes back on the other side.
    pub fn wraps(self) -> bool {
        self.end != self.from.steps(self.direction, self.distance)
    }

    /// Where its corner is last seen, which is beyond the rim if it exits.
    pub fn last_seen(self) -> Cell {
        self.end.steps(self.direction, (self.effect == Effect::Exits).into())
    }

    #[inline]
    pub fn leaves(self) -> bool {
        matches!(self.effect, Effect::Exits | Effect::Drops | Effect::Matches)
    }

    /// Where its corner ends.
    #[inline]
    pub fn to(self) -> Cell {
        if self.leaves() { Cell::OUT } else { self.end }
    }

    /// The cells that it is seen to go, where an exit counts as one more.
    pub fn visible_distance(self) -> i16 {
        self.distance + i16::from(self.effect == Effect::Exits)
    }
}

/// The shifts of a legal step, in order. They may be of any blocks, and a block may make several.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transition(SmallVec<[Shift; 1]>);

impl Transition {
    #[inline]
    pub fn shifts(&self) -> &[Shift] {
        &self.0
    }

    /// Whether the chosen block pushes another.
    #[inline]
    pub fn pushes(&self) -> bool {
        self.0.iter().any(|shift| shift.cause == Cause::Push)
    }

    /// How many phases it has.
    pub fn phases(&self) -> u16 {
        self.0.last().map_or(0, |shift| shift.phase + 1)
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
    pub(crate) fn extend(slides: &mut Vec<Self>, transition: &Transition) {
        for &shift in transition.shifts() {
            let own_steps = usize::from(shift.cause == Cause::Choice);
            // The player's slides stay in the order in which they were made.
            let comes_between =
                |it: &&mut Self| it.shift.block == shift.block || own_steps > 0 && it.is_chosen();
            let goes_on = |it: &&mut Self| {
                (it.shift.block, it.shift.direction, it.shift.cause, it.shift.effect)
                    == (shift.block, shift.direction, shift.cause, Effect::Stays)
                    && shift.effect != Effect::Matches
                    && it.shift.distance.checked_add(shift.distance).is_some()
            };
            match slides.iter_mut().rfind(comes_between).filter(goes_on) {
                Some(Self { shift: whole, steps }) => {
                    (whole.distance, whole.end, whole.effect) =
                        (whole.distance + shift.distance, shift.end, shift.effect);
                    *steps += own_steps;
                }
                None => slides.push(Self { shift, steps: own_steps }),
            }
        }
    }
}
