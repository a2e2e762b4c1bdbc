//! The diagnostics of `slidec check`, as far as the searches have come.

use std::collections::HashMap;

use slide_check::{Code, Diagnostic, DuplicateDetector, SeenDiagnostics};
use slide_syntax::printable;
use tower_lsp::lsp_types::{
    self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString,
};

use crate::snapshot::Snapshot;

/// Editors slow down with more, and nobody reads them.
const MOST_DIAGNOSTICS: usize = 1000;

pub fn diagnostics(snapshot: &Snapshot) -> Vec<lsp::Diagnostic> {
    let mut repeats = SeenDiagnostics::default();
    let mut all = snapshot.file_diagnostics().to_vec();
    all.retain(|diagnostic| repeats.is_new(None, diagnostic));
    let (mut copies, mut originals) = (HashMap::new(), DuplicateDetector::default());
    for canonical_form in snapshot.puzzles().filter_map(|puzzle| snapshot.canonical_form(puzzle)) {
        *copies.entry(canonical_form).or_insert(0) += 1;
    }
    for puzzle in snapshot.puzzles() {
        let shared =
            snapshot.canonical_form(puzzle).filter(|canonical_form| copies[canonical_form] > 1);
        if all.len() < MOST_DIAGNOSTICS
            && (shared.is_some() || snapshot.outcome(puzzle).has_diagnostics)
        {
            let entry = snapshot.document.entry(puzzle);
            all.extend(
                shared.and_then(|canonical_form| originals.meet("", &entry, canonical_form)),
            );
            let found = snapshot.report(puzzle, &entry).diagnostics;
            all.extend(
                found.into_iter().filter(|diagnostic| repeats.is_new(Some(&entry), diagnostic)),
            );
        }
    }
    all.iter().take(MOST_DIAGNOSTICS).map(|diagnostic| convert(snapshot, diagnostic)).collect()
}

pub fn convert(snapshot: &Snapshot, diagnostic: &Diagnostic) -> lsp::Diagnostic {
    let help = match diagnostic.code {
        Code::Undecided => {
            Some("allow more with the settings `slide.timeLimit` and `slide.memoryLimit`")
        }
        _ => diagnostic.help.as_deref(),
    };
    let extras = [("note", diagnostic.note.as_deref()), ("help", help)].into_iter();
    // A note may draw a board.
    let lines = |text: &str| Vec::from_iter(text.split('\n').map(printable)).join("\n");
    let extras: String =
        extras.filter_map(|(title, text)| Some(format!("\n{title}: {}", lines(text?)))).collect();
    let related = diagnostic.labels.iter().map(|label| DiagnosticRelatedInformation {
        location: Location::new(snapshot.uri.clone(), snapshot.range(label.span)),
        message: printable(&label.text).into_owned(),
    });
    lsp::Diagnostic {
        range: snapshot.range(diagnostic.span()),
        severity: Some(if diagnostic.is_error() {
            DiagnosticSeverity::ERROR
        } else {
            DiagnosticSeverity::WARNING
        }),
        code: Some(NumberOrString::String(diagnostic.code.name().to_owned())),
        source: Some("slidec".to_owned()),
        message: format!("{}{extras}", printable(&diagnostic.message)),
        related_information: (diagnostic.labels.len() > 1).then(|| related.collect()),
        ..lsp::Diagnostic::default()
    }
}
