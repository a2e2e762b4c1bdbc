//! A puzzle in play: its current position, the steps that change it, and the goal test.

use crate::block::{BlockId, ClassId};
use crate::geometry::{Cell, Direction, Grid};
use crate::move_rules::{Obstacle, find_obstacle};
use crate::puzzle::{Position, Puzzle};
use crate::step::Step;
use crate::target::Goal;

#[derive(Clone, Debug)]
pub struct Game<'a> {
    puzzle: &'a Puzzle,
    position: Position,
    occupants: Grid<Option<BlockId>>,
}

impl<'a> Game<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self::at(puzzle, puzzle.start().clone())
    }

    pub fn at(puzzle: &'a Puzzle, position: Position) -> Self {
        Self { puzzle, occupants: puzzle.occupants(&position), position }
    }

    pub fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn occupant(&self, cell: Cell) -> Option<BlockId> {
        self.occupants.get(cell).copied().flatten()
    }

    /// The block of this class whose corner is here.
    pub fn block_at(&self, class: ClassId, corner: Cell) -> Option<BlockId> {
        let block = self.occupant(corner + self.puzzle.classes()[class].shape.cells()[0])?;
        (self.puzzle.blocks()[block].class == class && self.position[block] == corner)
            .then_some(block)
    }

    /// The empty cells, in reading order.
    pub fn gaps(&self) -> impl Iterator<Item = Cell> {
        self.puzzle.board().open_cells().filter(|&cell| self.occupant(cell).is_none())
    }

    pub fn obstacle(&self, step: Step) -> Option<Obstacle> {
        self.obstacle_from(self.position[step.block], step)
    }

    /// What would stop the step if its block, and no other, had first slid to `corner`.
    pub fn obstacle_from(&self, corner: Cell, step: Step) -> Option<Obstacle> {
        find_obstacle(self.puzzle, &self.occupants, corner, step)
    }

    pub fn legal_steps(&self) -> impl Iterator<Item = Step> {
        (0..self.position.len())
            .flat_map(|block| Direction::ALL.map(|direction| Step { block, direction }))
            .filter(|&step| self.obstacle(step).is_none())
    }

    /// The steps of each legal straight move.
    pub fn legal_slides(&self) -> impl Iterator<Item = Vec<Step>> {
        self.legal_steps().flat_map(move |step| {
            let corners = std::iter::successors(Some(self.position[step.block]), move |at| {
                Some(at.step(step.direction))
            });
            let reach =
                corners.take_while(|&corner| self.obstacle_from(corner, step).is_none()).count();
            (1..=reach).map(move |length| vec![step; length])
        })
    }

    pub fn play(&mut self, step: Step) -> Result<(), Obstacle> {
        if let Some(obstacle) = self.obstacle(step) {
            return Err(obstacle);
        }
        let shape = &self.puzzle.class_of(step.block).shape;
        let corner = &mut self.position[step.block];
        shape.cells_at(*corner).for_each(|cell| self.occupants[cell] = None);
        *corner = corner.step(step.direction);
        shape.cells_at(*corner).for_each(|cell| self.occupants[cell] = Some(step.block));
        Ok(())
    }

    pub fn is_solved(&self) -> bool {
        self.puzzle.target().is_some_and(|target| {
            target.pinned_goals(self.puzzle.board()).any(|goal| self.meets(&goal))
        })
    }

    /// Whether the position meets a goal that does not float.
    fn meets(&self, goal: &Goal) -> bool {
        let puzzle = self.puzzle();
        let touching = |class: ClassId, edges: &[Direction]| {
            let shape = &puzzle.classes()[class].shape;
            (puzzle.blocks().iter().zip(self.position()))
                .filter(|(block, _)| block.class == class)
                .filter(|(_, at)| !goal.corners().any(|required| required == (class, **at)))
                .filter(|(_, at)| {
                    edges.iter().any(|&e| shape.touches(**at, e, puzzle.board().size()))
                })
                .count()
        };
        goal.corners().all(|(class, corner)| self.block_at(class, corner).is_some())
            && goal.empty.iter().all(|&cell| self.occupant(cell).is_none())
            && goal.edge_quotas().iter().all(|(class, edges, n)| touching(*class, edges) >= *n)
    }
}
