//! The counts beside the text: an inlay hint at each board, and a code lens over each puzzle.

use slide_check::{Report, Verdict, describe};
use slide_syntax::{Keyword, Span};
use tower_lsp::lsp_types::{CodeLens, InlayHint, InlayHintLabel};

use super::tasks::{Errand, INSERT_SOLUTION, Task};
use crate::snapshot::Snapshot;

pub fn headline(report: &Report) -> Option<String> {
    match report.verdict {
        Verdict::Solvable => Some(describe::counts(&report.counts)),
        Verdict::Unsolvable => Some("unsolvable".to_owned()),
        Verdict::Undecided if report.unsettled => {
            Some(format!("undecided: {}", describe::counts(&report.counts[..1])))
        }
        Verdict::Undecided | Verdict::NoTarget | Verdict::Invalid => None,
    }
}

pub fn inlay_hints(snapshot: &Snapshot, within: Span) -> Vec<InlayHint> {
    let (document, text) = (&snapshot.document, snapshot.text());
    let hint = |puzzle: usize| {
        let statements = document.statements(puzzle);
        let of_kind = |keyword| statements.iter().find(|statement| statement.is(keyword));
        let anchor = of_kind(Keyword::Board).or(of_kind(Keyword::Target)).unwrap_or(&statements[0]);
        let first_line = document.lines().line(text, document.lines().line_of(anchor.span.start));
        let after_brace = anchor.grid().map_or(first_line.end, |grid| grid.braces.start + 1);
        let offset = if first_line.covers(anchor.span) { anchor.span.end } else { after_brace };
        Some(InlayHint {
            position: within.touches(offset).then(|| snapshot.position(offset))?,
            label: InlayHintLabel::String(snapshot.outcome(puzzle).headline.clone()?),
            padding_left: Some(true),
            kind: None,
            text_edits: None,
            tooltip: None,
            padding_right: None,
            data: None,
        })
    };
    snapshot.puzzles().filter_map(hint).collect()
}

pub fn code_lenses(snapshot: &Snapshot) -> Vec<CodeLens> {
    let lens = |puzzle: usize| {
        let outcome = snapshot.outcome(puzzle);
        let headline = outcome.headline.as_ref()?;
        let title = if outcome.solvable {
            format!("{headline} · insert a solution")
        } else {
            headline.clone()
        };
        Some(CodeLens {
            range: snapshot.range(snapshot.document.statements(puzzle)[0].keyword.span),
            command: Some(
                Errand::new(snapshot, puzzle, Task::InsertOwn).command(title, INSERT_SOLUTION),
            ),
            data: None,
        })
    };
    snapshot.puzzles().filter_map(lens).collect()
}
