//! The queue and the running jobs, which the search manager keeps under one lock.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use slide_api::Solver;
use slide_api::internal::{Allowance, CacheEntry, Subscription};
use slide_ide::Question;
use slide_native::Priority;

use super::job::Job;

pub struct SearchState {
    pub limits: Allowance,
    remembers: bool,
    /// Only jobs own the solver, so that its threads end when the last job does.
    solver: Weak<Solver>,
    pub queue: VecDeque<Weak<Subscription>>,
    pub running: Vec<Arc<Job>>,
    /// The running job that was started because the cursor came to its puzzle.
    pub cursor_job: Option<Arc<Job>>,
    pub queue_workers: usize,
    pub answer_count: u64,
    /// The names of the puzzles whose searches panicked, until the user has been told.
    pub failed_puzzles: Vec<String>,
}

impl SearchState {
    pub fn new(limits: Allowance, remembers: bool) -> Self {
        let (solver, queue, running, queue_workers, answer_count, failed_puzzles) =
            Default::default();
        Self {
            limits,
            remembers,
            solver,
            queue,
            running,
            cursor_job: None,
            queue_workers,
            answer_count,
            failed_puzzles,
        }
    }

    pub fn set_limits(&mut self, limits: Allowance) {
        if std::mem::replace(&mut self.limits, limits) != limits {
            self.solver = Weak::new();
            self.running.iter().for_each(|job| job.cancel());
        }
    }

    /// The jobs for this puzzle that have not been cancelled.
    pub fn active_jobs(&self, entry: &Arc<CacheEntry>) -> impl Iterator<Item = &Arc<Job>> {
        self.running.iter().filter(move |job| Arc::ptr_eq(&job.entry, entry) && !job.is_cancelled())
    }

    pub fn is_pending(&self, entry: &CacheEntry, questions: &[Question]) -> bool {
        questions.iter().any(|&question| entry.needs_search(question, self.limits))
    }

    /// Those of the questions that need a search, and that belong to no job.
    pub fn unassigned(&self, entry: &Arc<CacheEntry>, questions: &[Question]) -> Vec<Question> {
        let mut unassigned = Vec::new();
        for &question in questions {
            let is_covered = unassigned.contains(&question)
                || self.active_jobs(entry).any(|job| job.questions.contains(&question));
            if !is_covered && entry.needs_search(question, self.limits) {
                unassigned.push(question);
            }
        }
        unassigned
    }

    /// Registers a job for the unassigned questions, if there are any. The caller must run it.
    pub fn add_job(
        &mut self,
        puzzle_name: &str,
        entry: &Arc<CacheEntry>,
        questions: &[Question],
        priority: Priority,
    ) -> Option<Arc<Job>> {
        let questions = self.unassigned(entry, questions);
        if questions.is_empty() {
            return None;
        }
        let job = Arc::new(Job {
            puzzle_name: puzzle_name.to_owned(),
            entry: Arc::clone(entry),
            questions,
            priority,
            limits: self.limits,
            solver: self.solver(),
            progress: Arc::default(),
            cancel_flag: Arc::default(),
            is_demoted: false.into(),
        });
        self.running.push(Arc::clone(&job));
        Some(job)
    }

    pub fn solver(&mut self) -> Arc<Solver> {
        self.solver.upgrade().unwrap_or_else(|| {
            let limits = self.limits.limits().remember(self.remembers);
            let solver = Arc::new(Solver::new(limits));
            self.solver = Arc::downgrade(&solver);
            solver
        })
    }
}
