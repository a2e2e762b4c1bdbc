//! Ways to count moves.

use crate::puzzle::Puzzle;
use crate::step::Step;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Metric {
    Unit,
    Straight,
    Finger,
    Multi,
}

impl Metric {
    pub const ALL: [Self; 4] = [Self::Unit, Self::Straight, Self::Finger, Self::Multi];

    pub fn name(self) -> &'static str {
        ["unit", "straight", "finger", "multi"][self as usize]
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|metric| metric.name().eq_ignore_ascii_case(name))
    }

    pub fn applies_to(self, puzzle: &Puzzle) -> bool {
        self != Self::Multi || puzzle.is_tile_puzzle()
    }

    /// Whether `next` belongs to the same move as the step before it.
    pub fn joins(self, previous: Step, next: Step) -> bool {
        match self {
            Self::Unit => false,
            Self::Straight => previous == next,
            Self::Finger => previous.block == next.block,
            Self::Multi => previous.direction == next.direction,
        }
    }

    /// Whether no route has more moves in this metric than in the other.
    pub fn never_exceeds(self, other: Self) -> bool {
        self == other || other == Self::Unit || other == Self::Straight && self != Self::Unit
    }
}

impl std::fmt::Display for Metric {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
