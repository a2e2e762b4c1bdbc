//! A board, its blocks, where they start and where they should end.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::block::{Block, BlockSpec, Class, ClassId};
use crate::board::Board;
use crate::geometry::{Cell, Grid};
use crate::properties::Properties;
use crate::rules::conditions::{Condition, Departures};
use crate::rules::terrain::Terrain;
use crate::rules::{groups, layers};
use crate::step::BlockId;
use crate::target::Target;

/// The top left corner of each block's bounding box, by [`BlockId`]. It is [`Cell::OUT`] for a
/// block that has left the board, and [`Cell::HIDDEN`] for one that is inside another.
pub type Position = Vec<Cell>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    board: Board,
    classes: Vec<Class>,
    blocks: Vec<Block>,
    start: Position,
    target: Option<Target>,
    properties: Properties,
    /// Whether any block falls or matches.
    settles: bool,
    allows_shortcuts: bool,
}

/// Equal for puzzles that differ only in names. Answers and routes carry over between them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PuzzleKey {
    board: Board,
    classes: Vec<Class>,
    /// The class, the corner and the inner block of each block.
    start: Vec<(ClassId, Cell, Option<BlockId>)>,
    target: Option<Target>,
}

impl Puzzle {
    /// Sorts the blocks into classes. They must fit the board and must not overlap.
    pub fn new(board: Board, mut specs: Vec<BlockSpec>) -> Self {
        specs.sort_by_key(|spec| spec.corner + spec.class.shape.cells()[0]);
        // On a board without gates, permission to pass them must not split a class in two.
        if !board.has(Terrain::Gate) {
            let mut forbid = |layer: &mut BlockSpec| layer.class.passes_gates = false;
            specs.iter_mut().for_each(|spec| spec.for_each_layer(&mut forbid));
        }
        let mut classes = Vec::new();
        let mut class_ids = HashMap::new();
        let mut name_counts: HashMap<&str, usize> = HashMap::new();
        let mut blocks = Vec::with_capacity(specs.len());
        // Each hidden block is added to the end of this queue when its outer one is reached.
        let mut all = Vec::from_iter(&specs);
        while let Some(&spec) = all.get(blocks.len()) {
            let class = *class_ids.entry(spec.identity()).or_insert_with(|| {
                classes.push(spec.class.clone());
                classes.len() - 1
            });
            let ordinal = name_counts.entry(&spec.name).or_default();
            *ordinal += 1;
            let inner = spec.inner.as_ref().map(|_| all.len());
            all.extend(spec.inner.as_deref());
            let BlockSpec { label, colour, .. } = *spec;
            blocks.push(Block {
                name: spec.name.clone(),
                ordinal: Some(*ordinal),
                class,
                label,
                colour,
                inner,
            });
        }
        for block in &mut blocks {
            block.ordinal = block.ordinal.filter(|_| name_counts[block.name.as_str()] > 1);
        }
        let mut start = Vec::from_iter(specs.iter().map(|spec| spec.corner));
        start.resize(blocks.len(), Cell::HIDDEN);
        let of_layers = all
            .iter()
            .filter_map(|it| Some(layers::properties(&it.class, &it.inner.as_ref()?.class)));
        let area = specs.iter().map(|spec| spec.class.shape.cells_at(spec.corner).count()).sum();
        let settles = classes.iter().any(groups::settles);
        let of_whole = [board.properties(&classes), groups::properties(&board, &classes, area)];
        let properties = Properties::shared_by(
            classes.iter().map(Class::properties).chain(of_layers).chain(of_whole),
        );

        Self {
            board,
            classes,
            blocks,
            start,
            target: None,
            properties,
            settles,
            allows_shortcuts: true,
        }
    }

    /// The same puzzle, for which a solver must use its general engine. Tests compare that with the others.
    pub fn without_shortcuts(self) -> Self {
        Self { allows_shortcuts: false, ..self }
    }

    pub fn allows_shortcuts(&self) -> bool {
        self.allows_shortcuts
    }

    pub fn properties(&self) -> Properties {
        self.properties
    }

    pub fn with_target(self, target: Target) -> Self {
        Self { target: Some(target), ..self }
    }

    /// The same puzzle begun from another position. Blocks keep their numbers.
    pub fn starting_from(&self, start: Position) -> Self {
        Self { start, ..self.clone() }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn target(&self) -> Option<&Target> {
        self.target.as_ref()
    }

    pub fn class_of(&self, block: BlockId) -> &Class {
        &self.classes[self.blocks[block].class]
    }

    /// The block, and then those that are hidden in it at the start.
    pub fn layers_of(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        std::iter::successors(Some(block), |&outer| self.blocks[outer].inner)
    }

    /// For each class, that of the blocks inside its own.
    pub fn inner_classes(&self) -> Vec<Option<ClassId>> {
        let mut inner_classes = vec![None; self.classes.len()];
        for block in &self.blocks {
            inner_classes[block.class] = block.inner.map(|inner| self.blocks[inner].class);
        }
        inner_classes
    }

    /// Those of every lock and every exit, each once.
    pub fn conditions(&self) -> Vec<Condition> {
        let mut conditions = Vec::new();
        for condition in self.classes.iter().flat_map(Class::conditions) {
            if !conditions.contains(&condition) {
                conditions.push(condition);
            }
        }
        conditions
    }

    pub fn departures(&self, position: &[Cell]) -> Departures {
        Departures::of(
            position.iter().enumerate().map(|(block, &corner)| (self.class_of(block).key, corner)),
        )
    }

    /// The blocks of each class, by [`ClassId`].
    pub fn members(&self) -> Vec<Vec<BlockId>> {
        let mut members = vec![Vec::new(); self.classes.len()];
        for (id, block) in self.blocks.iter().enumerate() {
            members[block.class].push(id);
        }
        members
    }

    /// The canonical form of a position: the blocks of each class are put in reading order, so
    /// positions that differ only by swapping interchangeable blocks become equal.
    pub fn canonical(&self, position: &Position) -> Position {
        let mut canonical = position.clone();
        for members in self.members() {
            let mut corners: Vec<Cell> = members.iter().map(|&block| position[block]).collect();
            corners.sort_unstable();
            members.into_iter().zip(corners).for_each(|(block, corner)| canonical[block] = corner);
        }
        canonical
    }

    /// How many cells are empty at the start, gates included.
    pub fn gap_count(&self) -> usize {
        self.cells_left_by(|block| self.start[block].is_on_board())
    }

    /// No more cells than this are ever empty.
    pub fn max_gap_count(&self) -> usize {
        self.cells_left_by(|block| {
            self.start[block].is_on_board() && !self.class_of(block).can_leave()
        })
    }

    fn cells_left_by(&self, is_on_board: impl Fn(BlockId) -> bool) -> usize {
        let blocks = (0..self.blocks.len()).filter(|&block| is_on_board(block));
        let area: usize = blocks.map(|block| self.class_of(block).shape.cells().len()).sum();
        self.board.open_cells().count() - area
    }

    /// Whether any block falls or matches.
    pub fn settles(&self) -> bool {
        self.settles
    }

    /// Whether one step may stay legal however often it is made, as it may where blocks wrap or fall.
    pub fn has_endless_runs(&self) -> bool {
        self.board.wrap().is_any() || self.classes.iter().any(|class| class.falls.is_some())
    }

    pub fn has_pushers(&self) -> bool {
        self.classes.iter().any(|class| class.push_limit > 0)
    }

    /// Whether it has a rule by which blocks push, tilt, wrap, fall or match.
    pub fn has_group_rules(&self) -> bool {
        self.settles || self.board.tilts() || self.board.wrap().is_any() || self.has_pushers()
    }

    /// What the player can choose: the blocks that are not passive, or the board if it tilts. The board has
    /// the number after the last block's.
    pub fn choices(&self) -> impl Iterator<Item = BlockId> {
        let count = self.blocks.len();
        let all = if self.board.tilts() { count..count + 1 } else { 0..count };
        all.filter(move |&it| it == count || !self.class_of(it).is_passive)
    }

    /// The one choice, if there is no other. A direction alone is then a step.
    pub fn only_choice(&self) -> Option<BlockId> {
        let mut choices = self.choices();
        choices.next().filter(|_| choices.next().is_none())
    }

    /// Whether any block has a way to leave.
    pub fn can_lose_blocks(&self) -> bool {
        self.classes.iter().any(Class::can_leave)
    }

    pub fn has_exits(&self) -> bool {
        self.classes.iter().any(|class| !class.exits.is_empty())
    }

    pub fn is_reversible(&self) -> bool {
        self.properties.is_reversible
    }

    pub fn is_tile_puzzle(&self) -> bool {
        self.properties.has_only_free_tiles && self.gap_count() == 1
    }

    /// Which block covers each cell.
    pub fn occupants(&self, position: &Position) -> Grid<Option<BlockId>> {
        let mut occupants = Grid::filled(self.board.size(), None);
        for (block, &corner) in position.iter().enumerate() {
            for cell in self.class_of(block).shape.cells_at(corner) {
                occupants[cell] = Some(block);
            }
        }
        occupants
    }

    /// Results are remembered by this, so no field is passed over with `..`: a new one does not compile
    /// until it is in the key, or is known to change no answer. The parts derive their hashes, and so
    /// a new rule in a board or a class is in the key already.
    pub fn key(&self) -> PuzzleKey {
        // The properties and `settles` follow from the rest, and shortcuts change no answer.
        let Self {
            board,
            classes,
            blocks,
            start,
            target,
            properties: _,
            settles: _,
            allows_shortcuts: _,
        } = self;
        // Names, labels and colours have had all their effect on the classes.
        let each = |(block, &corner): (&Block, &Cell)| {
            let Block { class, inner, name: _, ordinal: _, label: _, colour: _ } = *block;
            (class, corner, inner)
        };
        PuzzleKey {
            board: board.clone(),
            classes: classes.clone(),
            start: blocks.iter().zip(start).map(each).collect(),
            target: target.clone(),
        }
    }
}
