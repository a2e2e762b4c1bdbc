//! The steps that have been played, which can be taken back.

use crate::game::Game;
use crate::metric::Metric;
use crate::puzzle::{Position, Puzzle};
use crate::route::Route;
use crate::rules::obstacle::Obstacle;
use crate::step::Step;
use crate::transition::Transition;

/// A route and the position that it reaches. It must always be used with the puzzle that it was
/// created for.
#[derive(Clone, Debug)]
pub struct History {
    route: Route,
    position: Position,
    /// What each step did.
    transitions: Vec<Transition>,
}

impl History {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { route: Route::default(), position: puzzle.start().clone(), transitions: Vec::new() }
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
        let transitions: Vec<_> =
            steps.iter().map(|&it| game.play(it)).collect::<Result<_, _>>()?;
        self.transitions.extend(transitions);
        self.position.clone_from(game.position());
        self.route.steps.extend(steps);
        Ok(())
    }

    /// Takes back the last move, and returns its steps. There are none at the start.
    pub fn undo(&mut self, metric: Metric) -> Vec<Step> {
        let steps = &mut self.route.steps;
        let last = steps.chunk_by(|&a, &b| metric.joins(a, b)).next_back().map_or(0, <[Step]>::len);
        let undone = steps.split_off(steps.len() - last);
        for transition in self.transitions.drain(steps.len()..).rev() {
            transition.shifts().iter().rev().for_each(|it| self.position[it.block] = it.from);
        }
        undone
    }
}
