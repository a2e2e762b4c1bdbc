//! Glides: how far one step takes a block.

use serde::{Deserialize, Serialize};

use super::obstacle::Obstacle;
use crate::properties::Properties;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Motion {
    /// One cell.
    Stepwise,
    /// As far as it can go.
    Glide,
    /// As far as it can go, and only if it is another block that stops it.
    Dock,
}

impl Motion {
    pub fn name(self) -> &'static str {
        ["stepwise", "glide", "dock"][self as usize]
    }

    /// Whether a block that has gone one cell goes on.
    pub(crate) fn goes_on(self) -> bool {
        self != Self::Stepwise
    }

    /// Why a block may not end its step where it has been stopped.
    pub(crate) fn obstacle(self, is_stopped_by_board: impl FnOnce() -> bool) -> Option<Obstacle> {
        (self == Self::Dock && is_stopped_by_board()).then_some(Obstacle::NothingToDockAt)
    }

    pub(crate) fn properties(self) -> Properties {
        match self {
            Self::Stepwise => Properties::ALL,
            Self::Glide | Self::Dock => Properties {
                is_reversible: false,
                moves_one_block: true,
                adds_no_blocks: true,
                has_only_free_tiles: false,
                // A glider may need the other block as a stop.
                is_leaving_harmless: false,
                blocks_only_obstruct: false,
                is_basic: false,
            },
        }
    }
}
