//! Blocks, and the classes of interchangeable ones.

use serde::{Deserialize, Serialize};

use crate::cell_set::CellSet;
use crate::geometry::{Cell, Direction, Size};
use crate::properties::Properties;
use crate::rules::axes::Axes;
use crate::rules::exits::{self, Exit};
use crate::rules::motion::Motion;
use crate::rules::regions;
use crate::shape::Shape;
use crate::symmetry::Symmetry;

/// A class's index. Classes are numbered in the order of their first blocks.
pub type ClassId = usize;

/// What distinguishes a block from others that have the same shape and move rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Label {
    Unlabeled,
    /// The block's name, which several tiles may share.
    Named,
    /// The number of an `alike` group.
    Group(usize),
}

/// How the blocks of one class look and move.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Class {
    pub shape: Shape,
    pub axes: Axes,
    pub passes_gates: bool,
    pub motion: Motion,
    /// The cells that its region closes to it. None of them is a wall.
    pub closed: CellSet,
    /// They are sorted, and no two are equal.
    pub exits: Vec<Exit>,
}

impl Class {
    /// A class with no move rule of its own.
    pub fn free(shape: Shape) -> Self {
        Self {
            shape,
            axes: Axes::Free,
            passes_gates: false,
            motion: Motion::Stepwise,
            closed: CellSet::default(),
            exits: Vec::new(),
        }
    }

    /// The row or the column that a block at this corner keeps to, if it moves on one axis.
    pub fn lane(&self, corner: Cell) -> Option<i16> {
        self.axes.lane().map(|way| Exit::along(way, corner))
    }

    pub fn properties(&self) -> Properties {
        // Passing gates makes a difference only on a board that has them, which has its own say.
        let Self { shape, axes, passes_gates: _, motion, closed, exits } = self;
        Properties::shared_by([
            Properties { has_only_free_tiles: shape.is_single(), ..Properties::ALL },
            axes.properties(),
            motion.properties(),
            regions::properties(closed),
            exits::properties(exits),
        ])
    }

    pub fn mirrored(&self, symmetry: Symmetry, board: Size) -> Self {
        Self {
            shape: symmetry.shape(&self.shape),
            axes: self.axes.mirrored(symmetry),
            passes_gates: self.passes_gates,
            motion: self.motion,
            closed: regions::mirrored(&self.closed, symmetry, board),
            exits: exits::mirrored(&self.exits, symmetry, board),
        }
    }

    /// Whether a block at this corner touches that edge, within one of its exits.
    #[inline]
    pub fn is_at_exit(&self, corner: Cell, edge: Direction, board: Size) -> bool {
        self.exits.iter().any(|exit| exit.edge == edge && exit.spans(corner, self.shape.size()))
            && self.shape.touches(corner, edge, board)
    }
}

/// A block as its author describes it.
#[derive(Clone, Debug)]
pub struct BlockSpec {
    pub name: String,
    pub class: Class,
    pub label: Label,
    pub corner: Cell,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    pub name: String,
    /// Counts from 1 among the blocks that share this name, if any do.
    pub ordinal: Option<usize>,
    pub class: ClassId,
    pub label: Label,
}

impl Block {
    /// What a solution calls this block: `A`, or `o.2`.
    pub fn unique_name(&self) -> String {
        match self.ordinal {
            Some(ordinal) => format!("{}.{ordinal}", self.name),
            None => self.name.clone(),
        }
    }
}

/// If the name is a number, a key that sorts numbers of any length by value.
pub fn number_in(name: &str) -> Option<(usize, &str)> {
    let digits = name.trim_start_matches('0');
    name.bytes().all(|byte| byte.is_ascii_digit()).then_some((digits.len(), digits))
}

pub fn is_numbered_tile(name: &str, shape: &Shape) -> bool {
    shape.is_single() && number_in(name).is_some()
}
