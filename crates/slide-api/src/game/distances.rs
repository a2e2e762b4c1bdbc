//! The fewest moves left and the moves that keep to them, from the solver's table where it has one.

use slide_check::Count;
use slide_model::{Position, Route, Step};
use slide_solver::Question;

use super::Game;
use crate::solver::Solver;

impl Game {
    /// The fewest moves left if they need no search, or `Some(None)` if the target is known to be lost.
    #[doc(hidden)]
    pub fn known_moves_left(&self) -> Option<Option<u32>> {
        self.lookup.distance(self.position().position())
    }

    /// The same, once the solver has had the chance to make a table.
    pub(super) fn look_up(&mut self, solver: &Solver) -> Option<Option<u32>> {
        self.known_moves_left().or_else(|| {
            self.lookup = solver.distance_table(&self.name, self.puzzle(), self.metric)?;
            self.known_moves_left()
        })
    }

    /// The steps of every move that begins a shortest solution. `None` if a limit ran out.
    pub(super) fn best_steps(&mut self, solver: &Solver) -> Option<Vec<Vec<Step>>> {
        if self.is_solved() || self.puzzle().target().is_none() {
            return Some(Vec::new());
        }
        self.look_up(solver);
        let Some(fewest) = self.distance_of(self.position().position(), solver)? else {
            return Some(Vec::new());
        };
        let (here, mut best) =
            (self.puzzle().starting_from(self.position().position().clone()), Vec::new());
        for (steps, end) in self.position().distinct_moves(self.metric) {
            let cost = Route::of(&here, steps.clone()).length(self.metric);
            self.look_up(solver);
            best.extend(
                (self.distance_of(&end, solver)?.map(|left| left + cost) == Some(fewest))
                    .then_some(steps),
            );
        }
        Some(best)
    }

    /// The outer `None` says that it is not proved.
    fn distance_of(&self, position: &Position, solver: &Solver) -> Option<Option<u32>> {
        self.lookup.distance(position).or_else(|| {
            let rest = self.puzzle().starting_from(position.clone());
            let question = Question::count_or_estimate(&rest, self.metric);
            match Count::of(&solver.answer(&self.name, Some(&rest), &[question]), self.metric) {
                Some(count) => count.exactly().map(Some),
                None => Some(None),
            }
        })
    }
}
