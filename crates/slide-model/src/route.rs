//! A sequence of steps, its length, and its replay.

use crate::{BlockId, Direction, Game, Metric, Obstacle, Puzzle};

/// One block moving one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub block: BlockId,
    pub direction: Direction,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouteFault {
    Illegal { step: usize, obstacle: Obstacle },
    OffTarget,
}

impl Route {
    pub fn new(steps: Vec<Step>) -> Self {
        Self { steps }
    }

    /// The steps of each move.
    pub fn moves(&self, metric: Metric) -> impl Iterator<Item = &[Step]> {
        self.steps.chunk_by(move |&previous, &next| metric.joins(previous, next))
    }

    pub fn length(&self, metric: Metric) -> u32 {
        self.moves(metric).count() as u32
    }

    /// The game after these steps.
    pub fn play<'a>(&self, puzzle: &'a Puzzle) -> Result<Game<'a>, RouteFault> {
        let mut game = Game::new(puzzle);
        for (index, &step) in self.steps.iter().enumerate() {
            game.play(step).map_err(|obstacle| RouteFault::Illegal { step: index, obstacle })?;
        }
        Ok(game)
    }

    /// Checks that every step is legal and that the last leaves the puzzle solved.
    pub fn replay(&self, puzzle: &Puzzle) -> Result<(), RouteFault> {
        if self.play(puzzle)?.is_solved() { Ok(()) } else { Err(RouteFault::OffTarget) }
    }
}
