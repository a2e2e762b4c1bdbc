//! Shares the machine among searches.
//!
//! Searches first run side by side for a short trial, each on one thread with its part of the
//! memory. One that needs more runs again alone, with every thread, all the memory and the full
//! time limit. So no puzzle is left undecided because another search held the machine.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use slide_model::Puzzle;
use slide_solver::{Budget, Event, Findings, Limit, Question, Resources, search_with_updates};

const LONGEST_TRIAL: Duration = Duration::from_secs(2);
/// A trial takes at most this fraction of the time limit, since the time of a failed one is lost.
const TRIALS_PER_TIME_LIMIT: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    Ordinary,
    /// Nothing else is expected to be running or waiting, so there is no need for a trial.
    Only,
    /// A user is waiting for this search, so it starts at once, beside whatever is running.
    Urgent,
}

pub struct Scheduler {
    resources: Resources,
    time_limit: Option<Duration>,
    /// Held for reading by trials, and for writing by a search that runs alone.
    exclusive_lock: RwLock<()>,
    /// How many urgent searches have begun a full run without the lock, and how many have ended it.
    urgent_started: AtomicUsize,
    urgent_finished: AtomicUsize,
}

impl Scheduler {
    pub fn new(resources: Resources, time_limit: Option<Duration>) -> Self {
        let (exclusive_lock, urgent_started, urgent_finished) = Default::default();
        Self { resources, time_limit, exclusive_lock, urgent_started, urgent_finished }
    }

    pub fn resources(&self) -> &Resources {
        &self.resources
    }

    /// Answers the questions in order, within one time limit for them all. `on_event` is called once
    /// with [`Event::Answered`] for each, and with any news before that.
    pub fn answer(
        &self,
        puzzle: &Puzzle,
        questions: &[Question],
        findings: &mut Findings,
        budget: &Budget,
        priority: Priority,
        mut on_event: impl FnMut(Event, &Findings),
    ) {
        let mut open = questions;
        self.run(budget, priority, &mut |resources, budget, is_last_attempt| {
            while let [question, rest @ ..] = open {
                search_with_updates(
                    puzzle,
                    *question,
                    findings,
                    resources,
                    budget,
                    &mut |findings| on_event(Event::Updated, findings),
                );
                let gave_up = findings.limit(*question) == Some(Limit::Work);
                if !(findings.is_settled(*question) || gave_up || is_last_attempt()) {
                    if !budget.is_trial {
                        on_event(Event::Provisional, findings);
                    }
                    return false;
                }
                on_event(Event::Answered(*question), findings);
                open = rest;
            }
            true
        });
    }

    /// Calls `attempt` with more of the machine each time, until it returns true. It must return
    /// true once its third argument says that no later attempt would have more.
    pub fn run(&self, budget: &Budget, priority: Priority, attempt: &mut Attempt) {
        let mut attempt = |resources: &Resources, time, is_last: &dyn Fn() -> bool| {
            let is_trial = !std::ptr::eq(resources, &self.resources);
            let is_last = || budget.cancel.load(Relaxed) || is_last();
            attempt(resources, &budget.with_time(time).for_trial(is_trial), &is_last)
        };

        let trial_time = self
            .time_limit
            .map_or(LONGEST_TRIAL, |limit| LONGEST_TRIAL.min(limit / TRIALS_PER_TIME_LIMIT));
        let mut exclusive = match priority {
            Priority::Ordinary => None,
            Priority::Only | Priority::Urgent => self.exclusive_lock.try_write().ok(),
        };
        if exclusive.is_none() {
            let shared = (priority != Priority::Urgent).then(|| self.exclusive_lock.read());
            if attempt(&self.resources.share(), Some(trial_time), &|| false) {
                return;
            }
            drop(shared);
            if priority == Priority::Urgent {
                // The lock was most likely held by the cancelled search that this one replaces.
                exclusive = self.exclusive_lock.try_write().ok();
            }
            if priority == Priority::Urgent && exclusive.is_none() {
                self.urgent_started.fetch_add(1, Relaxed);
                let is_done = attempt(&self.resources, self.time_limit, &|| false);
                self.urgent_finished.fetch_add(1, Relaxed);
                if is_done {
                    return;
                }
            }
        }
        loop {
            let wait = || self.exclusive_lock.write().unwrap_or_else(PoisonError::into_inner);
            let _exclusive = exclusive.take().unwrap_or_else(wait);
            // An attempt is the last only if no urgent search took part of the machine from it.
            let finished = self.urgent_finished.load(Relaxed);
            let ran_alone = || self.urgent_started.load(Relaxed) == finished;
            if attempt(&self.resources, self.time_limit, &ran_alone) {
                return;
            }
        }
    }
}

/// One attempt at a search. See [`Scheduler::run`].
pub type Attempt<'a> = dyn FnMut(&Resources, &Budget, &dyn Fn() -> bool) -> bool + 'a;

#[cfg(test)]
mod tests {
    use slide_check::Document;
    use slide_model::{Metric, Statistic};

    use super::*;
    use crate::NativeHost;

    #[test]
    fn an_urgent_search_takes_the_lock_if_it_came_free_during_the_trial() {
        let text = "board { AAbc / defg / hij. / .... }\nlabeled all\ntarget j at right\n";
        let puzzle = Document::new(text.to_owned(), "").entry(0).puzzle.unwrap();
        let questions @ [_, too_large] =
            [Question::Moves(Metric::Unit), Question::Statistic(Statistic::States)];
        let scheduler = Scheduler::new(NativeHost::new(1, None).resources(1 << 20), None);
        let mut holder = Some(scheduler.exclusive_lock.write());
        let (mut findings, budget) = (Findings::default(), scheduler.resources.budget());
        scheduler.answer(&puzzle, &questions, &mut findings, &budget, Priority::Urgent, |_, _| {
            holder = None;
        });
        assert_eq!(findings.limit(too_large), Some(Limit::Memory));
        assert_eq!(scheduler.urgent_started.load(Relaxed), 0, "it ran in full twice");
    }
}
