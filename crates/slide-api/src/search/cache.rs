//! A least-recently-used cache of findings. Its key is a puzzle's meaning and not its text, so that
//! renaming a block or undoing an edit repeats no search.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use slide_model::Puzzle;
use slide_solver::{Event, Findings, Progress, Question, lock};

use super::query::{PuzzleId, Query};
use super::wanted::WantedQuestions;
use crate::allowance::Allowance;
use crate::solver::Solver;
use crate::solver::asked::Asked;

/// How many cells and route steps to keep of puzzles that nothing uses, in case of an undo.
const MAX_UNUSED_SIZE: usize = 500_000;

/// Keeps the searches for a query running. Dropping it cancels those that no other needs.
pub struct Subscription {
    pub query: Arc<Query>,
    pub entry: Arc<CacheEntry>,
}

impl Drop for Subscription {
    fn drop(&mut self) {
        lock(&self.entry.wanted).remove(&self.query.questions);
    }
}

pub struct CacheEntry {
    /// It has the block names of whichever text first had this meaning.
    puzzle: Arc<Puzzle>,
    results: Mutex<Results>,
    wanted: Mutex<WantedQuestions>,
    /// It grows whenever the findings change.
    revision: AtomicU64,
}

#[derive(Default)]
struct Results {
    findings: Arc<Findings>,
    has_failed: bool,
    /// For each question, the limits of the last search for it that was not cancelled.
    tried_with: HashMap<Question, Allowance>,
}

impl CacheEntry {
    fn new(puzzle: Arc<Puzzle>) -> Self {
        let (results, wanted, revision) = Default::default();
        Self { puzzle, results, wanted, revision }
    }

    pub fn findings(&self) -> Arc<Findings> {
        Arc::clone(&lock(&self.results).findings)
    }

    /// The questions of every subscription, the oldest first.
    pub fn wanted(&self) -> Vec<Question> {
        lock(&self.wanted).questions().to_vec()
    }

    pub fn revision(&self) -> u64 {
        self.revision.load(Relaxed)
    }

    /// Whether a search with these limits could find out more than is known.
    pub fn needs_search(&self, question: Question, limits: Allowance) -> bool {
        let results = lock(&self.results);
        !results.findings.is_settled(question)
            && results.tried_with.get(&question).is_none_or(|&earlier| limits.exceeds(earlier))
    }

    /// Searches for the answers, and calls `on_record` whenever the findings have changed. The solver must
    /// have the allowance's limits, and is cancelled once nobody wants the question that it is working on.
    pub fn search(
        &self,
        questions: &[Question],
        solver: &Solver,
        allowance: Allowance,
        progress: &Arc<Progress>,
        on_record: &dyn Fn(),
    ) {
        let (mut budget, mut findings) = (solver.budget(), (*self.findings()).clone());
        budget.progress = Arc::clone(progress);
        let mut remaining = questions.iter().copied();
        lock(&self.wanted).set_in_progress(&solver.cancel, remaining.next());
        let mut on_event = |event, findings: &Findings| {
            // A search that is cancelled just after its trial run may report that time ran out.
            if solver.cancel.load(Relaxed) {
                return;
            }
            match event {
                Event::Updated => self.update(|known| known.merge_bounding_routes(findings)),
                Event::Provisional => self.update(|known| known.merge(findings)),
                Event::Answered(question) => {
                    self.record(question, findings, allowance);
                    lock(&self.wanted).set_in_progress(&solver.cancel, remaining.next());
                }
            }
            on_record();
        };
        // An editor shows whatever bounds its limits give, so it has no use for the same ones again.
        let asked = Asked { puzzle: &self.puzzle, questions, is_enough: &|_| true };
        solver.backend.answer(&asked, &mut findings, &budget, allowance.time, &mut on_event);
        lock(&self.wanted).set_in_progress(&solver.cancel, None);
    }

    /// Changes the findings without marking any question as tried.
    fn update(&self, change: impl FnOnce(&mut Findings)) {
        let mut results = lock(&self.results);
        change(Arc::make_mut(&mut results.findings));
        self.revision.fetch_add(1, Relaxed);
    }

    pub fn record(&self, question: Question, findings: &Findings, limits: Allowance) {
        let mut results = lock(&self.results);
        Arc::make_mut(&mut results.findings).merge(findings);
        results.tried_with.insert(question, limits);
        self.revision.fetch_add(1, Relaxed);
    }

    /// The search would only panic again, so its questions count as tried.
    pub fn record_failure(&self, questions: &[Question], limits: Allowance) {
        lock(&self.results).has_failed = true;
        questions.iter().for_each(|&question| self.record(question, &Findings::default(), limits));
    }

    pub fn has_failed(&self) -> bool {
        lock(&self.results).has_failed
    }

    fn size(&self) -> usize {
        self.puzzle.board().size().area() + self.findings().route_steps()
    }
}

#[derive(Default)]
pub struct Cache {
    /// Each entry is paired with the value of `uses` when it was last subscribed to.
    entries: HashMap<PuzzleId, (Arc<CacheEntry>, u64)>,
    uses: u64,
}

impl Cache {
    pub fn get(&self, puzzle: PuzzleId) -> Option<Arc<CacheEntry>> {
        self.entries.get(&puzzle).map(|(entry, _)| Arc::clone(entry))
    }

    pub fn puzzle_count(&self) -> usize {
        self.entries.len()
    }

    pub fn subscribe(&mut self, query: &Arc<Query>) -> Subscription {
        let new = || (Arc::new(CacheEntry::new(Arc::clone(&query.puzzle))), 0);
        let (entry, last_used) = self.entries.entry(query.puzzle_id).or_insert_with(new);
        self.uses += 1;
        *last_used = self.uses;
        lock(&entry.wanted).add(&query.questions);
        Subscription { query: Arc::clone(query), entry: Arc::clone(entry) }
    }

    /// Of the entries that nothing uses, evicts the empty ones, and the oldest that do not fit.
    pub fn evict(&mut self) {
        let is_unused = |entry: &Arc<CacheEntry>| Arc::strong_count(entry) == 1;
        let mut unused: Vec<&(Arc<CacheEntry>, u64)> =
            self.entries.values().filter(|(entry, _)| is_unused(entry)).collect();
        unused.sort_unstable_by_key(|(_, last_used)| Reverse(*last_used));
        let mut size = 0;
        let newest_evicted = unused.into_iter().find_map(|(entry, last_used)| {
            size += entry.size();
            (size > MAX_UNUSED_SIZE).then_some(*last_used)
        });
        self.entries.retain(|_, (entry, last_used)| {
            !is_unused(entry) || entry.revision() > 0 && Some(*last_used) > newest_evicted
        });
    }
}
