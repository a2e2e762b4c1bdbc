//! One run of the solver: some questions about one puzzle, which share one time limit.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use slide_api::Solver;
use slide_api::internal::{Allowance, CacheEntry};
use slide_ide::{Progress, Question};
use slide_native::Priority;

pub struct Job {
    pub puzzle_name: String,
    pub entry: Arc<CacheEntry>,
    pub questions: Vec<Question>,
    pub priority: Priority,
    pub limits: Allowance,
    pub solver: Arc<Solver>,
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
        let Self { entry, questions, limits, progress, .. } = self;
        let solver =
            self.solver.with_priority(self.priority).with_cancel(Arc::clone(&self.cancel_flag));
        let search =
            AssertUnwindSafe(|| entry.search(questions, &solver, *limits, progress, on_record));
        catch_unwind(search).inspect_err(|_| {
            entry.record_failure(questions, *limits);
            on_record();
        })
    }
}
