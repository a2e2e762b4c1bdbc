//! Playing a puzzle, with hints.

mod distances;
pub(crate) mod onward_search;
pub(crate) mod plan;
#[cfg(feature = "native")]
pub(crate) mod planner;
mod position;
mod steps;

use slide_check::{Count, describe, read_moves};
use slide_model::{History, Route, Step};
use slide_solver::Limit;
use slide_solver::default_method;

use self::plan::Outlook;
use crate::enums::Metric;
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::solver::Solver;
use crate::solver::distance_tables::Lookup;
use crate::values::{Board, Bounds};

/// A puzzle in play. Moves are written as in a `solution` statement.
///
/// ```
/// use slide_api::{MovesLeft, Solver, parse};
///
/// let puzzles = parse("board { A A . / . b . }\ntarget A at 2, 1")?;
/// let (solver, mut game) = (Solver::default(), puzzles[0].play()?);
/// assert!(game.make_move("A:D").is_err());
///
/// game.make_move("b:R")?;
/// assert_eq!(game.moves_left(&solver), MovesLeft::Exactly(1));
/// assert_eq!(game.hint(&solver).as_deref(), Some("A:D"));
/// # Ok::<(), slide_api::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    name: String,
    history: History,
    metric: slide_model::Metric,
    method: slide_model::Method,
    /// Moves that were taken back, the latest last.
    undone: Vec<Vec<Step>>,
    /// The steps that had been played when the last plan was begun.
    planned_from: Option<Vec<Step>>,
    /// What the searches from there have found. `None` until the first has ended.
    outlook: Option<Outlook>,
    lookup: Lookup,
}

/// How far the target is from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MovesLeft {
    /// The fewest moves that reach the target, proved.
    Exactly(u32),
    /// A limit ran out. Without an upper bound, the target may be out of reach.
    Within(Bounds),
    /// It is proved that the target cannot be reached.
    Unsolvable,
    /// The puzzle has no target.
    NoTarget,
}

impl Puzzle {
    /// Starts a game in the puzzle's own metric.
    ///
    /// # Errors
    ///
    /// If the puzzle is invalid.
    pub fn play(&self) -> Result<Game, Error> {
        self.play_in(self.metric())
    }

    /// Starts a game that counts moves in this metric.
    ///
    /// # Errors
    ///
    /// If the puzzle is invalid, or the metric does not apply to it.
    pub fn play_in(&self, metric: Metric) -> Result<Game, Error> {
        let (model, metric) = (self.model()?, metric.into());
        let method = default_method(model);
        match describe::why_unsupported(model, metric, method) {
            Some(why) => Err(Error::Unsupported(why)),
            None => Ok(Game::new(self.name(), model.clone(), metric)),
        }
    }
}

impl Game {
    /// The current position.
    pub fn board(&self) -> Board {
        Board::new(&slide_write::board_cells(self.position()))
    }

    /// Whether the current position meets the target.
    pub fn is_solved(&self) -> bool {
        self.position().is_solved()
    }

    /// The moves that have been made, in the game's metric.
    pub fn moves(&self) -> Vec<String> {
        slide_write::moves(self.puzzle(), self.played(), self.metric())
    }

    /// Every straight slide that a block can make now.
    pub fn legal_moves(&self) -> Vec<String> {
        let position = self.position();
        position.legal_slides().flat_map(|steps| self.notation(steps)).collect()
    }

    /// Makes a move such as `a:D2L`, or several with spaces between them. For an exported slide, pass
    /// its [`notation`](crate::LevelSlide::notation).
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if any cannot be read or is illegal. None is made then.
    pub fn make_move(&mut self, text: &str) -> Result<(), Error> {
        let route = read_moves(self.position(), text).map_err(Error::IllegalMove)?;
        self.play(&route.steps).expect("the moves were replayed as they were read");
        Ok(())
    }

    /// The legal slide that goes just this far, as a move for [`Self::make_move`]. The arguments are the
    /// fields of a [`LevelSlide`](crate::LevelSlide).
    pub fn notation_of_slide(
        &self,
        block: &str,
        direction: &str,
        distance: u16,
        leaves: bool,
    ) -> Option<String> {
        let position = self.position();
        let blocks = position.puzzle().blocks();
        let step = Step {
            block: blocks.iter().position(|it| it.unique_name() == block)?,
            direction: slide_model::Direction::ALL.into_iter().find(|it| it.name() == direction)?,
        };
        let goes_that_far = |steps: &Vec<_>| {
            let slides = position.clone().play_move(steps).unwrap_or_default();
            let own = slides.iter().map(|it| it.shift).find(|it| it.block == step.block);
            own.is_some_and(|it| (it.distance as u16, it.leaves()) == (distance, leaves))
        };
        self.notation(position.legal_slides().filter(|steps| steps[0] == step).find(goes_that_far)?)
    }

    /// Takes back the last move. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.history.undo_move(self.metric).map(|steps| self.undone.push(steps)).is_some()
    }

    /// Makes the move that was last taken back. Returns whether there was one.
    pub fn redo(&mut self) -> bool {
        self.undone.pop().is_some_and(|steps| self.history.play_all(&steps).is_ok())
    }

    /// Goes back to the start.
    pub fn restart(&mut self) {
        self.history = self.history.restarted();
        (self.undone, self.planned_from, self.outlook) = Default::default();
    }

    /// The next move of a solution, which is optimal if a proof is quick.
    /// `None` if the puzzle is solved, or no solution was found within the solver's limits.
    ///
    /// It searches only if the player has left the solution of the last hint. If that happens again and the
    /// puzzle's graph fits in memory, the solver searches all of it once, and later answers are look-ups.
    pub fn hint(&mut self, solver: &Solver) -> Option<String> {
        if self.is_solved() {
            return None;
        }
        if self.plan().is_none() || self.outlook.as_ref().is_some_and(|it| it.was_cancelled) {
            if self.look_up(solver).is_some() {
                // To go on with the last move costs nothing.
                let (last, metric) = (self.played().steps.last().copied(), self.metric);
                let is_new =
                    |steps: &Vec<Step>| last.is_none_or(|last| !metric.joins(last, steps[0]));
                let best = self.best_steps(solver)?.into_iter().min_by_key(is_new)?;
                return self.notation(best);
            }
            self.replan(solver)?;
        }
        self.notation(self.plan()?.moves().next()?.to_vec())
    }

    /// Every move that begins a shortest solution from here. Of a block's ways round corners to one place, it gives one. There is none if the
    /// puzzle is solved or lost. `None` if the solver's limits leave that open.
    pub fn best_moves(&mut self, solver: &Solver) -> Option<Vec<String>> {
        self.best_steps(solver)?.into_iter().map(|steps| self.notation(steps)).collect()
    }

    /// The fewest moves from the current position to the target, as if the game started here.
    pub fn moves_left(&mut self, solver: &Solver) -> MovesLeft {
        // The rest of an optimal route is optimal too, unless it starts partway through a move.
        if let Some(plan) = self.plan().filter(|plan| plan.chosen.is_optimal)
            && (self.is_where_planned() || !plan.continues_last_move())
        {
            return MovesLeft::Exactly(plan.length());
        }
        if let Some(known) = self.look_up(solver) {
            return known.map_or(MovesLeft::Unsolvable, MovesLeft::Exactly);
        }
        let found = self.replan(solver).and_then(|it| it.search.findings()).cloned();
        let Some((found, mut count)) = found.zip(self.count_search()) else {
            return MovesLeft::NoTarget;
        };
        count.count_here(solver, found);
        match count.findings().and_then(|findings| Count::of(findings, self.metric)) {
            None => MovesLeft::Unsolvable,
            Some(Count::Optimal(length)) => MovesLeft::Exactly(length),
            Some(Count::Within(bounds)) => MovesLeft::Within(Bounds::new(bounds)),
        }
    }

    /// `None` if the puzzle has no target.
    fn replan(&mut self, solver: &Solver) -> Option<&Outlook> {
        let mut search = self.begin_plan()?;
        search.finish(solver);
        let mut outlook = Outlook::new(search);
        outlook.was_cancelled = solver.resources().1.check() == Err(Limit::Cancelled);
        Some(self.outlook.insert(outlook))
    }

    /// The steps as one move. In a tile puzzle they must push one line.
    fn notation(&self, steps: Vec<Step>) -> Option<String> {
        let puzzle = self.puzzle();
        match puzzle.is_tile_puzzle() {
            true => {
                slide_write::moves(puzzle, &Route::new(steps), slide_model::Metric::Multi).pop()
            }
            false => (!steps.is_empty()).then(|| slide_write::spell(puzzle, &steps)),
        }
    }
}
