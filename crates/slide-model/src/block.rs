//! Blocks, and the classes of interchangeable ones.

use crate::geometry::{Cell, Direction};
use crate::shape::Shape;

/// A block's index. Blocks are numbered in reading order on the starting board.
pub type BlockId = usize;

/// A class's index. Classes are numbered in the order of their first blocks.
pub type ClassId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
}

/// What distinguishes a block from others that have the same shape and move rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    Unlabeled,
    /// The block's name, which several tiles may share.
    Named,
    /// The number of an `alike` group.
    Group(usize),
}

/// How the blocks of one class look and move.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Class {
    pub shape: Shape,
    pub axes: Axes,
    pub passes_gates: bool,
}

/// A block as its author describes it.
#[derive(Clone, Debug)]
pub struct BlockSpec {
    pub name: String,
    pub class: Class,
    pub label: Label,
    pub corner: Cell,
}

#[derive(Clone, Debug, PartialEq, Eq)]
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
