//! The counts beside the text: an inlay hint at each board, and a code lens over each puzzle.

use slide_syntax::{Keyword, Span};

use crate::deferred_edit::{DeferredEdit, EditKind};
use crate::query::SearchResults;
use crate::snapshot::Snapshot;

#[derive(Debug, PartialEq, Eq)]
pub struct InlayHint {
    pub offset: u32,
    pub label: String,
}

#[derive(Debug)]
pub struct CodeLens {
    pub span: Span,
    pub title: String,
    /// The edit that running the lens makes.
    pub edit: DeferredEdit,
}

pub fn inlay_hints(
    snapshot: &Snapshot,
    within: Span,
    results: &dyn SearchResults,
) -> Vec<InlayHint> {
    let hint = |puzzle: usize| {
        let statements = snapshot.document.statements(puzzle);
        let of_kind = |keyword| statements.iter().find(|statement| statement.is(keyword));
        let anchor = of_kind(Keyword::Board).or(of_kind(Keyword::Target)).unwrap_or(&statements[0]);
        let first_line = snapshot.line_at(anchor.span.start);
        let after_brace = anchor.grid().map_or(first_line.end, |grid| grid.braces.start + 1);
        let offset = if first_line.covers(anchor.span) { anchor.span.end } else { after_brace };
        Some(InlayHint {
            offset: within.touches(offset).then_some(offset)?,
            label: snapshot.summary(puzzle, results).headline.clone()?,
        })
    };
    snapshot.puzzles().filter_map(hint).collect()
}

/// Whether a search is still to change one of the hints in this span.
pub fn are_hints_pending(snapshot: &Snapshot, within: Span, results: &dyn SearchResults) -> bool {
    let [first, last] =
        [within.start, within.end].map(|offset| snapshot.document.puzzle_at(offset));
    let visible = first.unwrap_or(0)..last.map_or(0, |last| last + 1);
    visible.filter_map(|puzzle| snapshot.check_query(puzzle)).any(|query| results.is_pending(query))
}

pub fn code_lenses(snapshot: &Snapshot, results: &dyn SearchResults) -> Vec<CodeLens> {
    let lens = |puzzle: usize| {
        let summary = snapshot.summary(puzzle, results);
        let headline = summary.headline.as_ref()?;
        let title = if summary.is_solvable {
            format!("{headline} · insert a solution")
        } else {
            headline.clone()
        };
        Some(CodeLens {
            span: snapshot.document.statements(puzzle)[0].keyword.span,
            title,
            edit: DeferredEdit::new(puzzle, EditKind::InsertOptimalSolution),
        })
    };
    snapshot.puzzles().filter_map(lens).collect()
}
