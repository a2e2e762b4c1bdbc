//! The steps that have been played, which can be taken back.

use crate::game::Game;
use crate::geometry::Cell;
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
    /// Where the block of each step stood before it. A glide cannot be taken back without this.
    origins: Vec<Cell>,
}

impl History {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { route: Route::default(), position: puzzle.start().clone(), origins: Vec::new() }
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
        let mut origins = Vec::with_capacity(steps.len());
        for &step in steps {
            origins.push(game.position()[step.block]);
            game.play(step)?;
        }
        self.origins.extend(origins);
        self.position.clone_from(game.position());
        self.route.steps.extend(steps);
        Ok(())
    }

    /// Takes back the last move, and returns its steps. There are none at the start.
    pub fn undo(&mut self, metric: Metric) -> Vec<Step> {
        let steps = &mut self.route.steps;
        let last = steps.chunk_by(|&a, &b| metric.joins(a, b)).next_back().map_or(0, <[Step]>::len);
        let undone = steps.split_off(steps.len() - last);
        for (step, origin) in undone.iter().zip(self.origins.drain(steps.len()..)).rev() {
            self.position[step.block] = origin;
        }
        undone
    }
}
