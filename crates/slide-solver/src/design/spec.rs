//! What a design search is asked to do.

use slide_model::{Metric, Size};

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

    /// The largest board that can be searched. Its cells must fit in 32 bits, and every way to
    /// place a block on it must be listed.
    pub fn most_cells(self) -> usize {
        [32, 25][self as usize]
    }
}

/// What to search for. The board has at least one gap and one block, and the metric is not `multi`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DesignSpec {
    pub size: Size,
    pub gaps: usize,
    /// How many of the best designs to return.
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
