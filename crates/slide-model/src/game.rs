//! A puzzle in play: its current position, the steps that change it, and the goal test.

use crate::block::{BlockId, ClassId};
use crate::geometry::{Cell, Direction, Grid};
use crate::move_rules::{self, Obstacle};
use crate::puzzle::{Position, Puzzle};
use crate::step::{Step, Travel};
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

    /// How far the step would go, or what stops it.
    pub fn travel(&self, step: Step) -> Result<Travel, Obstacle> {
        move_rules::travel(self.puzzle, &self.occupants, self.position[step.block], step)
    }

    /// Where the step would end if its block, and no other, had first slid to `corner`.
    pub fn end_of_step(&self, corner: Cell, step: Step) -> Option<Cell> {
        let travel = move_rules::travel(self.puzzle, &self.occupants, corner, step).ok()?;
        Some(travel.end(corner, step.direction))
    }

    pub fn legal_steps(&self) -> impl Iterator<Item = Step> {
        (0..self.position.len())
            .flat_map(|block| Direction::ALL.map(|direction| Step { block, direction }))
            .filter(|&step| self.travel(step).is_ok())
    }

    /// The steps of each legal straight move.
    pub fn legal_slides(&self) -> impl Iterator<Item = Vec<Step>> {
        self.legal_steps().flat_map(move |step| {
            let start = Some(self.position[step.block]);
            let corners = std::iter::successors(start, |&at| self.end_of_step(at, step));
            (1..corners.count()).map(move |length| vec![step; length])
        })
    }

    pub fn play(&mut self, step: Step) -> Result<Travel, Obstacle> {
        let travel = self.travel(step)?;
        let shape = &self.puzzle.class_of(step.block).shape;
        let corner = &mut self.position[step.block];
        shape.cells_at(*corner).for_each(|cell| self.occupants[cell] = None);
        *corner = travel.end(*corner, step.direction);
        shape.cells_at(*corner).for_each(|cell| self.occupants[cell] = Some(step.block));
        Ok(travel)
    }

    /// Plays the steps up to the first that is illegal.
    pub fn play_all(&mut self, steps: &[Step]) -> Result<(), Obstacle> {
        steps.iter().try_for_each(|&step| self.play(step).map(drop))
    }

    /// Each straight slide that these legal steps of one block would make, with its whole travel.
    pub fn slides_of(&self, steps: &[Step]) -> impl Iterator<Item = (Step, Travel)> {
        steps.chunk_by(|a, b| a == b).scan(self.position[steps[0].block], |corner, run| {
            let mut whole = Travel::default();
            for &step in run {
                let travel =
                    move_rules::travel(self.puzzle, &self.occupants, *corner, step).ok()?;
                *corner = travel.end(*corner, step.direction);
                whole = Travel { distance: whole.distance + travel.distance, ..travel };
            }
            Some((run[0], whole))
        })
    }

    pub fn is_solved(&self) -> bool {
        self.puzzle.target().is_some_and(|target| {
            target.pinned_goals(self.puzzle.board()).any(|goal| self.meets(&goal))
        })
    }

    /// Whether the position meets a goal that does not float.
    pub fn meets(&self, goal: &Goal) -> bool {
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
        let have_left = |class: ClassId| {
            let blocks = puzzle.blocks().iter().zip(self.position());
            blocks.filter(|&(block, &at)| block.class == class && at == Cell::OUT).count()
        };
        goal.corners().all(|(class, corner)| self.block_at(class, corner).is_some())
            && goal.out_quotas().into_iter().all(|(class, n)| have_left(class) >= n)
            && goal.empty.iter().all(|&cell| self.occupant(cell).is_none())
            && goal.edge_quotas().iter().all(|(class, edges, n)| touching(*class, edges) >= *n)
    }
}
