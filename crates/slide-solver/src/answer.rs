//! What a search finds out.

use serde::{Deserialize, Serialize};
use slide_model::{BlockId, Cell, ClassId, Route};

use crate::limit::Limit;

/// Whether a search for the optimum must return a route, or only the number of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Count,
    /// The count, with the route too if that adds little to the search and would be slow to find again.
    CountAndCheapRoute,
    Route,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// The fewest moves, proved. The route is included if it was asked for.
    Optimal {
        length: u32,
        route: Option<Route>,
    },
    /// Proved solvable, but the optimum is known only within bounds. `limit` is what ran out, if
    /// anything did.
    Solvable {
        bounds: Bounds,
        route: Option<Route>,
        limit: Option<Limit>,
    },
    Unsolvable(UnsolvableReason),
    /// No solution has fewer than `at_least` moves, and there may be none at all.
    Undecided {
        at_least: u32,
        limit: Limit,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    pub lower: u32,
    /// The length of a known route.
    pub upper: Option<u32>,
}

/// The proof that a puzzle is unsolvable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnsolvableReason {
    /// Every reachable state was seen. `states` is their number, unless a short cut, such as
    /// merging mirror images, kept the search from counting them.
    Exhausted { states: Option<u64> },
    /// The start and the target have different permutation parity. Exchanging the tiles in `swap`
    /// would make the puzzle solvable.
    Parity { swap: Option<(BlockId, BlockId)> },
    /// The target needs this block to move, or to get out of the way, and it never can.
    Frozen(BlockId),
    /// The board and the move rules keep blocks of this class from where they are wanted.
    OutOfReach(ClassId),
    /// Each of several goals or offsets is ruled out without search, not all for one reason.
    NoGoalFits,
    /// The shape of the board keeps some tiles from the wanted arrangement, and `tile` is one of
    /// them. Exchanging the tiles in `swap` would make the puzzle solvable.
    Trapped { trap: Obstruction, tile: BlockId, swap: Option<(BlockId, BlockId)> },
    /// The region around this cell has fewer gaps than the target leaves empty there.
    TooFewGaps(Cell),
}

/// How the shape of the board restricts its tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstruction {
    /// Tiles cannot pass each other in a corridor.
    Corridor,
    /// Tiles keep their cyclic order in a ring.
    Ring,
    /// With one gap, no tile leaves its part of the board, which is a biconnected component.
    Part,
    /// With one gap, the tiles of each part keep their permutation parity.
    Parity,
}

impl Answer {
    /// What is known of the optimum. An unsolvable puzzle has none.
    pub fn bounds(&self) -> Option<Bounds> {
        match *self {
            Self::Optimal { length, .. } => Some(Bounds { lower: length, upper: Some(length) }),
            Self::Solvable { bounds, .. } => Some(bounds),
            Self::Undecided { at_least, .. } => Some(Bounds { lower: at_least, upper: None }),
            Self::Unsolvable(_) => None,
        }
    }

    pub fn optimum(&self) -> Option<u32> {
        match *self {
            Self::Optimal { length, .. } => Some(length),
            _ => None,
        }
    }

    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Optimal { route, .. } | Self::Solvable { route, .. } => route.as_ref(),
            _ => None,
        }
    }

    pub fn is_solvable(&self) -> bool {
        matches!(self, Self::Optimal { .. } | Self::Solvable { .. })
    }

    /// What ran out, if a larger budget could improve this answer.
    pub fn limit(&self) -> Option<Limit> {
        match *self {
            Self::Solvable { limit, .. } => limit,
            Self::Undecided { limit, .. } => Some(limit),
            _ => None,
        }
    }
}
