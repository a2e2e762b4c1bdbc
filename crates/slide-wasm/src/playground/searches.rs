//! Answers the queries of the editor features on this thread, and keeps their findings.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use slide_api::internal::searching::{Host, Resources, search};
use slide_ide::{Findings, Progress, PuzzleId, Query, Question, SearchResults};

use crate::clock;

/// This is kept low, because phones have little memory.
pub const MEMORY_LIMIT: usize = 512 << 20;
/// For each query, in a patient worker.
pub const TIME_LIMIT: Duration = Duration::from_secs(15);
/// A request begins no new query after this long. In a worker that is not patient, it ends then.
const REQUEST_TIME: Duration = Duration::from_millis(150);
/// The findings are dropped once they are about more puzzles than this.
const MAX_PUZZLES: usize = 20_000;

pub struct Searches {
    resources: Resources,
    is_patient: bool,
    puzzles: HashMap<PuzzleId, Searched>,
    request_began: Duration,
    has_left_some: bool,
}

#[derive(Default)]
struct Searched {
    findings: Arc<Findings>,
    /// The questions that are settled, or have had the full limits.
    answered: HashSet<Question>,
    /// Those that a worker which is not patient has given up.
    too_slow: HashSet<Question>,
}

impl Searches {
    pub fn new(is_patient: bool) -> Self {
        let resources = Resources::new(Host::single_threaded(clock::now), MEMORY_LIMIT);
        let (puzzles, request_began, has_left_some) = Default::default();
        Self { resources, is_patient, puzzles, request_began, has_left_some }
    }

    pub fn begin_request(&mut self) {
        if self.puzzles.len() > MAX_PUZZLES {
            self.puzzles.clear();
        }
        (self.request_began, self.has_left_some) = (clock::now(), false);
    }

    /// Whether every query of this request has been answered.
    pub fn has_left_nothing(&self) -> bool {
        !self.has_left_some
    }

    /// Returns whether the query is now answered.
    pub fn run(&mut self, query: &Query) -> bool {
        let time_left = REQUEST_TIME.checked_sub(clock::now() - self.request_began);
        if self.is_pending(query)
            && let Some(time_left) = time_left
        {
            let time = if self.is_patient { TIME_LIMIT } else { time_left };
            let budget = self.resources.budget().with_time(Some(time)).for_trial(!self.is_patient);
            let searched = self.puzzles.entry(query.puzzle_id).or_default();
            for &question in &query.questions {
                if searched.too_slow.contains(&question) {
                    break;
                }
                if searched.answered.contains(&question) {
                    continue;
                }
                // What a hurried search leaves unsettled must not be reported as undecided.
                let mut findings = Findings::clone(&searched.findings);
                search(&query.puzzle, question, &mut findings, &self.resources, &budget);
                if !self.is_patient && !findings.is_settled(question) {
                    searched.too_slow.insert(question);
                    break;
                }
                searched.findings = Arc::new(findings);
                searched.answered.insert(question);
            }
        }
        self.has_left_some |= self.is_pending(query);
        !self.is_pending(query)
    }
}

impl SearchResults for Searches {
    fn findings(&self, puzzle: PuzzleId) -> Arc<Findings> {
        self.puzzles.get(&puzzle).map(|it| Arc::clone(&it.findings)).unwrap_or_default()
    }

    fn revision(&self, puzzle: PuzzleId) -> u64 {
        self.puzzles.get(&puzzle).map_or(0, |it| it.answered.len() as u64)
    }

    fn is_pending(&self, query: &Query) -> bool {
        let answered = self.puzzles.get(&query.puzzle_id).map(|it| &it.answered);
        !query.questions.iter().all(|question| answered.is_some_and(|it| it.contains(question)))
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
