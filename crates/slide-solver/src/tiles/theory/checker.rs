//! The state that the rules share while they check one goal grid, and the result that they give.

use slide_model::ClassId;

use super::decomposition::{Decomposition, TileGroup};
use super::goal_grid::GoalGrid;
use super::work_limit::WorkLimit;
use crate::answer::{Obstruction, UnsolvableReason};

/// `None` if no rule applies, or if the work ran out.
pub type CheckResult<'a> = Option<Result<(), Violation<'a>>>;

/// A rule that keeps a group of tiles from meeting the goal.
#[derive(Clone)]
pub struct Violation<'a> {
    pub reason: UnsolvableReason,
    pub group: &'a TileGroup,
}

impl<'a> Violation<'a> {
    pub fn trapped(trap: Obstruction, group: &'a TileGroup) -> Self {
        Self { reason: UnsolvableReason::Trapped { trap, tile: group.tiles[0], swap: None }, group }
    }
}

pub struct GoalChecker<'a> {
    pub decomposition: &'a Decomposition<'a>,
    pub grid: &'a GoalGrid,
    pub work: &'a WorkLimit,
    /// A number for each class, which is zero between uses.
    pub scratch: Vec<usize>,
}

impl<'a> GoalChecker<'a> {
    pub fn new(decomposition: &'a Decomposition, grid: &'a GoalGrid, work: &'a WorkLimit) -> Self {
        Self { decomposition, grid, work, scratch: vec![0; decomposition.examples.len()] }
    }

    /// The classes that the goal wants on the group's cells, once for each tile that the group
    /// lacks.
    pub fn missing_classes(&mut self, group: &TileGroup) -> Vec<ClassId> {
        let available = &mut self.scratch;
        group.classes.iter().for_each(|&class| available[class] += 1);
        let mut missing = Vec::new();
        for class in group.cells.iter().filter_map(|&cell| self.grid[cell].class()) {
            match available[class] {
                0 => missing.push(class),
                _ => available[class] -= 1,
            }
        }
        group.classes.iter().for_each(|&class| available[class] = 0);
        missing
    }
}
