//! The trainer's state: a game from the library, and what the player has chosen on the screen.

use std::hash::{BuildHasher, RandomState};

use slide_api::internal::{BackgroundPlanner, Plan};
use slide_api::{Error, Game, Method, Metric, Puzzle, Solver};
use slide_model::{BlockId, Step};

use super::puzzle_file::CurrentPuzzle;

pub struct Trainer {
    /// The game may be of a shuffle of this puzzle.
    pub current: CurrentPuzzle,
    pub game: Game,
    pub selected: Option<BlockId>,
    pub shows_hint: bool,
    pub is_autoplaying: bool,
    /// The answer to the last key, if it needs one.
    pub message: Option<String>,
    /// The metric that the user asked for, which holds for every puzzle that it applies to.
    metric: Option<Metric>,
    planner: BackgroundPlanner,
}

impl Trainer {
    pub fn new(
        current: CurrentPuzzle,
        metric: Option<Metric>,
        method: Option<Method>,
        solver: Solver,
    ) -> Result<Self, Error> {
        Ok(Self {
            game: start_game(&current.puzzle, metric, method)?,
            current,
            selected: None,
            shows_hint: false,
            is_autoplaying: false,
            message: None,
            metric,
            planner: BackgroundPlanner::new(solver),
        })
    }

    /// The game goes on if only the puzzle's name has changed.
    pub fn set_puzzle(&mut self, current: CurrentPuzzle) -> Result<(), Error> {
        let (old, new) = (&self.current.puzzle, &current.puzzle);
        if (old.model()?, old.metric()) != (new.model()?, new.metric()) {
            let method = (!self.game.has_default_method()).then(|| self.game.method().into());
            self.game = start_game(new, self.metric, method)?;
            self.reset_screen();
        }
        self.current = current;
        Ok(())
    }

    /// Keeps the plan up to date. Returns whether there is anything new to draw.
    pub fn update_plan(&mut self) -> bool {
        self.planner.update(&mut self.game)
    }

    /// Makes the next move if autoplay is on. Returns whether it was on.
    pub fn autoplay(&mut self) -> bool {
        let was_on = self.is_autoplaying;
        if was_on && self.game.last_route_search().is_some() {
            self.is_autoplaying =
                self.game.plan().is_some_and(|plan| plan.moves().next().is_some());
            self.next_move();
        }
        was_on
    }

    /// Returns whether the steps were legal.
    pub fn play(&mut self, steps: &[Step]) -> bool {
        let is_legal = self.game.play(steps).is_ok();
        self.shows_hint &= !is_legal;
        is_legal
    }

    pub fn next_move(&mut self) {
        self.follow_plan(|plan| plan.moves().next().unwrap_or_default().to_vec());
    }

    pub fn next_stage(&mut self) {
        self.follow_plan(|plan| plan.rest_of_stage().to_vec());
    }

    pub fn undo(&mut self) {
        self.game.undo();
        self.shows_hint = false;
    }

    pub fn redo(&mut self) {
        self.game.redo();
        self.shows_hint = false;
    }

    pub fn restart(&mut self) {
        self.game.restart();
        self.reset_screen();
    }

    pub fn shuffle(&mut self) {
        if self.game.shuffle(RandomState::new().hash_one(())) {
            self.reset_screen();
        } else {
            self.message = Some("Only a tile puzzle can be shuffled.".to_owned());
        }
    }

    fn follow_plan(&mut self, steps: impl Fn(Plan) -> Vec<Step>) {
        match self.game.plan().map(steps) {
            Some(steps) => assert!(self.play(&steps), "the plan is legal from here"),
            None if self.game.position().is_solved() => {}
            None => self.message = Some("There is no plan to follow yet.".to_owned()),
        }
    }

    fn reset_screen(&mut self) {
        (self.selected, self.shows_hint) = (None, false);
    }
}

/// A metric or a method that does not apply to the puzzle gives way to the puzzle's default.
fn start_game(
    puzzle: &Puzzle,
    metric: Option<Metric>,
    method: Option<Method>,
) -> Result<Game, Error> {
    let mut game = puzzle.play_in(metric.unwrap_or(puzzle.metric())).or_else(|_| puzzle.play())?;
    method.into_iter().for_each(|method| _ = game.set_method(method.into()));
    Ok(game)
}
