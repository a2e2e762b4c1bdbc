//! A game with the steps that have been played in it, which can be taken back.

use std::sync::Arc;

use self_cell::self_cell;

use crate::game::Game;
use crate::metric::Metric;
use crate::puzzle::Puzzle;
use crate::route::Route;
use crate::rules::obstacle::Obstacle;
use crate::step::Step;
use crate::transition::Transition;

self_cell! {
    struct OwnedGame {
        owner: Arc<Puzzle>,
        #[covariant]
        dependent: Game,
    }
    impl { Debug }
}

impl Clone for OwnedGame {
    fn clone(&self) -> Self {
        let position = self.borrow_dependent().position().clone();
        Self::new(Arc::clone(self.borrow_owner()), |puzzle| Game::at(puzzle, position))
    }
}

#[derive(Clone, Debug)]
pub struct History {
    game: OwnedGame,
    route: Route,
    /// What each step did.
    transitions: Vec<Transition>,
}

impl History {
    pub fn new(puzzle: Arc<Puzzle>) -> Self {
        let game = OwnedGame::new(puzzle, |puzzle| Game::new(puzzle));
        Self { game, route: Route::default(), transitions: Vec::new() }
    }

    /// The same puzzle, with nothing played.
    pub fn restarted(&self) -> Self {
        Self::new(Arc::clone(self.game.borrow_owner()))
    }

    pub fn game(&self) -> &Game<'_> {
        self.game.borrow_dependent()
    }

    pub fn route(&self) -> &Route {
        &self.route
    }

    pub fn play(&mut self, step: Step) -> Result<&Transition, Obstacle> {
        let transition = self.game.with_dependent_mut(|_, game| game.play(step))?;
        self.route.add(step, &transition);
        Ok(self.transitions.push_mut(transition))
    }

    /// Plays all of the steps, or none of them if one is illegal.
    pub fn play_all(&mut self, steps: &[Step]) -> Result<(), Obstacle> {
        let length = self.route.steps.len();
        let outcome = steps.iter().try_for_each(|&step| self.play(step).map(drop));
        outcome.inspect_err(|_| self.truncate(length))
    }

    /// Takes back the last step, and returns what it had done.
    pub fn undo(&mut self) -> Option<Transition> {
        let transition = self.transitions.pop()?;
        self.route.truncate(self.transitions.len());
        self.game.with_dependent_mut(|_, game| game.undo(&transition));
        Some(transition)
    }

    /// Takes back the last move, and returns its steps.
    pub fn undo_move(&mut self, metric: Metric) -> Option<Vec<Step>> {
        let steps = self.route.last_move(metric)?.to_vec();
        self.truncate(self.route.steps.len() - steps.len());
        Some(steps)
    }

    fn truncate(&mut self, length: usize) {
        while self.route.steps.len() > length {
            self.undo();
        }
    }
}
