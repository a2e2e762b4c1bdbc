//! What a user can do to a drawn board. `docs/protocol.md` has the same list.

use serde::{Deserialize, Serialize};
use slide_model::{Cell, Direction, MAX_SIDE};

/// A row and a column, from 0. A block is known by any of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot(pub i16, pub i16);

impl Spot {
    /// One that is far off any board is brought nearer, so that no sum overflows.
    pub(crate) fn cell(self) -> Cell {
        let [row, column] =
            [self.0, self.1].map(|it| it.clamp(-(MAX_SIDE as i16), 2 * MAX_SIDE as i16));
        Cell::new(row, column)
    }
}

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Self {
        Self(cell.row, cell.column)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Gesture {
    Draw {
        cells: Vec<Spot>,
    },
    /// The block goes as far as this cell of it does.
    Move {
        from: Spot,
        to: Spot,
    },
    /// Without a corner, the block takes the nearest place at which it fits.
    Turn {
        at: Spot,
        corner: Option<Spot>,
    },
    Copy {
        at: Spot,
        corner: Option<Spot>,
        #[serde(default)]
        turned: bool,
    },
    /// It passes over blocks. A hole is for the block `user`, and for the others of its colour.
    Paint {
        ground: Ground,
        cells: Vec<Spot>,
        user: Option<Spot>,
    },
    /// It removes a block, or else the ground.
    Erase {
        cells: Vec<Spot>,
    },
    /// It builds a fence, or removes the one that is there.
    Fence {
        between: [Spot; 2],
    },
    /// It opens an exit as for a hole, or for all blocks. On one cell of an exit, it closes that.
    Exit {
        edge: Edge,
        first: i16,
        last: i16,
        user: Option<Spot>,
    },
    Resize {
        edge: Edge,
        grows: bool,
    },
    /// As `Move`, for where the target wants the block. Beyond the rim, that is out or at the edge. If the
    /// target asks for just this, it no longer does.
    Target {
        from: Spot,
        to: Spot,
    },
    TargetAllOut,
    ClearTarget,
    Colour {
        at: Spot,
        colour: Option<String>,
    },
    /// The rule is a keyword, such as `vertical` or `passive`.
    Rule {
        at: Spot,
        rule: String,
        on: bool,
    },
    /// The condition is as in `any 2`, or the name of a block.
    Lock {
        at: Spot,
        until: Option<String>,
    },
    /// `tilt` or `wrap`.
    BoardRule {
        rule: String,
        on: bool,
    },
    Metric {
        metric: String,
    },
    Name {
        name: String,
    },
    /// The position after these steps, by their numbers, becomes the board.
    StartFrom {
        steps: Vec<usize>,
    },
    Several {
        gestures: Vec<Self>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Ground {
    Floor,
    Wall,
    Gate,
    Hole,
    Stop,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Edge {
    Top,
    Bottom,
    Left,
    Right,
}

impl From<Direction> for Edge {
    fn from(direction: Direction) -> Self {
        [Self::Top, Self::Bottom, Self::Left, Self::Right][direction as usize]
    }
}

impl From<Edge> for Direction {
    fn from(edge: Edge) -> Self {
        Self::ALL[edge as usize]
    }
}
