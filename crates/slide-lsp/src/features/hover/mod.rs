//! What is under the cursor: a puzzle, a block, a target, a move or a keyword.

mod block;
mod puzzle;
mod solution;
mod target;

use std::sync::Arc;

use slide_check::Role;
use slide_syntax::tree::StatementKind;
use slide_syntax::{Keyword, Span};
use tower_lsp::lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind};

use super::keywords::documentation;
use crate::searches::Searches;
use crate::snapshot::Snapshot;

pub fn hover(snapshot: &Snapshot, offset: u32, searches: &Arc<Searches>) -> Option<Hover> {
    let (span, value) = subject(snapshot, offset, searches)?;
    let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value });
    Some(Hover { contents, range: Some(snapshot.range(span)) })
}

fn subject(snapshot: &Snapshot, offset: u32, searches: &Arc<Searches>) -> Option<(Span, String)> {
    let document = &snapshot.document;
    let statement = document.statement_at(offset)?;
    let word = document.word_at(offset);
    let documented = || {
        let word = word.filter(|word| word.role == Role::Keyword)?;
        Some((
            word.span,
            documentation(Keyword::among(Keyword::ALL, &snapshot.text()[word.span])?).to_owned(),
        ))
    };
    let Some(index) = document.puzzle_at(offset) else { return documented() };
    let entry = document.entry(index);
    if entry.puzzle.is_none() {
        return documented();
    }

    let on_head = statement.keyword.span.touches(offset);
    let about = match &statement.kind {
        _ if statement.is(Keyword::Puzzle) || on_head && statement.is(Keyword::Board) => {
            let span =
                if statement.is(Keyword::Puzzle) { statement.span } else { statement.keyword.span };
            return Some((span, puzzle::summary(snapshot, index, &entry, searches)?));
        }
        StatementKind::Target(_)
            if word.is_some_and(|word| {
                Keyword::Target.matches(&snapshot.text()[word.span]) && word.role == Role::Keyword
            }) =>
        {
            word.map(|word| word.span).zip(target::goals(&entry))
        }
        StatementKind::Solution(_) => solution::after_move(&entry, offset, searches),
        _ => None,
    };
    let named = || {
        word.filter(|word| word.role == Role::Block)
            .and_then(|word| Some((word.span, block::about(snapshot, &entry, word.span)?)))
    };
    about.or_else(named).or_else(documented)
}
