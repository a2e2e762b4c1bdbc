//! Shares the machine among puzzles.
//!
//! Puzzles first run side by side, each on one thread with its part of the memory, for a short
//! trial. One that outgrows that runs again alone, with everything and a fresh clock. So no
//! puzzle is ever undecided on account of a neighbour.

mod batch;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use slide_model::Puzzle;
use slide_solver::{Budget, Findings, Limit, Progress, Question, Resources};
use slide_syntax::{printable, shortened};

pub use self::batch::{Batch, Event, Turn};
use crate::describe::counted;

const LONGEST_TRIAL: Duration = Duration::from_secs(2);
/// A trial takes at most this part of the time limit, since a failed one is wasted.
const TRIALS_PER_TIME_LIMIT: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    Ordinary,
    /// Nothing else is running or waiting, so there is no need for a trial.
    Only,
    /// Someone is waiting for this one, so it does not wait its turn.
    Urgent,
}

pub struct Scheduler {
    resources: Resources,
    time_limit: Option<Duration>,
    /// Held for reading by trials, and for writing by a search that has everything.
    floor: RwLock<()>,
    /// How many long searches have barged in beside the holder of the floor, and how many have left.
    intruders: [AtomicUsize; 2],
}

/// A search that is running now.
#[derive(Clone, Debug)]
pub struct Activity {
    pub name: String,
    pub progress: Arc<Progress>,
}

impl std::fmt::Display for Activity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (depth, states) = (self.progress.depth(), counted(self.progress.states(), "state"));
        write!(f, "{}: depth {depth}, {states}", printable(&shortened(&self.name)))
    }
}

impl Scheduler {
    pub fn new(resources: Resources, time_limit: Option<Duration>) -> Self {
        Self { resources, time_limit, floor: RwLock::new(()), intruders: Default::default() }
    }

    /// Answers the questions in order, within one time limit for them all. `on_answer` hears of
    /// each once, when it is settled or has had its full chance.
    pub fn answer(
        &self,
        puzzle: &Puzzle,
        questions: &[Question],
        findings: &mut Findings,
        budget: &Budget,
        priority: Priority,
        mut on_answer: impl FnMut(Question, &Findings),
    ) {
        let mut open = questions;
        // Stops at the first question that it cannot settle, unless `is_final` says that is the answer.
        self.perform(budget, priority, |resources, budget, is_final| {
            while let [question, rest @ ..] = open {
                findings.pursue(puzzle, *question, resources, budget);
                let gave_up = findings.limit(*question) == Some(Limit::Work);
                if !(findings.is_settled(*question) || gave_up || is_final()) {
                    return false;
                }
                on_answer(*question, findings);
                open = rest;
            }
            true
        });
    }

    /// Gives the work ever more of the machine until it says that it is done. It must say so once
    /// its last argument tells it that no better chance will come.
    fn perform(
        &self,
        budget: &Budget,
        priority: Priority,
        mut work: impl FnMut(&Resources, &Budget, &dyn Fn() -> bool) -> bool,
    ) {
        let mut attempt = |resources: &Resources, time, is_final: &dyn Fn() -> bool| {
            let is_trial = !std::ptr::eq(resources, &self.resources);
            let is_final = || budget.cancel.load(Relaxed) || is_final();
            work(resources, &Budget { is_trial, ..budget.with_time(time) }, &is_final)
        };

        let [came, left] = &self.intruders;
        let trial = self
            .time_limit
            .map_or(LONGEST_TRIAL, |limit| LONGEST_TRIAL.min(limit / TRIALS_PER_TIME_LIMIT));
        let mut floor = match priority {
            Priority::Ordinary => None,
            Priority::Only | Priority::Urgent => self.floor.try_write().ok(),
        };
        if floor.is_none() {
            let beside_others = (priority != Priority::Urgent).then(|| self.floor.read());
            if attempt(&self.resources.share(), Some(trial), &|| false) {
                return;
            }
            drop(beside_others);
            if priority == Priority::Urgent {
                // The floor's holder was most likely the search that this one replaces.
                floor = self.floor.try_write().ok();
            }
            if priority == Priority::Urgent && floor.is_none() {
                came.fetch_add(1, Relaxed);
                let done = attempt(&self.resources, self.time_limit, &|| false);
                left.fetch_add(1, Relaxed);
                if done {
                    return;
                }
            }
        }
        loop {
            let _alone = floor
                .take()
                .unwrap_or_else(|| self.floor.write().unwrap_or_else(PoisonError::into_inner));
            let gone = left.load(Relaxed);
            if attempt(&self.resources, self.time_limit, &|| came.load(Relaxed) == gone) {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use slide_model::{Figure, Metric};

    use super::*;
    use crate::Document;

    #[test]
    fn an_urgent_search_takes_the_floor_if_it_came_free_during_the_trial() {
        let text = "board { AAbc / defg / hij. / .... }\nlabeled all\ntarget j at right\n";
        let puzzle = Document::new(text.to_owned(), "").entry(0).puzzle.unwrap();
        let questions @ [_, too_large] =
            [Question::Moves(Metric::Unit), Question::Figure(Figure::States)];
        let scheduler = Scheduler::new(Resources::new(1, 1 << 20), None);
        let mut holder = Some(scheduler.floor.write());
        let (mut findings, budget) = (Findings::default(), Budget::default());
        scheduler.answer(&puzzle, &questions, &mut findings, &budget, Priority::Urgent, |_, _| {
            holder = None;
        });
        assert_eq!(findings.limit(too_large), Some(Limit::Memory));
        assert_eq!(scheduler.intruders[0].load(Relaxed), 0, "it ran in full twice");
    }
}
