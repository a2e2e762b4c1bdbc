//! Walls, which no block may enter, and gates, which only some may.

use serde::{Deserialize, Serialize};

use super::obstacle::Obstacle;
use crate::geometry::Cell;
use crate::properties::Properties;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Terrain {
    Floor,
    Wall,
    Gate,
}

impl Terrain {
    #[inline]
    pub(crate) fn obstacle(self, cell: Cell, passes_gates: bool) -> Option<Obstacle> {
        match self {
            Self::Floor => None,
            Self::Wall => Some(Obstacle::Wall(cell)),
            Self::Gate => (!passes_gates).then_some(Obstacle::Gate(cell)),
        }
    }

    pub(crate) fn properties(self) -> Properties {
        match self {
            Self::Floor | Self::Wall => Properties::ALL,
            Self::Gate => Properties {
                is_reversible: true,
                moves_one_block: true,
                adds_no_blocks: true,
                has_only_free_tiles: false,
                is_leaving_harmless: true,
                blocks_only_obstruct: true,
                is_basic: true,
            },
        }
    }
}
