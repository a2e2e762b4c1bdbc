//! A game step by step, as the trainer and the editors play it.

use std::sync::Arc;

use slide_check::describe;
use slide_model::{self as model, History, Method, Metric, Obstacle, Route, Step};
use slide_solver::{Question, check_method, default_method, scramble};

use super::Game;
use super::onward_search::OnwardSearch;
use super::plan::Plan;
use crate::solver::distance_tables::Lookup;

#[doc(hidden)]
impl Game {
    /// The metric must apply to the puzzle.
    pub fn new(name: &str, puzzle: model::Puzzle, metric: Metric) -> Self {
        let (name, method) = (name.to_owned(), default_method(&puzzle));
        let history = History::new(Arc::new(puzzle));
        Self {
            name,
            history,
            metric,
            method,
            undone: Vec::new(),
            planned_from: None,
            outlook: None,
            lookup: Lookup::default(),
        }
    }

    pub fn puzzle(&self) -> &model::Puzzle {
        self.position().puzzle()
    }

    pub fn metric(&self) -> Metric {
        self.metric
    }

    pub fn method(&self) -> Method {
        self.method
    }

    pub fn has_default_method(&self) -> bool {
        self.method == default_method(self.puzzle())
    }

    /// Plans with this method from now on. Returns false, and changes nothing, unless it applies.
    pub fn set_method(&mut self, method: Method) -> bool {
        let applies = describe::why_unsupported(self.puzzle(), self.metric, method).is_none();
        if applies {
            (self.method, self.planned_from, self.outlook) = (method, None, None);
        }
        applies
    }

    /// Plans with the next of the methods that apply to the puzzle.
    pub fn switch_method(&mut self) {
        let mut others = Method::USUAL.into_iter().cycle().skip(self.method as usize + 1);
        let next = others.find(|&method| check_method(method, self.puzzle()).is_ok());
        self.set_method(next.unwrap_or(self.method));
    }

    /// The current position, with the rules of movement.
    pub fn position(&self) -> &model::Game<'_> {
        self.history.game()
    }

    pub fn played(&self) -> &Route {
        self.history.route()
    }

    /// The numbers of the steps that have been played, and then of each move that could be made again.
    pub fn saved(&self) -> Vec<Vec<usize>> {
        let all = [&self.played().steps].into_iter().chain(&self.undone);
        all.map(|steps| steps.iter().map(|step| step.number()).collect()).collect()
    }

    /// Takes up what [`Self::saved`] gave for this puzzle. The game must be at its start.
    pub fn resume(&mut self, saved: &[Vec<usize>]) {
        let mut all =
            saved.iter().map(|it| Vec::from_iter(it.iter().copied().map(Step::from_number)));
        self.play(&all.next().unwrap_or_default()).expect("these steps have been played before");
        self.undone = all.collect();
    }

    /// How many moves had been played when the target was first met, if it has been.
    pub fn moves_to_solve(&self) -> Option<u32> {
        let mut game = model::Game::new(self.puzzle());
        let (mut moves, mut done) = (self.played().moves(self.metric), 0);
        while !game.is_solved() {
            let steps = moves.next()?;
            game.play_all(steps).ok()?;
            done += steps.len();
        }
        Some(self.played().length(self.metric) - self.played().length_after(done, self.metric))
    }

    /// What must be played when the player asks for a step, which is nothing if it cannot be made.
    pub fn steps_for(&self, step: Step) -> Vec<Step> {
        self.position().steps_for(step, self.metric)
    }

    /// Plays all of the steps, or none of them.
    pub fn play(&mut self, steps: &[Step]) -> Result<(), Obstacle> {
        self.history.play_all(steps).inspect(|()| self.undone.clear())
    }

    /// Restarts from a random position that the start can reach. Returns false, and changes
    /// nothing, unless this is a tile puzzle.
    pub fn shuffle(&mut self, seed: u64) -> bool {
        let Some(puzzle) = scramble::shuffled(self.puzzle(), seed) else { return false };
        *self = Self { method: self.method, ..Self::new(&self.name, puzzle, self.metric) };
        true
    }

    /// The searches for a route from here. `None` if the puzzle has no target.
    pub fn route_search(&self) -> Option<OnwardSearch> {
        self.onward_search(|puzzle| Question::for_trainer(puzzle, self.metric, self.method))
    }

    /// Likewise, for the fewest moves left.
    pub fn count_search(&self) -> Option<OnwardSearch> {
        self.onward_search(|puzzle| Question::count_or_estimate(puzzle, self.metric))
    }

    /// The plan, if one has been found and the player has kept to it.
    pub fn plan(&self) -> Option<Plan<'_>> {
        let played = &self.played().steps;
        let since = played.strip_prefix(self.planned_from.as_deref()?)?;
        self.outlook.as_ref()?.plan(played, since.len(), self.metric)
    }

    /// The searches for the last plan, if they have ended. They may be from an earlier position.
    pub fn last_route_search(&self) -> Option<&OnwardSearch> {
        self.outlook.as_ref().map(|outlook| &outlook.search)
    }

    /// The searches for the fewest moves left from this very position, if they have ended.
    pub fn finished_count(&self) -> Option<&OnwardSearch> {
        self.outlook.as_ref()?.count.as_ref().filter(|_| self.is_where_planned())
    }
}

impl Game {
    fn onward_search(&self, question: impl Fn(&model::Puzzle) -> Question) -> Option<OnwardSearch> {
        self.puzzle().target()?;
        let puzzle = self.puzzle().starting_from(self.position().position().clone());
        let (question, last_step) = (question(&puzzle), self.played().steps.last().copied());
        Some(OnwardSearch::new(&self.name, puzzle, last_step, self.metric, self.method, question))
    }

    /// Whether no move has been made since the last plan was begun.
    pub(super) fn is_where_planned(&self) -> bool {
        self.planned_from.as_ref() == Some(&self.played().steps)
    }

    /// Drops the old plan, and returns the searches for a new one.
    pub(super) fn begin_plan(&mut self) -> Option<OnwardSearch> {
        (self.planned_from, self.outlook) = (Some(self.played().steps.clone()), None);
        self.route_search()
    }
}
