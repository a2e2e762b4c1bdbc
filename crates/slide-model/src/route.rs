//! A sequence of steps, its length, and its replay.

use serde::{Deserialize, Serialize};

use crate::game::Game;
use crate::goal_watch::GoalWatch;
use crate::metric::Metric;
use crate::puzzle::Puzzle;
use crate::rules::obstacle::Obstacle;
use crate::stage::{Stage, StageKind};
use crate::step::Step;
use crate::transition::Transition;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    pub steps: Vec<Step>,
    /// Either empty, or a method's stages that cover every step in order.
    pub stages: Vec<Stage>,
    /// The indices of the steps that push another block, in order.
    pushes: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouteError {
    Illegal { step: usize, obstacle: Obstacle },
    OffTarget,
}

impl Route {
    /// None of the steps may push another block.
    pub fn new(steps: Vec<Step>) -> Self {
        Self { steps, ..Self::default() }
    }

    /// These steps from the puzzle's start, which may push.
    pub fn of(puzzle: &Puzzle, steps: Vec<Step>) -> Self {
        let Some(mut game) = puzzle.has_pushers().then(|| Game::new(puzzle)) else {
            return Self::new(steps);
        };
        let pushes =
            (0..steps.len()).filter(|&it| game.play(steps[it]).is_ok_and(|it| it.pushes()));
        Self { pushes: pushes.collect(), ..Self::new(steps) }
    }

    /// Appends a step that has had this effect.
    pub fn add(&mut self, step: Step, transition: &Transition) {
        self.pushes.extend(transition.pushes().then_some(self.steps.len()));
        self.steps.push(step);
    }

    /// Keeps so many steps.
    pub fn truncate(&mut self, length: usize) {
        self.steps.truncate(length);
        self.pushes.truncate(self.pushes.partition_point(|&index| index < length));
    }

    /// The steps of each move. In `pushes`, a move is a push with the free steps that lead to it. Free steps
    /// after the last push come as one more item, which [`Self::length`] does not count.
    pub fn moves(&self, metric: Metric) -> impl Iterator<Item = &[Step]> {
        self.moves_after(0, metric)
    }

    /// The same, once so many steps have been played.
    pub fn moves_after(&self, mut done: usize, metric: Metric) -> impl Iterator<Item = &[Step]> {
        std::iter::from_fn(move || {
            let end = (done + 1..=self.steps.len()).find(|&end| self.ends_move(end, metric))?;
            Some(&self.steps[std::mem::replace(&mut done, end)..end])
        })
    }

    pub fn last_move(&self, metric: Metric) -> Option<&[Step]> {
        let start = (0..self.steps.len()).rfind(|&start| self.ends_move(start, metric))?;
        Some(&self.steps[start..])
    }

    pub fn length(&self, metric: Metric) -> u32 {
        self.length_after(0, metric)
    }

    /// The moves that are left once so many steps have been played.
    pub fn length_after(&self, done: usize, metric: Metric) -> u32 {
        match metric {
            Metric::Pushes => self.pushes.iter().filter(|&&index| index >= done).count() as u32,
            _ => self.moves_after(done, metric).count() as u32,
        }
    }

    /// Whether no move is under way after so many steps.
    pub fn ends_move(&self, done: usize, metric: Metric) -> bool {
        match metric {
            _ if done == 0 || done == self.steps.len() => true,
            Metric::Pushes => self.pushes.binary_search(&(done - 1)).is_ok(),
            _ => !metric.joins(self.steps[done - 1], self.steps[done]),
        }
    }

    /// The game after these steps.
    pub fn play<'a>(&self, puzzle: &'a Puzzle) -> Result<Game<'a>, RouteError> {
        let mut game = Game::new(puzzle);
        for (index, &step) in self.steps.iter().enumerate() {
            game.play(step).map_err(|obstacle| RouteError::Illegal { step: index, obstacle })?;
        }
        Ok(game)
    }

    /// Drops the steps that come after the target is first met. An illegal step, and all after it, stay.
    pub fn end_at_target(&mut self, puzzle: &Puzzle) {
        let (mut game, mut goals) = (Game::new(puzzle), GoalWatch::new(puzzle));
        let end =
            self.steps.iter().position(|&it| goals.is_solved(&game) || game.play(it).is_err());
        let Some(end) = end.filter(|_| game.is_solved()) else { return };
        self.truncate(end);
        self.stages.retain(|stage| stage.steps.start < end);
        if let Some(cut) = self.stages.last_mut().filter(|stage| stage.steps.end > end) {
            (cut.kind, cut.steps.end) = (StageKind::Finish, end);
        }
    }

    /// Checks that every step is legal and that the last leaves the puzzle solved.
    pub fn replay(&self, puzzle: &Puzzle) -> Result<(), RouteError> {
        if self.play(puzzle)?.is_solved() { Ok(()) } else { Err(RouteError::OffTarget) }
    }
}
