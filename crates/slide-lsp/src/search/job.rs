//! One run of the solver: some questions about one puzzle, which share one time limit.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use slide_api::internal::native::{Event, Priority, Scheduler};
use slide_ide::{Findings, Progress, Question};

use super::cache::CacheEntry;
use super::limits::SearchLimits;

pub struct Job {
    pub puzzle_name: String,
    pub entry: Arc<CacheEntry>,
    pub questions: Vec<Question>,
    pub priority: Priority,
    pub limits: SearchLimits,
    pub scheduler: Arc<Scheduler>,
    pub progress: Arc<Progress>,
    pub cancel_flag: Arc<AtomicBool>,
    pub is_demoted: AtomicBool,
}

impl Job {
    pub fn cancel(&self) {
        self.cancel_flag.store(true, Relaxed);
    }

    /// Cancels the job, so that an ordinary one takes over its questions.
    pub fn demote(&self) {
        self.is_demoted.store(true, Relaxed);
        self.cancel();
    }

    /// The priority of the job that follows this one on the same puzzle.
    pub fn next_priority(&self) -> Priority {
        if self.is_demoted.load(Relaxed) { Priority::Ordinary } else { self.priority }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel_flag.load(Relaxed)
    }

    /// The job has left the queue, but a long search may still be keeping it from starting.
    pub fn may_be_waiting(&self) -> bool {
        self.priority != Priority::Urgent && self.progress.states() == 0
    }

    /// Records each answer in the cache entry, and then calls `on_record`. The error is a panic.
    pub fn run(&self, on_record: &dyn Fn()) -> std::thread::Result<()> {
        let Self { entry, questions, priority, limits, scheduler, cancel_flag, .. } = self;
        let mut budget = scheduler.resources().budget().with_cancel(Arc::clone(cancel_flag));
        budget.progress = Arc::clone(&self.progress);
        let mut remaining = questions.iter().copied();
        entry.wanted().set_in_progress(cancel_flag, remaining.next());
        let mut findings = (*entry.findings()).clone();
        let on_event = |event, findings: &Findings| {
            // A search that is cancelled just after its trial run may report that time ran out.
            if self.is_cancelled() {
                return;
            }
            match event {
                Event::Updated => entry.update(|known| known.merge_bounding_routes(findings)),
                Event::Provisional => entry.update(|known| known.merge(findings)),
                Event::Answered(question) => {
                    entry.record(question, findings, *limits);
                    entry.wanted().set_in_progress(cancel_flag, remaining.next());
                }
            }
            on_record();
        };
        let search = AssertUnwindSafe(|| {
            scheduler.answer(&entry.puzzle, questions, &mut findings, &budget, *priority, on_event);
        });
        let outcome = catch_unwind(search).inspect_err(|_| {
            entry.record_failure(questions, *limits);
            on_record();
        });
        entry.wanted().set_in_progress(cancel_flag, None);
        outcome
    }
}
