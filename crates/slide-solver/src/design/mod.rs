//! The search for the hardest puzzles that fit a board.
//!
//! The work is cut into *stocks*, which say how many blocks there are of each kind. Moving a block
//! up or left cannot go on for ever, so every component has a *sink* from which neither is
//! possible. One search from a sink shows that most components cannot be wide enough to matter,
//! and only the rest have their diameters measured. The general engine then checks the winners.

mod finalists;
mod flood;
mod frame;
mod leaders;
mod mirror;
mod sinks;
mod stock;
mod sweep;
mod tiling;

use std::collections::BTreeSet;

use slide_model::{Metric, Size};

pub use self::finalists::{Design, DesignError};
pub use self::leaders::RankedComponent;
pub use self::sweep::DesignSearch;
pub use self::tiling::Tiling;

/// Changes whenever the stocks would be dealt to shards in another way.
pub const SHARDING_VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shapes {
    Rectangles,
    Polyominoes,
}

impl Shapes {
    pub const ALL: [Self; 2] = [Self::Rectangles, Self::Polyominoes];

    pub fn name(self) -> &'static str {
        ["rectangles", "polyominoes"][self as usize]
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|shapes| shapes.name() == name)
    }

    /// A board must fit a word, and every way to place a block must be listed.
    pub fn most_cells(self) -> usize {
        [32, 25][self as usize]
    }
}

/// What to search for. The board has at least one gap and one block, and the metric is not `multi`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DesignSpec {
    pub size: Size,
    pub gaps: usize,
    pub top: usize,
    pub metric: Metric,
    pub shapes: Shapes,
}

/// One part of a search. `number` counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub number: usize,
    pub of: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, of: 1 };
}

/// All that is needed to go on with a search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Checkpoint {
    /// The stocks that are done, by name, such as `2x2 2x1*4 1x1*4`.
    pub finished: BTreeSet<String>,
    pub leaders: Vec<RankedComponent>,
}
