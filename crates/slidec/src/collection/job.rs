//! One puzzle's claim on the scheduler.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use slide_check::Entry;
use slide_model::Puzzle;
use slide_native::{Priority, Scheduler};
use slide_solver::{Budget, Findings, Progress, Question, Resources};

#[derive(Clone)]
pub struct Activity {
    pub name: String,
    pub progress: Arc<Progress>,
}

pub struct JobHandle<'a> {
    pub scheduler: &'a Scheduler,
    pub cancel: &'a Arc<AtomicBool>,
    pub activities: &'a Mutex<Vec<Activity>>,
    pub priority: Priority,
}

impl JobHandle<'_> {
    pub fn answer(&self, name: &str, puzzle: &Puzzle, questions: &[Question]) -> Findings {
        let mut findings = Findings::default();
        self.in_view(name, |budget| {
            self.scheduler.answer(
                puzzle,
                questions,
                &mut findings,
                budget,
                self.priority,
                |_, _| (),
            );
        });
        findings
    }

    pub fn answer_about(&self, entry: &Entry, questions: &[Question]) -> Findings {
        let puzzle = entry.puzzle.as_ref().filter(|_| !questions.is_empty());
        puzzle.map(|puzzle| self.answer(&entry.name, puzzle, questions)).unwrap_or_default()
    }

    pub fn perform<T>(
        &self,
        name: &str,
        search: impl Fn(&Resources, &Budget) -> T,
        is_settled: impl Fn(&T) -> bool,
    ) -> T {
        let mut result = None;
        self.in_view(name, |budget| {
            self.scheduler.run(budget, self.priority, &mut |resources, budget, is_last| {
                is_settled(result.insert(search(resources, budget))) || is_last()
            });
        });
        result.expect("the scheduler makes at least one attempt")
    }

    fn in_view(&self, name: &str, work: impl FnOnce(&Budget)) {
        let budget = self.scheduler.resources().budget().with_cancel(Arc::clone(self.cancel));
        let activities = || self.activities.lock().expect("nothing panics with the lock");
        activities()
            .push(Activity { name: name.to_owned(), progress: Arc::clone(&budget.progress) });
        work(&budget);
        activities().retain(|activity| !Arc::ptr_eq(&activity.progress, &budget.progress));
    }
}

/// The puzzle if it has a target, or else why the metric or the method does not apply to it.
pub fn to_solve(
    entry: &Entry,
    metric: slide_model::Metric,
    method: slide_model::Method,
) -> (Option<&Puzzle>, Option<String>) {
    let puzzle = entry.puzzle.as_ref().filter(|_| entry.has_target());
    let refusal = puzzle.and_then(|it| slide_check::describe::refusal(it, metric, method));
    (puzzle.filter(|_| refusal.is_none()), refusal)
}
