//! Ways to count moves.

use serde::{Deserialize, Serialize};

use crate::puzzle::Puzzle;
use crate::step::Step;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Metric {
    Unit,
    Straight,
    Finger,
    Multi,
    Pushes,
}

impl Metric {
    pub const ALL: [Self; 5] =
        [Self::Unit, Self::Straight, Self::Finger, Self::Multi, Self::Pushes];

    pub fn name(self) -> &'static str {
        ["unit", "straight", "finger", "multi", "pushes"][self as usize]
    }

    /// What one move is called.
    pub fn noun(self) -> &'static str {
        ["unit move", "straight move", "finger move", "multi move", "push"][self as usize]
    }

    pub fn plural(self) -> &'static str {
        ["unit moves", "straight moves", "finger moves", "multi moves", "pushes"][self as usize]
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|metric| metric.name().eq_ignore_ascii_case(name))
    }

    pub fn applies_to(self, puzzle: &Puzzle) -> bool {
        match self {
            Self::Unit => true,
            Self::Straight | Self::Finger => !puzzle.board().tilts(),
            Self::Multi => puzzle.is_tile_puzzle(),
            Self::Pushes => puzzle.has_pushers(),
        }
    }

    /// Whether `next` belongs to the same move as the step before it. In `pushes` a step costs what it
    /// costs whatever came before, and only a [`Route`](crate::Route) knows which steps were free.
    pub fn joins(self, previous: Step, next: Step) -> bool {
        match self {
            Self::Unit | Self::Pushes => false,
            Self::Straight => previous == next,
            Self::Finger => previous.block == next.block,
            Self::Multi => previous.direction == next.direction,
        }
    }

    /// Whether no route has more moves in this metric than in the other.
    pub fn never_exceeds(self, other: Self) -> bool {
        self == other
            || other == Self::Unit
            || other == Self::Straight && matches!(self, Self::Finger | Self::Multi)
    }
}

impl std::fmt::Display for Metric {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
