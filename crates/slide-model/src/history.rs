//! The steps that have been played, which can be taken back.

use crate::game::Game;
use crate::metric::Metric;
use crate::move_rules::Obstacle;
use crate::puzzle::{Position, Puzzle};
use crate::route::Route;
use crate::step::Step;

/// A route and the position that it reaches. It must always be used with the puzzle that it was
/// created for.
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

    /// Plays all of the steps, or none of them if one is illegal.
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
