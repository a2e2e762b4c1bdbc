//! A game in play, with a plan for the way on that is made afresh whenever the player leaves it.

use std::hash::{BuildHasher, RandomState};

use slide_check::ChosenRoute;
use slide_model::{BlockId, Game, History, Method, Metric, Obstacle, Puzzle, Route, Stage, Step};
use slide_solver::{Findings, check_method, default_method, scramble};

use super::planner::Planner;
use super::shelf::Setting;

pub struct Trainer {
    pub setting: Setting,
    /// The setting's, or a shuffle of it.
    pub puzzle: Puzzle,
    pub metric: Metric,
    pub method: Method,
    pub history: History,
    pub chosen: Option<BlockId>,
    pub shows_hint: bool,
    pub is_playing: bool,
    /// The answer to the last key, if it needs one.
    pub message: Option<String>,
    /// `None` until the planner has been heard.
    pub findings: Option<Findings>,
    /// The steps that had been played when the planner was asked.
    base: Vec<Step>,
    /// Moves that were taken back, the latest last.
    undone: Vec<Vec<Step>>,
    planner: Planner,
}

/// A route, and how many of its steps have been played.
pub struct Outlook<'a> {
    pub choice: ChosenRoute<'a>,
    pub done: usize,
}

impl<'a> Outlook<'a> {
    pub fn moves_left(&self, metric: Metric) -> impl Iterator<Item = &'a [Step]> + use<'a> {
        self.choice.route.steps[self.done..].chunk_by(move |&a, &b| metric.joins(a, b))
    }

    /// Whether the first of the moves left only finishes the last that was played.
    pub fn is_partway(&self, played: &Route, metric: Metric) -> bool {
        let seam = played.steps.last().zip(self.choice.route.steps.get(self.done));
        seam.is_some_and(|(&last, &next)| metric.joins(last, next))
    }

    /// The stages that are over, and the one in hand.
    pub fn stages(&self) -> (&'a [Stage], Option<&'a Stage>) {
        let Route { stages, .. } = self.choice.route;
        let (over, ahead) = stages.split_at(stages.partition_point(|it| it.steps.end <= self.done));
        (over, ahead.first())
    }
}

impl Trainer {
    pub fn new(
        setting: Setting,
        metric: Option<Metric>,
        method: Option<Method>,
        planner: Planner,
    ) -> Self {
        let puzzle = setting.puzzle.clone();
        let mut trainer = Self {
            metric: metric.filter(|metric| metric.applies_to(&puzzle)).unwrap_or(setting.metric),
            method: method
                .filter(|&it| check_method(it, &puzzle).is_ok())
                .unwrap_or(default_method(&puzzle)),
            history: History::new(&puzzle),
            chosen: None,
            shows_hint: false,
            is_playing: false,
            message: None,
            findings: None,
            base: Vec::new(),
            undone: Vec::new(),
            setting,
            puzzle,
            planner,
        };
        trainer.plan();
        trainer
    }

    /// The game goes on if only the name has changed.
    pub fn take_up(&mut self, setting: Setting, metric: Option<Metric>) {
        let old = std::mem::replace(&mut self.setting, setting.clone());
        if (&old.puzzle, old.metric) != (&setting.puzzle, setting.metric) {
            self.metric = metric
                .filter(|metric| metric.applies_to(&setting.puzzle))
                .unwrap_or(setting.metric);
            if self.method == default_method(&old.puzzle)
                || check_method(self.method, &setting.puzzle).is_err()
            {
                self.method = default_method(&setting.puzzle);
            }
            self.begin(setting.puzzle);
        }
    }

    pub fn game(&self) -> Game<'_> {
        self.history.game(&self.puzzle)
    }

    pub fn outlook(&self) -> Option<Outlook<'_>> {
        let choice = ChosenRoute::found(self.findings.as_ref()?, self.metric, self.method)?;
        let since = self.history.route().steps.strip_prefix(&self.base[..])?;
        choice.route.steps.starts_with(since).then_some(Outlook { choice, done: since.len() })
    }

    pub fn is_where_planned(&self) -> bool {
        self.history.route().steps == self.base
    }

    /// Whether there was any.
    pub fn take_news(&mut self) -> bool {
        self.planner.news().map(|findings| self.findings = Some(findings)).is_some()
    }

    /// Plays on, if the solution is playing itself. Returns whether it is.
    pub fn beat(&mut self) -> bool {
        let was_playing = self.is_playing;
        if was_playing && self.findings.is_some() {
            self.is_playing =
                self.outlook().is_some_and(|it| it.moves_left(self.metric).next().is_some());
            self.next_move();
        }
        was_playing
    }

    pub fn play(&mut self, steps: &[Step]) -> Result<(), Obstacle> {
        self.history.play(&self.puzzle, steps)?;
        self.undone.clear();
        self.after_move();
        Ok(())
    }

    pub fn next_move(&mut self) {
        self.follow(|outlook, metric| outlook.moves_left(metric).next().map_or(0, <[Step]>::len));
    }

    pub fn next_stage(&mut self) {
        if self.outlook().is_some_and(|outlook| outlook.choice.route.stages.is_empty()) {
            self.message =
                Some("Only layers and fringe have stages; m switches the method.".to_owned());
        } else {
            self.follow(|outlook, _| {
                outlook.stages().1.map_or(0, |it| it.steps.end - outlook.done)
            });
        }
    }

    fn follow(&mut self, count: impl Fn(&Outlook, Metric) -> usize) {
        let ahead =
            |it: Outlook| it.choice.route.steps[it.done..][..count(&it, self.metric)].to_vec();
        match self.outlook().map(ahead) {
            Some(steps) => self.play(&steps).expect("the plan is legal from here"),
            None if self.game().is_solved() => {}
            None => self.message = Some("There is no plan to follow yet.".to_owned()),
        }
    }

    pub fn undo(&mut self) {
        self.undone.extend(Some(self.history.undo(self.metric)).filter(|steps| !steps.is_empty()));
        self.after_move();
    }

    pub fn redo(&mut self) {
        let steps = self.undone.pop().unwrap_or_default();
        self.history.play(&self.puzzle, &steps).expect("it was legal before");
        self.after_move();
    }

    pub fn switch_method(&mut self) {
        let others = Method::ALL.into_iter().cycle().skip(self.method as usize + 1);
        let mut suitable = others.filter(|&method| check_method(method, &self.puzzle).is_ok());
        self.method = suitable.next().unwrap_or(self.method);
        self.plan();
    }

    pub fn restart(&mut self) {
        self.begin(self.puzzle.clone());
    }

    pub fn shuffle(&mut self) {
        match scramble::shuffled(&self.setting.puzzle, RandomState::new().hash_one(())) {
            Some(puzzle) => self.begin(puzzle),
            None => self.message = Some("Only a tile puzzle can be shuffled.".to_owned()),
        }
    }

    fn begin(&mut self, puzzle: Puzzle) {
        (self.history, self.chosen, self.shows_hint) = (History::new(&puzzle), None, false);
        self.undone.clear();
        self.puzzle = puzzle;
        self.plan();
    }

    fn after_move(&mut self) {
        self.shows_hint = false;
        if self.outlook().is_none() && !self.is_where_planned() {
            self.plan();
        }
    }

    fn plan(&mut self) {
        self.findings = None;
        self.base.clone_from(&self.history.route().steps);
        if self.puzzle.target().is_some() {
            let onward = self.puzzle.starting_from(self.game().position().clone());
            self.planner.begin(onward, self.metric, self.method);
        } else {
            self.planner.stop();
        }
    }
}
