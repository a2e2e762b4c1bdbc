//! Lanes: the directions in which a block may move.

use serde::{Deserialize, Serialize};

use super::obstacle::Obstacle;
use crate::geometry::Direction;
use crate::properties::Properties;
use crate::symmetry::Symmetry;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Axes {
    Free,
    Horizontal,
    Vertical,
    OneWay(Direction),
}

impl Axes {
    pub const ALL: [Self; 7] = [
        Self::Free,
        Self::Horizontal,
        Self::Vertical,
        Self::OneWay(Direction::Up),
        Self::OneWay(Direction::Down),
        Self::OneWay(Direction::Left),
        Self::OneWay(Direction::Right),
    ];

    pub fn allow(self, direction: Direction) -> bool {
        match self {
            Self::Free => true,
            Self::Horizontal => direction.is_horizontal(),
            Self::Vertical => !direction.is_horizontal(),
            Self::OneWay(way) => direction == way,
        }
    }

    /// The keyword of the rule.
    pub fn name(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Horizontal => "horizontal",
            Self::Vertical => "vertical",
            Self::OneWay(way) => ["upward", "downward", "leftward", "rightward"][way as usize],
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|axes| axes.name() == name)
    }

    /// "left and right", or "up".
    pub fn ways(self) -> &'static str {
        match self {
            Self::Free => "in any direction",
            Self::Horizontal => "left and right",
            Self::Vertical => "up and down",
            Self::OneWay(way) => way.name(),
        }
    }

    /// Right or down, if the block keeps to a row or to a column.
    pub fn lane(self) -> Option<Direction> {
        match self {
            Self::Free => None,
            Self::Horizontal | Self::OneWay(Direction::Left | Direction::Right) => {
                Some(Direction::Right)
            }
            Self::Vertical | Self::OneWay(Direction::Up | Direction::Down) => Some(Direction::Down),
        }
    }

    pub(crate) fn obstacle(self, direction: Direction) -> Option<Obstacle> {
        (!self.allow(direction)).then_some(Obstacle::WrongAxis)
    }

    pub fn mirrored(self, symmetry: Symmetry) -> Self {
        match (self, symmetry.is_transposing()) {
            (Self::Horizontal, true) => Self::Vertical,
            (Self::Vertical, true) => Self::Horizontal,
            (Self::OneWay(way), _) => Self::OneWay(symmetry.direction(way)),
            (Self::Free | Self::Horizontal | Self::Vertical, _) => self,
        }
    }

    pub(crate) fn properties(self) -> Properties {
        match self {
            Self::Free => Properties::ALL,
            Self::Horizontal | Self::Vertical => Properties {
                is_reversible: true,
                moves_one_block: true,
                adds_no_blocks: true,
                has_only_free_tiles: false,
                is_leaving_harmless: true,
                blocks_only_obstruct: true,
                is_basic: true,
            },
            Self::OneWay(_) => Properties {
                is_reversible: false,
                moves_one_block: true,
                adds_no_blocks: true,
                has_only_free_tiles: false,
                is_leaving_harmless: true,
                blocks_only_obstruct: true,
                is_basic: false,
            },
        }
    }
}
