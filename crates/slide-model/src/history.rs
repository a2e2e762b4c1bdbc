//! The steps that have been played, which can be taken back.

use crate::{Game, Metric, Obstacle, Position, Puzzle, Route, Step};

/// It must always be used with the puzzle that it began with.
#[derive(Clone, Debug)]
pub struct History {
    route: Route,
    position: Position,
}

impl History {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { route: Route::default(), position: puzzle.start().clone() }
    }

    pub fn route(&self) -> &Route {
        &self.route
    }

    pub fn game<'a>(&self, puzzle: &'a Puzzle) -> Game<'a> {
        Game::at(puzzle, self.position.clone())
    }

    /// Plays them all, or none.
    pub fn play(&mut self, puzzle: &Puzzle, steps: &[Step]) -> Result<(), Obstacle> {
        let mut game = self.game(puzzle);
        steps.iter().try_for_each(|&step| game.play(step))?;
        self.position.clone_from(game.position());
        self.route.steps.extend(steps);
        Ok(())
    }

    /// Takes back the last move, and returns its steps. There are none at the start.
    pub fn undo(&mut self, metric: Metric) -> Vec<Step> {
        let steps = &mut self.route.steps;
        let last = steps.chunk_by(|&a, &b| metric.joins(a, b)).next_back().map_or(0, <[Step]>::len);
        let undone = steps.split_off(steps.len() - last);
        for step in &undone {
            self.position[step.block] = self.position[step.block].step(step.direction.opposite());
        }
        undone
    }
}
