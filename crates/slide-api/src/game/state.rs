//! A game in progress, with a plan that holds for as long as the player follows it.
#![allow(missing_docs, reason = "this is exported only through `internal`")]

use slide_check::{ChosenRoute, Count, Lookahead};
use slide_model::{Game, History, Method, Metric, Obstacle, Puzzle, Route, Stage, Step};
use slide_solver::{Bounds, Findings, Question, check_method, default_method, scramble};

use crate::solver::Solver;

#[derive(Clone, Debug)]
pub struct GameState {
    puzzle: Puzzle,
    metric: Metric,
    method: Method,
    history: History,
    /// Moves that were taken back, the latest last.
    undone: Vec<Vec<Step>>,
    /// The steps that had been played when the plan was requested. `None` before any request.
    planned_from: Option<Vec<Step>>,
    /// What the searches from there have found. `None` until the first has ended.
    outlook: Option<Outlook>,
}

/// What the searches for a plan have found.
#[derive(Clone, Debug)]
pub struct Outlook {
    /// They count moves as if the game started at the position.
    pub(crate) findings: Findings,
    /// The best route, which may begin by finishing the last move, and whether it is proved to end the
    /// game in the fewest moves.
    route: Option<(Route, bool)>,
}

/// The searches for a plan. They need nothing of the game, so they can run on another thread.
pub struct PlanRequest {
    /// The puzzle, started from the current position.
    puzzle: Puzzle,
    last_step: Option<Step>,
    metric: Metric,
    method: Method,
}

/// A route to the target, and how many of its steps have been played.
pub struct Plan<'a> {
    pub chosen: ChosenRoute<'a>,
    steps_done: usize,
    metric: Metric,
    last_played: Option<Step>,
}

impl GameState {
    /// A metric or a method that does not apply to the puzzle must not be passed.
    pub(crate) fn new(puzzle: Puzzle, metric: Metric, method: Method) -> Self {
        let (history, undone) = (History::new(&puzzle), Vec::new());
        Self { puzzle, metric, method, history, undone, planned_from: None, outlook: None }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn metric(&self) -> Metric {
        self.metric
    }

    pub fn method(&self) -> Method {
        self.method
    }

    /// Whether the method is the one that a game of this puzzle starts with.
    pub fn has_default_method(&self) -> bool {
        self.method == default_method(&self.puzzle)
    }

    /// The current position, with the rules of movement.
    pub fn position(&self) -> Game<'_> {
        self.history.game(&self.puzzle)
    }

    pub fn played(&self) -> &Route {
        self.history.route()
    }

    /// How many moves had been played when the target was first met, if it has been.
    pub fn moves_to_solve(&self) -> Option<u32> {
        let mut game = Game::new(&self.puzzle);
        let mut moves = self.played().moves(self.metric);
        let mut count = 0;
        while !game.is_solved() {
            game.play_all(moves.next()?).ok()?;
            count += 1;
        }
        Some(count)
    }

    /// What must be played when the player asks for a step, which is nothing if it cannot be made.
    /// In the `multi` metric a tile pushes those between it and the gap.
    pub fn steps_for(&self, step: Step) -> Vec<Step> {
        let (game, mut line) = (self.position(), vec![step]);
        while game.apply(line[0]).is_err() {
            let ahead = game.occupant(game.position()[line[0].block].step(step.direction));
            match ahead.filter(|_| self.metric == Metric::Multi) {
                Some(block) => line.insert(0, Step { block, ..step }),
                None => return Vec::new(),
            }
        }
        line
    }

    /// Plays all of the steps, or none of them.
    pub fn play(&mut self, steps: &[Step]) -> Result<(), Obstacle> {
        self.history.play(&self.puzzle, steps)?;
        self.undone.clear();
        Ok(())
    }

    /// Returns whether there was a move to take back.
    pub fn undo(&mut self) -> bool {
        let steps = Some(self.history.undo(self.metric)).filter(|steps| !steps.is_empty());
        steps.map(|steps| self.undone.push(steps)).is_some()
    }

    /// Returns whether there was a move to play again.
    pub fn redo(&mut self) -> bool {
        self.undone.pop().is_some_and(|steps| self.history.play(&self.puzzle, &steps).is_ok())
    }

    pub fn restart(&mut self) {
        *self = Self::new(self.puzzle.clone(), self.metric, self.method);
    }

    /// Restarts from a random position that the start can reach. Returns false, and changes
    /// nothing, unless this is a tile puzzle.
    pub fn shuffle(&mut self, seed: u64) -> bool {
        let shuffled = scramble::shuffled(&self.puzzle, seed);
        shuffled.map(|puzzle| *self = Self::new(puzzle, self.metric, self.method)).is_some()
    }

    /// Plans with the next of the methods that apply to the puzzle.
    pub fn switch_method(&mut self) {
        let others = Method::USUAL.into_iter().cycle().skip(self.method as usize + 1);
        let mut applicable = others.filter(|&method| check_method(method, &self.puzzle).is_ok());
        self.method = applicable.next().unwrap_or(self.method);
        self.forget_plan();
    }

    /// The plan, if one has been found and the player has kept to it.
    pub fn plan(&self) -> Option<Plan<'_>> {
        let Outlook { findings, route } = self.outlook.as_ref()?;
        let &(ref route, is_optimal) = route.as_ref()?;
        let chosen = ChosenRoute {
            route,
            is_optimal,
            ..ChosenRoute::found(findings, self.metric, self.method)?
        };
        let played = &self.played().steps;
        let since = played.strip_prefix(self.planned_from.as_deref()?)?;
        let (metric, last_played) = (self.metric, played.last().copied());
        let plan = Plan { chosen, steps_done: since.len(), metric, last_played };
        chosen.route.steps.starts_with(since).then_some(plan)
    }

    /// What has been found since the last request, which may have been made at an earlier position.
    pub fn findings(&self) -> Option<&Findings> {
        self.outlook.as_ref().map(|it| &it.findings)
    }

    /// What a count from this very position says of the moves that must be added to those begun.
    pub fn fewest_left(&self) -> Option<Count> {
        let findings = self
            .findings()
            .filter(|it| self.is_where_planned() && it.count(self.metric).is_some())?;
        let Bounds { lower, upper } = findings.bounds(self.metric);
        let goes_on =
            |&last: &Step| self.position().legal_steps().any(|it| self.metric.joins(last, it));
        let may_save = u32::from(self.played().steps.last().is_some_and(goes_on));
        Some(Bounds { lower: lower.saturating_sub(may_save), upper }.into())
    }

    /// Whether no move has been made since the last request for a plan.
    pub fn is_where_planned(&self) -> bool {
        self.planned_from.as_ref() == Some(&self.played().steps)
    }

    /// Whether the current position is neither on the plan nor where one was requested.
    pub fn needs_plan(&self) -> bool {
        self.plan().is_none() && !self.is_where_planned()
    }

    /// Drops the old plan. Returns `None` if the puzzle has no target.
    pub fn request_plan(&mut self) -> Option<PlanRequest> {
        (self.planned_from, self.outlook) = (Some(self.played().steps.clone()), None);
        self.puzzle.target()?;
        let puzzle = self.puzzle.starting_from(self.position().position().clone());
        let last_step = self.played().steps.last().copied();
        Some(PlanRequest { puzzle, last_step, metric: self.metric, method: self.method })
    }

    /// It must come from the latest request.
    pub fn set_outlook(&mut self, outlook: Outlook) {
        self.outlook = Some(outlook);
    }

    pub(crate) fn forget_plan(&mut self) {
        (self.planned_from, self.outlook) = (None, None);
    }
}

impl PlanRequest {
    /// Searches for a route. It comes before the count, since a player can follow it meanwhile.
    pub(crate) fn find_route(&self, solver: &Solver) -> Outlook {
        let Self { ref puzzle, last_step, metric, method } = *self;
        let question = Question::for_trainer(puzzle, metric, method);
        let mut lookahead = Lookahead::new(puzzle.clone(), last_step, metric, method, question);
        while let Some((puzzle, question)) = lookahead.next_search() {
            lookahead.record(solver.answer("plan", Some(&puzzle), &[question]).into());
        }
        Outlook {
            findings: lookahead.findings().cloned().unwrap_or_default(),
            route: lookahead.route(),
        }
    }

    /// Searches for the fewest moves left, unless the search for the route has done so. Returns
    /// whether it searched.
    pub(crate) fn add_count(&self, solver: &Solver, findings: &mut Findings) -> bool {
        let is_needed = findings.count(self.metric).is_none();
        if is_needed {
            let question = Question::count_or_estimate(&self.puzzle, self.metric);
            solver.add_answers("plan", &self.puzzle, &[question], findings);
        }
        is_needed
    }
}

impl<'a> Plan<'a> {
    fn steps_left(&self) -> &'a [Step] {
        &self.chosen.route.steps[self.steps_done..]
    }

    /// The steps of each move that is left.
    pub fn moves(&self) -> impl Iterator<Item = &'a [Step]> + use<'a> {
        let metric = self.metric;
        self.steps_left().chunk_by(move |&a, &b| metric.joins(a, b))
    }

    /// Whether the first of the moves only finishes the last move that was played.
    pub fn continues_last_move(&self) -> bool {
        let pair = self.last_played.zip(self.steps_left().first());
        pair.is_some_and(|(last, &next)| self.metric.joins(last, next))
    }

    /// The stages that are finished, and the current one.
    pub fn stages(&self) -> (&'a [Stage], Option<&'a Stage>) {
        let stages = &self.chosen.route.stages;
        let (finished, later) =
            stages.split_at(stages.partition_point(|it| it.steps.end <= self.steps_done));
        (finished, later.first())
    }

    /// The steps that finish the current stage.
    pub fn rest_of_stage(&self) -> &'a [Step] {
        let count = self.stages().1.map_or(0, |stage| stage.steps.end - self.steps_done);
        &self.steps_left()[..count]
    }
}
