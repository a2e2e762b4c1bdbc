//! The contents of one diagram.

use std::collections::BTreeMap;

use slide_model::{
    BlockId, Cell, CellSet, Direction, ExampleBlock, Goal, Placement, Position, Puzzle,
};

use crate::openings::first_of_each_name;

/// More outlines than this would hide the board.
pub(crate) const MAX_OVERLAY_BLOCKS: usize = 4;

/// What one diagram shows: all the blocks of a position, only those that a goal requires, or a region.
#[derive(Clone, Default)]
pub(crate) struct PartialPosition {
    pub blocks: Vec<(BlockId, Cell)>,
    /// Blocks that may touch this edge anywhere, and are drawn at one such place.
    pub edges: Vec<(BlockId, Direction)>,
    pub empty: Vec<Cell>,
    pub floats: bool,
    /// Blocks that must have left the board.
    pub out: Vec<BlockId>,
    /// Cells that some blocks may not enter.
    pub closed: CellSet,
    /// The position, if this is all of one. Only then are locks and doors shown to be shut.
    pub whole: Option<Position>,
}

impl PartialPosition {
    pub fn of_position(position: &Position) -> Self {
        let on_board = position.iter().copied().enumerate().filter(|&(_, at)| at.is_on_board());
        Self { blocks: on_board.collect(), whole: Some(position.clone()), ..Self::default() }
    }

    pub fn of_goal(puzzle: &Puzzle, goal: &Goal) -> Self {
        let mut shown =
            Self { empty: goal.empty.clone(), floats: goal.floating.is_some(), ..Self::default() };
        let members = puzzle.members();
        for ExampleBlock { block, placement, corner } in goal.example(puzzle) {
            let lane = |block: BlockId| puzzle.class_of(block).lane(puzzle.start()[block]);
            let has_one_place = |edge: Direction| {
                let mut class = members[puzzle.blocks()[block].class].iter();
                lane(block).is_some()
                    && puzzle.class_of(block).axes.allow(edge)
                    && class.all(|&other| lane(other) == lane(block))
            };
            if let Placement::Edge(edge) = placement
                && !has_one_place(edge)
            {
                shown.edges.push((block, edge));
            }
            shown.out.extend((placement == Placement::Out).then_some(block));
            shown.blocks.extend(corner.map(|corner| (block, corner)));
        }
        shown
    }
}

/// Each different region, with the blocks that are confined to it.
pub(crate) fn regions(puzzle: &Puzzle) -> Vec<(Vec<BlockId>, PartialPosition)> {
    let mut confined: BTreeMap<&CellSet, Vec<BlockId>> = BTreeMap::new();
    for block in first_of_each_name(puzzle) {
        let closed = Some(&puzzle.class_of(block).closed).filter(|closed| !closed.is_empty());
        closed.into_iter().for_each(|closed| confined.entry(closed).or_default().push(block));
    }
    let region = |(closed, blocks): (&CellSet, _)| {
        (blocks, PartialPosition { closed: closed.clone(), ..PartialPosition::default() })
    };
    let mut regions = Vec::from_iter(confined.into_iter().map(region));
    regions.sort_by_key(|(blocks, _): &(Vec<BlockId>, _)| blocks[0]);
    regions
}

/// Whether the target's blocks are few enough to be outlined on the board. There may be any number of
/// boxes, since their places are all alike and the player must see them to push.
pub(crate) fn suits_overlay(puzzle: &Puzzle, required: &[(BlockId, Cell)]) -> bool {
    let class = |&(block, _): &(BlockId, Cell)| puzzle.blocks()[block].class;
    required.len() <= MAX_OVERLAY_BLOCKS
        || required
            .iter()
            .all(|it| class(it) == class(&required[0]) && puzzle.class_of(it.0).is_passive)
}
