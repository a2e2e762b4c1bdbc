//! Restates a target as alternative *goal grids*, each of which says what every cell must hold.

use std::ops::ControlFlow;

use slide_model::{Board, ClassId, Direction, Goal, Grid, Placement, Target};

use super::work_limit::WorkLimit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellGoal {
    Any,
    Empty,
    Tile(ClassId),
}

impl CellGoal {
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

pub type GoalGrid = Grid<CellGoal>;

type Visit<'a> = &'a mut dyn FnMut(&GoalGrid) -> ControlFlow<()>;

/// Visits the target's goal grids until the visitor breaks off. `None` if the work limit is reached
/// first.
pub fn for_each(
    board: &Board,
    target: &Target,
    work: &WorkLimit,
    visit: Visit,
) -> Option<ControlFlow<()>> {
    for goal in target.pinned_goals(board) {
        work.spend(board.size().area())?;
        let Some(mut grid) = without_edges(board, &goal) else { continue };
        let edges =
            goal.requirements.iter().filter_map(|requirement| match requirement.placement {
                Placement::Edge(edge) => Some((requirement.class, edge)),
                Placement::Corner(_) | Placement::Out => None,
            });
        let edges: Vec<_> = edges.collect();
        if for_each_edge_placement(board, &edges, &mut grid, work, visit)?.is_break() {
            return Some(ControlFlow::Break(()));
        }
    }
    Some(ControlFlow::Continue(()))
}

/// The goal without the tiles that it wants on edges. `None` if no position could match it.
fn without_edges(board: &Board, goal: &Goal) -> Option<GoalGrid> {
    let mut grid = Grid::filled(board.size(), CellGoal::Any);
    let tiles = goal.corners().map(|(class, cell)| (cell, CellGoal::Tile(class)));
    for (cell, cell_goal) in tiles.chain(goal.empty.iter().map(|&cell| (cell, CellGoal::Empty))) {
        if board.is_wall(cell) || ![CellGoal::Any, cell_goal].contains(&grid[cell]) {
            return None;
        }
        grid[cell] = cell_goal;
    }
    Some(grid)
}

/// Visits each way to put the required tiles on their edges, by backtracking.
fn for_each_edge_placement(
    board: &Board,
    requirements: &[(ClassId, Direction)],
    grid: &mut GoalGrid,
    work: &WorkLimit,
    visit: Visit,
) -> Option<ControlFlow<()>> {
    let size = board.size();
    let cells_on = |edge| board.open_cells().filter(move |cell| !size.contains(cell.step(edge)));
    // For each tile being placed: its class, the cell that it is on, and the cells still to try.
    let mut stack = Vec::new();
    loop {
        work.spend(size.area())?;
        match requirements.get(stack.len()) {
            Some(&(class, edge)) => stack.push((class, None, cells_on(edge))),
            None if visit(grid).is_break() => return Some(ControlFlow::Break(())),
            None => {}
        }
        // Move the last tile to its next free cell. If it has none, move the one before it.
        loop {
            let Some((class, placed, untried)) = stack.last_mut() else {
                return Some(ControlFlow::Continue(()));
            };
            if let Some(cell) = *placed {
                grid[cell] = CellGoal::Any;
            }
            *placed = untried.find(|&cell| grid[cell] == CellGoal::Any);
            if let Some(cell) = *placed {
                grid[cell] = CellGoal::Tile(*class);
                break;
            }
            stack.pop();
        }
    }
}
