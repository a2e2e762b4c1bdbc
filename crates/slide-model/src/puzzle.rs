//! A board, its blocks, where they start and where they should end.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::block::{Block, BlockSpec, Class, ClassId, Label};
use crate::board::Board;
use crate::geometry::{Cell, Grid};
use crate::properties::Properties;
use crate::rules::terrain::Terrain;
use crate::step::BlockId;
use crate::target::Target;

/// The top left corner of each block's bounding box, by [`BlockId`]. It is [`Cell::OUT`] for a
/// block that has left the board.
pub type Position = Vec<Cell>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    board: Board,
    classes: Vec<Class>,
    blocks: Vec<Block>,
    start: Position,
    target: Option<Target>,
    properties: Properties,
    allows_shortcuts: bool,
}

/// Equal for puzzles that differ only in names. Answers and routes carry over between them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PuzzleKey {
    board: Board,
    classes: Vec<Class>,
    start: Vec<(ClassId, Cell)>,
    target: Option<Target>,
}

impl Puzzle {
    /// Sorts the blocks into classes. They must fit the board and must not overlap.
    pub fn new(board: Board, mut specs: Vec<BlockSpec>) -> Self {
        specs.sort_by_key(|spec| spec.corner + spec.class.shape.cells()[0]);
        // On a board without gates, permission to pass them must not split a class in two.
        if !board.has(Terrain::Gate) {
            specs.iter_mut().for_each(|spec| spec.class.passes_gates = false);
        }

        let mut classes = Vec::new();
        let mut class_ids = HashMap::new();
        let mut name_counts: HashMap<&str, usize> = HashMap::new();
        let mut blocks = Vec::with_capacity(specs.len());
        for BlockSpec { name, class, label, .. } in &specs {
            let own_name = (*label == Label::Named).then_some(name);
            let class = *class_ids.entry((class, label, own_name)).or_insert_with(|| {
                classes.push(class.clone());
                classes.len() - 1
            });
            let ordinal = name_counts.entry(name).or_default();
            *ordinal += 1;
            blocks.push(Block {
                name: name.clone(),
                ordinal: Some(*ordinal),
                class,
                label: *label,
            });
        }
        for block in &mut blocks {
            block.ordinal = block.ordinal.filter(|_| name_counts[block.name.as_str()] > 1);
        }

        let start = specs.iter().map(|spec| spec.corner).collect();
        let properties = Properties::shared_by(
            classes.iter().map(Class::properties).chain([board.properties()]),
        );
        Self { board, classes, blocks, start, target: None, properties, allows_shortcuts: true }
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
        self.cells_left_by(|block| self.start[block] != Cell::OUT)
    }

    /// How many cells are empty once every block that has an exit has left.
    pub fn max_gap_count(&self) -> usize {
        self.cells_left_by(|block| self.class_of(block).exits.is_empty())
    }

    fn cells_left_by(&self, is_on_board: impl Fn(BlockId) -> bool) -> usize {
        let blocks = (0..self.blocks.len()).filter(|&block| is_on_board(block));
        let area: usize = blocks.map(|block| self.class_of(block).shape.cells().len()).sum();
        self.board.open_cells().count() - area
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

    pub fn key(&self) -> PuzzleKey {
        PuzzleKey {
            board: self.board.clone(),
            classes: self.classes.clone(),
            start: self.blocks.iter().map(|block| block.class).zip(self.start.clone()).collect(),
            target: self.target.clone(),
        }
    }
}
