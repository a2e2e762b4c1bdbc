//! Finds the blocks that can never move, which the search can then treat as walls.
//!
//! This is a fixed-point computation with a worklist. Every block is presumed frozen at first, and is
//! unfrozen if it has a step that needs no cell of a frozen block. The blocks that remain have no
//! first step that could ever be made.

use std::collections::VecDeque;

use slide_model::{BlockId, Cell, Direction, Grid, Puzzle};

use super::step_rules::StepRules;
use crate::proofs::{OneBlockMoves, Reversible};

/// Whether each block is frozen. Moves must be reversible, since a docker can tell a block from a wall,
/// and the way to an exit needs cells that are not beside the block.
pub fn frozen_blocks(
    puzzle: Reversible<OneBlockMoves<&Puzzle>>,
    occupants: &Grid<Option<BlockId>>,
) -> Vec<bool> {
    let gap_count = puzzle.gap_count();
    let rules_of = |class| StepRules::new(*puzzle, class, gap_count);
    let rules_by_class: Vec<StepRules> = (0..puzzle.classes().len()).map(rules_of).collect();
    let mut frozen = vec![true; puzzle.blocks().len()];
    let (mut pending, mut is_pending) = (VecDeque::from_iter(0..frozen.len()), frozen.clone());
    while let Some(block) = pending.pop_front() {
        is_pending[block] = false;
        let (class, corner) = (puzzle.class_of(block), puzzle.start()[block]);
        let rules = &rules_by_class[puzzle.blocks()[block].class];
        let can_empty = |cell: Cell| occupants[cell].is_none_or(|other| !frozen[other]);
        let can_step =
            |direction| rules.destination_if_free(corner, direction, can_empty).is_some();
        if Direction::ALL.into_iter().any(can_step) {
            frozen[block] = false;
            let around = class.shape.cells_at(corner).flat_map(Cell::neighbours);
            pending.extend(around.filter_map(|cell| *occupants.get(cell)?).filter(|&other| {
                frozen[other] && !std::mem::replace(&mut is_pending[other], true)
            }));
        }
    }
    frozen
}
