//! The parts into which a route is divided.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::geometry::{Cell, Direction};
use crate::step::BlockId;

/// A stage as a reader sees it, whether it is a method's, an author's or one that was worked out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedStage {
    pub name: String,
    pub steps: Range<usize>,
    /// A move belongs to the stage in which it begins.
    pub moves: Range<usize>,
    /// The blocks that it is about.
    pub blocks: Vec<BlockId>,
    /// The blocks that a method moves no more, besides those that earlier stages locked.
    pub locks: Vec<BlockId>,
    pub lesson: Option<Lesson>,
}

/// What a trainer says of a method's stage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Lesson {
    /// What is being finished, such as "row 1".
    pub line: String,
    /// A sentence that says what the stage is for.
    pub why: String,
    /// Where it takes its tiles.
    pub cells: Vec<Cell>,
}

/// A stage of a person's method. It holds no names, so that a route is also valid for a puzzle that differs only in names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stage {
    pub kind: StageKind,
    /// Its part of the route's steps.
    pub steps: Range<usize>,
    /// The tiles being placed: one, the last two of a line in order, or those of the last 2×2.
    pub tiles: Vec<BlockId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StageKind {
    /// The tiles are home already, so there are no steps.
    Keep,
    Place,
    /// The second of a pair leaves the corner, where parking the first would trap it.
    ClearCorner,
    /// The first of a pair goes to the second's home.
    ParkFirst,
    /// The second of a pair gets out of the dead end at the first's home.
    Free,
    /// The second of a pair goes to this side of the first.
    ParkSecond(Direction),
    SlideHome,
    Turn,
    /// A stage that was cut short, because the target was met before its end.
    Finish,
}

impl Stage {
    /// The tiles that never move after this stage, besides those that earlier stages locked.
    pub fn locks(&self) -> &[BlockId] {
        match self.kind {
            StageKind::Keep | StageKind::Place | StageKind::SlideHome | StageKind::Turn => {
                &self.tiles
            }
            StageKind::ClearCorner
            | StageKind::ParkFirst
            | StageKind::Free
            | StageKind::ParkSecond(_)
            | StageKind::Finish => &[],
        }
    }
}
