//! Answers the queries of the editor features on this thread.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use slide_api::Solver;
use slide_api::internal::{Allowance, Cache, CacheEntry, Subscription};
use slide_ide::{Findings, Progress, PuzzleId, Query, Question, SearchResults};

use slide_binding::clock;

/// What each query has in a patient worker. The memory is kept low, because phones have little.
const ALLOWANCE: Allowance =
    Allowance { time: Some(Duration::from_secs(15)), memory: 512 << 20, threads: 1 };

/// A request begins no new query after this long. In a worker that is not patient, it ends then.
const REQUEST_TIME: Duration = Duration::from_millis(150);

/// Old findings are dropped once they are about more puzzles than this.
const MAX_PUZZLES: usize = 20_000;

pub struct Searches {
    pub solver: Solver,
    is_patient: bool,
    cache: Cache,
    /// What a worker which is not patient has given up.
    too_slow: HashSet<(PuzzleId, Question)>,
    request_began: Duration,
    has_left_some: bool,
}

impl Searches {
    pub fn new(is_patient: bool) -> Self {
        let solver = Solver::with_clock(ALLOWANCE.limits(), clock::now);
        let (cache, too_slow, request_began, has_left_some) = Default::default();
        Self { solver, is_patient, cache, too_slow, request_began, has_left_some }
    }

    pub fn forget_old_puzzles(&mut self) {
        if self.cache.puzzle_count() > MAX_PUZZLES {
            self.cache.evict();
            self.too_slow.clear();
        }
    }

    pub fn begin_request(&mut self) {
        (self.request_began, self.has_left_some) = (clock::now(), false);
    }

    /// Whether every query of this request has been answered.
    pub fn has_left_nothing(&self) -> bool {
        !self.has_left_some
    }

    /// Returns whether the query is now answered.
    pub fn run(&mut self, query: &Arc<Query>) -> bool {
        if self.is_pending(query) && self.time_left().is_some() {
            let Subscription { entry, .. } = &self.cache.subscribe(query);
            let mut open = query.questions.clone();
            open.retain(|&question| entry.needs_search(question, ALLOWANCE));
            if self.is_patient {
                entry.search(&open, &self.solver, ALLOWANCE, &Arc::default(), &|| ());
            } else {
                self.search_briefly(query, entry, &open);
            }
        }
        self.has_left_some |= self.is_pending(query);
        !self.is_pending(query)
    }

    /// Records only settled answers, since what a hurried search leaves open must not be reported as undecided.
    fn search_briefly(&mut self, query: &Query, entry: &CacheEntry, questions: &[Question]) {
        for &question in questions {
            let (mut findings, key) = ((*entry.findings()).clone(), (query.puzzle_id, question));
            if !self.too_slow.contains(&key) {
                let time = self.time_left().unwrap_or_default();
                self.solver.try_briefly(&query.puzzle, question, &mut findings, Some(time));
            }
            if !findings.is_settled(question) {
                self.too_slow.insert(key);
                return;
            }
            entry.record(question, &findings, ALLOWANCE);
        }
    }

    /// For a search that cannot be hurried. A worker that is not patient leaves it for another.
    pub fn patient_solver(&mut self) -> Option<&Solver> {
        self.has_left_some |= !self.is_patient;
        self.is_patient.then_some(&self.solver)
    }

    fn time_left(&self) -> Option<Duration> {
        REQUEST_TIME.checked_sub(clock::now() - self.request_began)
    }
}

impl SearchResults for Searches {
    fn findings(&self, puzzle: PuzzleId) -> Arc<Findings> {
        self.cache.get(puzzle).map_or_else(Arc::default, |entry| entry.findings())
    }

    fn revision(&self, puzzle: PuzzleId) -> u64 {
        self.cache.get(puzzle).map_or(0, |entry| entry.revision())
    }

    fn is_pending(&self, query: &Query) -> bool {
        let entry = self.cache.get(query.puzzle_id);
        query
            .questions
            .iter()
            .any(|&it| entry.as_ref().is_none_or(|entry| entry.needs_search(it, ALLOWANCE)))
    }

    /// A panic ends the worker, so none is ever seen here.
    fn has_failed(&self, _: PuzzleId) -> bool {
        false
    }

    /// No search is running while a feature is.
    fn progress(&self, _: PuzzleId) -> Option<Arc<Progress>> {
        None
    }
}
