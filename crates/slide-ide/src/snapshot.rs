//! One version of one text, parsed.
//!
//! A file may hold thousands of puzzles, and an edit touches one. So what was computed for a puzzle
//! is reused for as long as its fingerprint stays the same, and the rest is computed when needed.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

use slide_check::{Diagnostic, Document, Entry, Report, questions, verify};
use slide_model::CanonicalForm;
use slide_solver::Findings;
use slide_solver::lock;
use slide_syntax::{Edit, LineIndex, Span};

use crate::query::{Query, SearchResults};
use crate::summary::Summary;

pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";
/// This space is as long as a byte order mark in bytes, in UTF-16 units and in code points.
const EM_SPACE: &str = "\u{2003}";

pub struct Snapshot {
    pub(crate) document: Document,
    /// The editor left a byte order mark in the text. The document has a space in its place.
    pub(crate) has_byte_order_mark: bool,
    puzzles: Vec<Arc<CachedPuzzle>>,
    changed_puzzles: Vec<usize>,
    file_diagnostics: OnceLock<Vec<Diagnostic>>,
}

/// What depends on a puzzle's text, but not on its place in the file.
struct CachedPuzzle {
    fingerprint: u128,
    canonical_form: Option<CanonicalForm>,
    check_query: Option<Arc<Query>>,
    summary: Mutex<Arc<Summary>>,
}

impl CachedPuzzle {
    fn new(entry: &Entry, fingerprint: u128, results: &dyn SearchResults) -> Self {
        let query = |puzzle| Query::new(&entry.name, puzzle, questions::for_check(entry, false));
        let check_query = entry.puzzle.clone().map(query);
        let summary = Mutex::new(summarize(entry, check_query.as_deref(), results));
        Self { fingerprint, canonical_form: entry.canonical_form(), check_query, summary }
    }
}

impl Snapshot {
    /// A puzzle without a `puzzle` line is called `default_name`. `previous` is an earlier version
    /// of the same file, whose unchanged puzzles are reused.
    pub fn new(
        mut text: String,
        default_name: &str,
        previous: Option<&Self>,
        results: &dyn SearchResults,
    ) -> Self {
        let has_byte_order_mark = text.starts_with(BYTE_ORDER_MARK);
        if has_byte_order_mark {
            text.replace_range(..BYTE_ORDER_MARK.len(), EM_SPACE);
        }
        let document = Document::new(text, default_name);
        let reusable: HashMap<u128, &Arc<CachedPuzzle>> = previous
            .iter()
            .flat_map(|previous| &previous.puzzles)
            .map(|cached| (cached.fingerprint, cached))
            .collect();
        let mut changed_puzzles = Vec::new();
        let reuse_or_compute = |(puzzle, fingerprint)| match reusable.get(&fingerprint) {
            Some(&cached) => Arc::clone(cached),
            None => {
                changed_puzzles.push(puzzle);
                Arc::new(CachedPuzzle::new(&document.entry(puzzle), fingerprint, results))
            }
        };
        let puzzles = document.fingerprints().enumerate().map(reuse_or_compute).collect();
        let file_diagnostics = OnceLock::new();
        Self { document, has_byte_order_mark, puzzles, changed_puzzles, file_diagnostics }
    }

    pub fn text(&self) -> &str {
        self.document.text()
    }

    /// For front ends that address the text by line and column.
    pub fn lines(&self) -> &LineIndex {
        self.document.lines()
    }

    /// The indices of the puzzles.
    pub fn puzzles(&self) -> Range<usize> {
        0..self.puzzles.len()
    }

    /// The puzzles whose text the previous snapshot did not have.
    pub fn changed_puzzles(&self) -> &[usize] {
        &self.changed_puzzles
    }

    /// The index of the puzzle whose text has this offset.
    pub fn puzzle_at(&self, offset: u32) -> Option<usize> {
        self.document.puzzle_at(offset)
    }

    /// The questions that `slidec check` would ask, or `None` if there is no such valid puzzle.
    /// Diagnostics, hints, lenses and the outline show their answers.
    pub fn check_query(&self, puzzle: usize) -> Option<&Arc<Query>> {
        self.puzzles.get(puzzle)?.check_query.as_ref()
    }

    /// An edit that rewrites the first line has copied the space that stands for the byte order mark.
    pub(crate) fn keeping_byte_order_mark(&self, mut edits: Vec<Edit>) -> Vec<Edit> {
        for edit in &mut edits {
            if self.has_byte_order_mark && edit.span.start == 0 && edit.text.starts_with(EM_SPACE) {
                edit.text.replace_range(..EM_SPACE.len(), BYTE_ORDER_MARK);
            }
        }
        edits
    }

    /// The line that holds the offset, without its line end.
    pub(crate) fn line_at(&self, offset: u32) -> Span {
        self.lines().line(self.text(), self.lines().line_of(offset))
    }

    /// For an index that came from the editor, and so may be out of range.
    pub(crate) fn entry(&self, puzzle: usize) -> Option<Entry> {
        self.puzzles().contains(&puzzle).then(|| self.document.entry(puzzle))
    }

    pub(crate) fn entry_with_target(&self, puzzle: usize) -> Option<Entry> {
        self.entry(puzzle).filter(Entry::has_target)
    }

    /// These are cached, because finding an unused default takes a look at every puzzle.
    pub(crate) fn file_diagnostics(&self) -> &[Diagnostic] {
        self.file_diagnostics.get_or_init(|| self.document.file_diagnostics())
    }

    pub(crate) fn canonical_form(&self, puzzle: usize) -> Option<CanonicalForm> {
        self.puzzles[puzzle].canonical_form
    }

    pub(crate) fn report(
        &self,
        puzzle: usize,
        entry: &Entry,
        results: &dyn SearchResults,
    ) -> Report {
        report(entry, self.puzzles[puzzle].check_query.as_deref(), results)
    }

    pub(crate) fn summary(&self, puzzle: usize, results: &dyn SearchResults) -> Arc<Summary> {
        let cached = &self.puzzles[puzzle];
        let query = cached.check_query.as_deref();
        let mut summary = lock(&cached.summary);
        if summary.revision != revision(query, results) {
            *summary = summarize(&self.document.entry(puzzle), query, results);
        }
        Arc::clone(&summary)
    }
}

fn revision(query: Option<&Query>, results: &dyn SearchResults) -> u64 {
    query.map_or(0, |query| results.revision(query.puzzle_id))
}

fn report(entry: &Entry, query: Option<&Query>, results: &dyn SearchResults) -> Report {
    match query {
        Some(query) => verify(entry, &query.questions, &results.findings(query.puzzle_id)),
        None => verify(entry, &[], &Findings::default()),
    }
}

fn summarize(entry: &Entry, query: Option<&Query>, results: &dyn SearchResults) -> Arc<Summary> {
    // The revision is read first, so that findings which arrive in between make the summary stale.
    let revision = revision(query, results);
    let has_failed = revision > 0 && query.is_some_and(|query| results.has_failed(query.puzzle_id));
    Arc::new(Summary::new(&report(entry, query, results), revision, has_failed))
}
