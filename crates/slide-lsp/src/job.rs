//! One search: some questions about one puzzle, under one clock.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use slide_api::internal::native::{Priority, Scheduler};
use slide_solver::{Budget, Findings, Progress, Question};

use crate::settings::Allowance;
use crate::study::Study;

/// A search that is running now.
#[derive(Clone)]
pub struct Activity {
    pub name: String,
    pub progress: Arc<Progress>,
}

pub struct Job {
    pub activity: Activity,
    pub study: Arc<Study>,
    pub questions: Vec<Question>,
    pub budget: Budget,
    pub priority: Priority,
    pub scheduler: Arc<Scheduler>,
    pub allowance: Allowance,
}

impl Job {
    pub fn cancel(&self) {
        self.budget.cancel.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.budget.cancel.load(Relaxed)
    }

    /// It has left the queue, but a long search may still be keeping it from starting.
    pub fn may_be_waiting(&self) -> bool {
        self.priority != Priority::Urgent && self.budget.progress.states() == 0
    }

    /// Records each answer in the study, and then calls `on_record`.
    pub fn run(&self, on_record: impl Fn()) {
        let Self { study, questions, budget, priority, scheduler, allowance, .. } = self;
        let mut ahead = questions.iter().copied();
        study.demand().follow(&budget.cancel, ahead.next());
        let mut findings = (*study.findings()).clone();
        let on_answer = |question, findings: &Findings| {
            // Even a cancelled search may say that time ran out, if it had just failed its trial.
            if !self.is_cancelled() {
                study.record(question, findings, *allowance);
                study.demand().follow(&budget.cancel, ahead.next());
                on_record();
            }
        };
        let search = AssertUnwindSafe(|| {
            scheduler.answer(&study.puzzle, questions, &mut findings, budget, *priority, on_answer);
        });
        if catch_unwind(search).is_err() {
            // It would only panic again, so it counts as tried.
            for &question in questions {
                study.record(question, &Findings::default(), *allowance);
            }
        }
        study.demand().follow(&budget.cancel, None);
    }
}
