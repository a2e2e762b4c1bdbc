//! Restates a target as alternatives that each say, cell by cell, what must be there.

use std::ops::ControlFlow;

use slide_model::{Board, ClassId, Direction, Goal, Grid, Placement, Target};

use super::work::Work;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Any,
    Empty,
    Tile(ClassId),
}

impl Slot {
    pub fn class(self) -> Option<ClassId> {
        match self {
            Self::Tile(class) => Some(class),
            _ => None,
        }
    }

    pub fn accepts(self, content: Option<ClassId>) -> bool {
        self == Self::Any || self.class() == content
    }
}

pub type Pattern = Grid<Slot>;

type Visit<'a> = &'a mut dyn FnMut(&Pattern) -> ControlFlow<()>;

/// Visits patterns until the visitor breaks off. `None` if the work runs out first.
pub fn for_each(
    board: &Board,
    target: &Target,
    work: &Work,
    visit: Visit,
) -> Option<ControlFlow<()>> {
    for goal in target.pinned_goals(board) {
        work.spend(board.size().area())?;
        let Some(mut pattern) = without_edges(board, &goal) else { continue };
        let edges = goal.requirements.iter().filter_map(|want| match want.placement {
            Placement::Edge(edge) => Some((want.class, edge)),
            Placement::Corner(_) => None,
        });
        if along_edges(board, &edges.collect::<Vec<_>>(), &mut pattern, work, visit)?.is_break() {
            return Some(ControlFlow::Break(()));
        }
    }
    Some(ControlFlow::Continue(()))
}

/// `None` if no position could match.
fn without_edges(board: &Board, goal: &Goal) -> Option<Pattern> {
    let mut pattern = Grid::filled(board.size(), Slot::Any);
    let tiles = goal.corners().map(|(class, cell)| (cell, Slot::Tile(class)));
    for (cell, slot) in tiles.chain(goal.empty.iter().map(|&cell| (cell, Slot::Empty))) {
        if board.is_wall(cell) || ![Slot::Any, slot].contains(&pattern[cell]) {
            return None;
        }
        pattern[cell] = slot;
    }
    Some(pattern)
}

/// Tries each want on each cell of its edge. Every level takes a cell of the rim, so it is shallow.
fn along_edges(
    board: &Board,
    requirements: &[(ClassId, Direction)],
    pattern: &mut Pattern,
    work: &Work,
    visit: Visit,
) -> Option<ControlFlow<()>> {
    let size = board.size();
    work.spend(size.area())?;
    let [(class, edge), others @ ..] = requirements else { return Some(visit(pattern)) };
    for cell in board.open_cells().filter(|cell| !size.contains(cell.step(*edge))) {
        if pattern[cell] == Slot::Any {
            pattern[cell] = Slot::Tile(*class);
            if along_edges(board, others, pattern, work, visit)?.is_break() {
                return Some(ControlFlow::Break(()));
            }
            pattern[cell] = Slot::Any;
        }
    }
    Some(ControlFlow::Continue(()))
}
