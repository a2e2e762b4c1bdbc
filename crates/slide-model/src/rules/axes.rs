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
}

impl Axes {
    pub fn allow(self, direction: Direction) -> bool {
        match self {
            Self::Free => true,
            Self::Horizontal => direction.is_horizontal(),
            Self::Vertical => !direction.is_horizontal(),
        }
    }

    pub fn name(self) -> &'static str {
        ["free", "horizontal", "vertical"][self as usize]
    }

    pub(crate) fn obstacle(self, direction: Direction) -> Option<Obstacle> {
        (!self.allow(direction)).then_some(Obstacle::AxisLock)
    }

    pub fn mirrored(self, symmetry: Symmetry) -> Self {
        match (self, symmetry.is_transposing()) {
            (Self::Horizontal, true) => Self::Vertical,
            (Self::Vertical, true) => Self::Horizontal,
            (Self::Free | Self::Horizontal | Self::Vertical, _) => self,
        }
    }

    pub(crate) fn properties(self) -> Properties {
        match self {
            Self::Free => Properties::ALL,
            Self::Horizontal | Self::Vertical => Properties {
                is_reversible: true,
                moves_one_block: true,
                has_only_free_tiles: false,
                is_leaving_harmless: true,
                is_basic: true,
            },
        }
    }
}
