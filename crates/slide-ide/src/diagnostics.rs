//! The diagnostics of `slidec check`, given what the searches have found so far.

use std::collections::HashMap;

use slide_check::{Diagnostic, DuplicateDetector, SeenDiagnostics};
use slide_syntax::printable;

use crate::query::SearchResults;
use crate::snapshot::Snapshot;

/// Editors slow down with more, and nobody reads them.
const MAX_DIAGNOSTICS: usize = 1000;

pub fn diagnostics(snapshot: &Snapshot, results: &dyn SearchResults) -> Vec<Diagnostic> {
    let mut seen = SeenDiagnostics::default();
    let mut all = snapshot.file_diagnostics().to_vec();
    all.retain(|diagnostic| seen.is_new(None, diagnostic));
    let (mut form_counts, mut duplicates) = (HashMap::new(), DuplicateDetector::default());
    for form in snapshot.puzzles().filter_map(|puzzle| snapshot.canonical_form(puzzle)) {
        *form_counts.entry(form).or_insert(0) += 1;
    }
    for puzzle in snapshot.puzzles() {
        let repeated_form = snapshot.canonical_form(puzzle).filter(|form| form_counts[form] > 1);
        if all.len() < MAX_DIAGNOSTICS
            && (repeated_form.is_some() || snapshot.summary(puzzle, results).has_diagnostics)
        {
            let entry = snapshot.document.entry(puzzle);
            all.extend(repeated_form.and_then(|form| duplicates.add("", &entry, form)));
            let found = snapshot.report(puzzle, &entry, results).diagnostics;
            all.extend(found.into_iter().filter(|found| seen.is_new(Some(&entry), found)));
        }
    }
    all.truncate(MAX_DIAGNOSTICS);
    all
}

/// The message, the note and the help as one text that is safe to show. A front end that has its own
/// words for the diagnostic's remedy passes them as `own_help`.
pub fn full_message(diagnostic: &Diagnostic, own_help: Option<&str>) -> String {
    let mut message = printable(&diagnostic.message).into_owned();
    let help = own_help.or(diagnostic.help.as_deref());
    for (title, text) in [("note", diagnostic.note.as_deref()), ("help", help)] {
        let Some(text) = text else { continue };
        // Line ends are kept, because a note may draw a board.
        let lines = Vec::from_iter(text.split('\n').map(printable));
        message += &format!("\n{title}: {}", lines.join("\n"));
    }
    message
}
