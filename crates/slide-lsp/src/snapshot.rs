//! One version of one file, with what is known of each puzzle in it.
//!
//! A file may hold thousands of puzzles, and an edit touches one. So each puzzle's digest is
//! carried over for as long as its text stays the same, and the rest is worked out on demand.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use serde::{Deserialize, Serialize};
use slide_check::{CanonicalForm, Diagnostic, Document, Entry, Report, verify};
use slide_solver::Findings;
use slide_syntax::{ColumnUnit, Edit, LineEnding, Location, Span};
use tower_lsp::lsp_types::{Position, Range, TextEdit, Url};

use crate::lock;
use crate::searches::{Order, Searches};

pub const BYTE_ORDER_MARK: &str = "\u{feff}";
/// In every unit of columns.
const SPACE_AS_WIDE: &str = "\u{2003}";

/// Tells one text of a file from every other. The editor's version alone does not, since it starts
/// again when the file is opened again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edition {
    pub version: i32,
    pub opening: u32,
}

pub struct Snapshot {
    pub uri: Url,
    pub edition: Edition,
    pub document: Document,
    /// The editor left a byte order mark in the text. The document has a space in its place.
    pub has_mark: bool,
    unit: ColumnUnit,
    digests: Vec<Arc<Digest>>,
    /// The puzzles whose text the snapshot before did not have.
    pub changed: Vec<usize>,
    file_diagnostics: OnceLock<Vec<Diagnostic>>,
}

/// What depends on a puzzle's text, but not on where it stands.
struct Digest {
    fingerprint: u128,
    canonical_form: Option<CanonicalForm>,
    order: Option<Arc<Order>>,
    /// With the revision of the findings that it sums up.
    outcome: Mutex<Option<(u64, Arc<Outcome>)>>,
}

pub struct Outcome {
    pub has_diagnostics: bool,
    /// The verdict and the counts, once there is anything to say.
    pub headline: Option<String>,
    pub solvable: bool,
}

impl Snapshot {
    pub fn new(
        uri: Url,
        edition: Edition,
        mut text: String,
        unit: ColumnUnit,
        earlier: Option<&Self>,
        searches: &Searches,
    ) -> Self {
        let has_mark = text.starts_with(BYTE_ORDER_MARK);
        if has_mark {
            text.replace_range(..BYTE_ORDER_MARK.len(), SPACE_AS_WIDE);
        }
        let path = uri.to_file_path().unwrap_or_else(|()| uri.path().into());
        let document = Document::new(text, &path.file_stem().unwrap_or_default().to_string_lossy());
        let known: HashMap<u128, &Arc<Digest>> = earlier
            .iter()
            .flat_map(|earlier| &earlier.digests)
            .map(|digest| (digest.fingerprint, digest))
            .collect();
        let mut changed = Vec::new();
        let digest = |(puzzle, fingerprint): (usize, u128)| match known.get(&fingerprint) {
            Some(&digest) => Arc::clone(digest),
            None => {
                changed.push(puzzle);
                let entry = document.entry(puzzle);
                let order = entry.puzzle.as_ref().map(|meaning| {
                    searches.order(
                        &entry.name,
                        meaning,
                        slide_check::questions::for_check(&entry, false),
                    )
                });
                let outcome = Mutex::new(Some(outcome(&entry, order.as_deref())));
                Arc::new(Digest {
                    fingerprint,
                    canonical_form: slide_check::CanonicalForm::of_entry(&entry),
                    order,
                    outcome,
                })
            }
        };
        let digests = document.fingerprints().enumerate().map(digest).collect();
        Self {
            uri,
            edition,
            document,
            has_mark,
            unit,
            digests,
            changed,
            file_diagnostics: OnceLock::new(),
        }
    }

    pub fn text(&self) -> &str {
        self.document.text()
    }

    pub fn puzzles(&self) -> std::ops::Range<usize> {
        0..self.digests.len()
    }

    /// Kept, because finding an unused default takes a look at every puzzle.
    pub fn file_diagnostics(&self) -> &[Diagnostic] {
        self.file_diagnostics.get_or_init(|| self.document.file_diagnostics())
    }

    /// The questions that `slidec check` would ask.
    pub fn order(&self, puzzle: usize) -> Option<&Arc<Order>> {
        self.digests[puzzle].order.as_ref()
    }

    pub fn canonical_form(&self, puzzle: usize) -> Option<CanonicalForm> {
        self.digests[puzzle].canonical_form
    }

    pub fn report(&self, puzzle: usize, entry: &Entry) -> Report {
        report(entry, self.order(puzzle).map(Arc::as_ref))
    }

    pub fn outcome(&self, puzzle: usize) -> Arc<Outcome> {
        let order = self.order(puzzle).map(Arc::as_ref);
        let mut cached = lock(&self.digests[puzzle].outcome);
        cached.take_if(|(seen, _)| *seen != revision(order));
        Arc::clone(&cached.get_or_insert_with(|| outcome(&self.document.entry(puzzle), order)).1)
    }

    pub fn offset(&self, position: Position) -> u32 {
        let location = Location { line: position.line, column: position.character };
        self.document.lines().offset(self.text(), location, self.unit)
    }

    pub fn span(&self, range: Range) -> Span {
        Span::new(self.offset(range.start), self.offset(range.end))
    }

    pub fn position(&self, offset: u32) -> Position {
        let Location { line, column } =
            self.document.lines().location(self.text(), offset, self.unit);
        Position::new(line, column)
    }

    pub fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    /// How many columns this much of one line takes.
    pub fn width(&self, span: Span) -> u32 {
        self.unit.columns(&self.text()[span])
    }

    pub fn text_edits(&self, edits: &[Edit]) -> Vec<TextEdit> {
        let ending = LineEnding::of(self.text());
        edits
            .iter()
            .map(|edit| TextEdit::new(self.range(edit.span), ending.apply(&edit.text)))
            .collect()
    }
}

fn revision(order: Option<&Order>) -> u64 {
    order.map_or(0, |order| order.study.revision())
}

fn report(entry: &Entry, order: Option<&Order>) -> Report {
    match order {
        Some(order) => verify(entry, &order.questions, &order.study.findings()),
        None => verify(entry, &[], &Findings::default()),
    }
}

fn outcome(entry: &Entry, order: Option<&Order>) -> (u64, Arc<Outcome>) {
    let revision = revision(order);
    let report = report(entry, order);
    let outcome = Outcome {
        has_diagnostics: !report.diagnostics.is_empty(),
        headline: (revision > 0).then(|| crate::features::hints::headline(&report)).flatten(),
        solvable: report.verdict == slide_check::Verdict::Solvable,
    };
    (revision, Arc::new(outcome))
}
