//! The smallest possible front end: it searches on the calling thread, and only when told to.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use slide_ide::{
    Edit, Findings, Ide, Progress, PuzzleId, Query, Question, SearchResults, Snapshot, Span,
};
use slide_solver::{Host, Resources, search};

/// Its only optimal solution is `A:R2D`.
pub const BEND: &str = "board { A . . / # # . }\ntarget A at 2, 3\n";

#[derive(Default)]
pub struct Results(HashMap<PuzzleId, (Findings, HashSet<Question>)>, HashSet<PuzzleId>);

impl Results {
    /// Records that the query's search panicked.
    pub fn fail(&mut self, query: &Query) {
        self.0.entry(query.puzzle_id).or_default().1.extend(&query.questions);
        self.1.insert(query.puzzle_id);
    }

    pub fn answer(&mut self, queries: &[Arc<Query>]) {
        self.answer_within(None, queries);
    }

    /// The clock stands still, so a limit of zero is the only one that runs out.
    pub fn answer_within(&mut self, time: Option<Duration>, queries: &[Arc<Query>]) {
        let resources = Resources::new(Host::single_threaded(|| Duration::ZERO), 64 << 20);
        let budget = resources.budget().with_time(time);
        for query in queries {
            let (findings, tried) = self.0.entry(query.puzzle_id).or_default();
            for &question in &query.questions {
                search(&query.puzzle, question, findings, &resources, &budget);
                tried.insert(question);
            }
        }
    }
}

impl SearchResults for Results {
    fn findings(&self, puzzle: PuzzleId) -> Arc<Findings> {
        Arc::new(self.0.get(&puzzle).map(|(findings, _)| findings.clone()).unwrap_or_default())
    }

    fn revision(&self, puzzle: PuzzleId) -> u64 {
        self.0.get(&puzzle).map_or(0, |(_, tried)| tried.len() as u64)
    }

    fn is_pending(&self, query: &Query) -> bool {
        let tried = self.0.get(&query.puzzle_id).map(|(_, tried)| tried);
        !query.questions.iter().all(|question| tried.is_some_and(|tried| tried.contains(question)))
    }

    fn has_failed(&self, puzzle: PuzzleId) -> bool {
        self.1.contains(&puzzle)
    }

    fn progress(&self, _: PuzzleId) -> Option<Arc<Progress>> {
        None
    }
}

pub struct Fixture {
    pub snapshot: Snapshot,
    pub cursor: u32,
    pub results: Results,
    text: String,
}

impl Fixture {
    pub fn new(source: &str) -> Self {
        let (cursor, text) = (source.find("$0").unwrap_or(0) as u32, source.replacen("$0", "", 1));
        let results = Results::default();
        let snapshot = Snapshot::new(text.clone(), "fixture", None, &results);
        Self { snapshot, cursor, results, text }
    }

    /// A fixture in which the searches of `slidec check` have ended.
    pub fn checked(source: &str) -> Self {
        let mut fixture = Self::new(source);
        fixture.check();
        fixture
    }

    pub fn ide(&self) -> Ide<'_> {
        Ide { snapshot: &self.snapshot, results: &self.results }
    }

    pub fn check(&mut self) {
        let queries = self.snapshot.puzzles().filter_map(|index| self.snapshot.check_query(index));
        self.results.answer(&Vec::from_iter(queries.cloned()));
    }

    /// Replaces the first `old` in the text, and takes a new snapshot.
    pub fn replace(&mut self, old: &str, new: &str) {
        self.text = self.text.replacen(old, new, 1);
        self.snapshot =
            Snapshot::new(self.text.clone(), "fixture", Some(&self.snapshot), &self.results);
    }

    pub fn whole_text(&self) -> Span {
        (0..self.text.len()).into()
    }

    pub fn text_at(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    pub fn text_after(&self, edits: &[Edit]) -> String {
        slide_syntax::apply_edits(&self.text, edits)
    }
}
