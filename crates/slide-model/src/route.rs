//! A sequence of steps, its length, and its replay.

use std::ops::Range;

use crate::game::Game;
use crate::goal_watch::GoalWatch;
use crate::metric::Metric;
use crate::puzzle::Puzzle;
use crate::rules::obstacle::Obstacle;
use crate::stage::{Stage, StageKind};
use crate::step::Step;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub steps: Vec<Step>,
    /// Either empty, or stages that cover every step in order.
    pub stages: Vec<Stage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouteError {
    Illegal { step: usize, obstacle: Obstacle },
    OffTarget,
}

impl Route {
    pub fn new(steps: Vec<Step>) -> Self {
        Self { steps, stages: Vec::new() }
    }

    /// The steps of each move.
    pub fn moves(&self, metric: Metric) -> impl Iterator<Item = &[Step]> {
        self.steps.chunk_by(move |&previous, &next| metric.joins(previous, next))
    }

    pub fn length(&self, metric: Metric) -> u32 {
        self.moves(metric).count() as u32
    }

    /// Each stage with its part of the moves. A move belongs to the stage in which it begins.
    pub fn staged_moves(&self, metric: Metric) -> impl Iterator<Item = (&Stage, Range<usize>)> {
        let begins_move =
            move |&step: &usize| step == 0 || !metric.joins(self.steps[step - 1], self.steps[step]);
        self.stages.iter().scan(0, move |done, stage| {
            let first = *done;
            *done += stage.steps.clone().filter(begins_move).count();
            Some((stage, first..*done))
        })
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
        self.steps.truncate(end);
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
