//! Blocks, and the classes of interchangeable ones.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::cell_set::CellSet;
use crate::colour::Colour;
use crate::geometry::{Cell, Direction, Size};
use crate::properties::Properties;
use crate::rules::axes::Axes;
use crate::rules::conditions::{Condition, Departures, KeyId};
use crate::rules::exits::{self, Exit};
use crate::rules::motion::Motion;
use crate::rules::{locks, regions};
use crate::shape::Shape;
use crate::step::BlockId;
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
    /// Those of the board's holes into which it drops.
    pub holes: CellSet,
    /// It cannot move unless all of these hold. They are sorted, and no two are equal.
    pub locks: Vec<Condition>,
    /// How conditions refer to it, if any does.
    pub key: Option<KeyId>,
    /// The most other blocks that one of its steps may move.
    pub push_limit: u16,
    /// The player cannot choose it.
    pub is_passive: bool,
    /// The way that it falls after each step. That is down, except in a mirror image.
    pub falls: Option<Direction>,
    /// It leaves when it comes to rest beside another of its class. It must be 1×1 and labeled.
    pub matches: bool,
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
            holes: CellSet::default(),
            locks: Vec::new(),
            key: None,
            push_limit: 0,
            is_passive: false,
            falls: None,
            matches: false,
        }
    }

    /// The row or the column that a block at this corner keeps to, if it moves on one axis.
    pub fn lane(&self, corner: Cell) -> Option<i16> {
        self.axes.lane().map(|way| Exit::along(way, corner))
    }

    pub fn properties(&self) -> Properties {
        // The rules that are left out here concern other blocks or the board too, so the puzzle asks them.
        let Self {
            shape,
            axes,
            passes_gates: _,
            motion,
            closed,
            exits,
            holes: _,
            locks,
            key: _,
            push_limit: _,
            is_passive: _,
            falls: _,
            matches: _,
        } = self;
        Properties::shared_by([
            Properties { has_only_free_tiles: shape.is_single(), ..Properties::ALL },
            axes.properties(),
            motion.properties(),
            regions::properties(closed),
            exits::properties(exits),
            locks::properties(locks),
        ])
    }

    pub fn mirrored(&self, symmetry: Symmetry, board: Size) -> Self {
        Self {
            shape: symmetry.shape(&self.shape),
            axes: self.axes.mirrored(symmetry),
            passes_gates: self.passes_gates,
            motion: self.motion,
            closed: self.closed.mirrored(symmetry, board),
            holes: self.holes.mirrored(symmetry, board),
            locks: self.locks.clone(),
            key: self.key,
            push_limit: self.push_limit,
            is_passive: self.is_passive,
            falls: self.falls.map(|way| symmetry.direction(way)),
            matches: self.matches,
            exits: exits::mirrored(&self.exits, symmetry, board),
        }
    }

    /// The class of a block that is turned clockwise on the same board. It keeps its rules, but a car turns its lane too.
    pub fn turned(&self) -> Self {
        let axes = if self.is_lengthwise() {
            self.axes.mirrored(Symmetry::QUARTER_TURN)
        } else {
            self.axes
        };
        Self { shape: Symmetry::QUARTER_TURN.shape(&self.shape), axes, ..self.clone() }
    }

    /// Whether it slides just along its longer side.
    pub fn is_lengthwise(&self) -> bool {
        let size = self.shape.size();
        match self.axes {
            Axes::Horizontal => size.columns > size.rows,
            Axes::Vertical => size.rows > size.columns,
            Axes::Free | Axes::OneWay(_) => false,
        }
    }

    /// Whether it has an exit or a hole, or matches.
    pub fn can_leave(&self) -> bool {
        !self.exits.is_empty() || !self.holes.is_empty() || self.matches
    }

    /// Those of its exits in that direction at which a block with this corner stands, open or not.
    #[inline]
    pub fn exits_at(
        &self,
        corner: Cell,
        edge: Direction,
        board: Size,
    ) -> impl Iterator<Item = &Exit> {
        let size = self.shape.size();
        self.exits
            .iter()
            .filter(move |exit| exit.edge == edge && exit.is_reached_by(corner, size, board))
    }

    #[inline]
    pub fn is_at_exit(&self, corner: Cell, edge: Direction, board: Size) -> bool {
        self.exits_at(corner, edge, board).next().is_some()
    }

    /// Restates its conditions as if the blocks that have left had never been there.
    pub(crate) fn count_from(&mut self, departures: Departures) {
        let restated = |condition| match (condition, departures.count % 2) {
            (Condition::OddOut, 1) => Some(Condition::EvenOut),
            (Condition::EvenOut, 1) => Some(Condition::OddOut),
            (Condition::OddOut | Condition::EvenOut, _) => Some(condition),
            _ => condition.unmet_part(departures),
        };
        self.locks =
            Vec::from_iter(BTreeSet::from_iter(self.locks.iter().copied().filter_map(restated)));
        let exits =
            self.exits.iter().map(|&exit| Exit { when: exit.when.and_then(restated), ..exit });
        self.exits = Vec::from_iter(BTreeSet::from_iter(exits));
    }

    /// The conditions of its locks and of its exits.
    pub fn conditions(&self) -> impl Iterator<Item = Condition> {
        self.locks.iter().copied().chain(self.exits.iter().filter_map(|exit| exit.when))
    }
}

/// A block as its author describes it.
#[derive(Clone, Debug)]
pub struct BlockSpec {
    pub name: String,
    pub class: Class,
    pub label: Label,
    pub corner: Cell,
    pub colour: Option<Colour>,
    /// The block inside it, which has the same shape. That one's corner is ignored.
    pub inner: Option<Box<BlockSpec>>,
}

impl BlockSpec {
    /// A block with no colour, and with nothing inside it.
    pub fn new(name: String, class: Class, label: Label, corner: Cell) -> Self {
        Self { name, class, label, corner, colour: None, inner: None }
    }

    /// The block itself, and then those inside it.
    pub fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |spec| spec.inner.as_deref())
    }

    pub fn for_each_layer(&mut self, change: &mut impl FnMut(&mut Self)) {
        change(self);
        self.inner.iter_mut().for_each(|inner| inner.for_each_layer(change));
    }

    /// Blocks are of one class exactly if this is the same for them, in any puzzle.
    pub(crate) fn identity(&self) -> Identity<'_> {
        let own_name = |spec: &Self| spec.label == Label::Named;
        self.layers()
            .map(|it| (&it.class, it.label, own_name(it).then_some(it.name.as_str())))
            .collect()
    }
}

/// The rules, the label and the name that counts, for each layer of a block.
pub(crate) type Identity<'a> = Vec<(&'a Class, Label, Option<&'a str>)>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    pub name: String,
    /// Counts from 1 among the blocks that share this name, if any do.
    pub ordinal: Option<usize>,
    pub class: ClassId,
    pub label: Label,
    pub colour: Option<Colour>,
    /// The block that is hidden in it.
    pub inner: Option<BlockId>,
}

impl Block {
    /// Whether no earlier block has its name. The blocks of one name have the same rules and colour.
    pub fn is_first_of_name(&self) -> bool {
        self.ordinal.is_none_or(|ordinal| ordinal == 1)
    }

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
