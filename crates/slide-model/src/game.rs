//! A puzzle in play: which steps are legal, and what they do.

use crate::{BlockId, Cell, ClassId, Direction, Grid, Position, Puzzle, Step, Terrain};

/// Why a step is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    AxisLock,
    Edge,
    Wall(Cell),
    Gate(Cell),
    Block(BlockId),
}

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
    pub fn obstacle_from(&self, corner: Cell, Step { block, direction }: Step) -> Option<Obstacle> {
        let (board, class) = (self.puzzle.board(), self.puzzle.class_of(block));
        if !class.axes.allow(direction) {
            return Some(Obstacle::AxisLock);
        }
        class.shape.cells_at(corner.step(direction)).find_map(|cell| match board.terrain(cell) {
            Terrain::Wall if !board.size().contains(cell) => Some(Obstacle::Edge),
            Terrain::Wall => Some(Obstacle::Wall(cell)),
            Terrain::Gate if !class.passes_gates => Some(Obstacle::Gate(cell)),
            _ => self.occupant(cell).filter(|&other| other != block).map(Obstacle::Block),
        })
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
            target.pinned_goals(self.puzzle.board()).any(|goal| goal.is_met(self))
        })
    }
}
