//! The file's structure: symbols and folds.

use slide_syntax::tree::Statement;
use slide_syntax::{Keyword, Span, printable};
use tower_lsp::lsp_types::{DocumentSymbol, FoldingRange, FoldingRangeKind, SymbolKind};

use crate::snapshot::Snapshot;

pub fn symbols(snapshot: &Snapshot) -> Vec<DocumentSymbol> {
    #[expect(deprecated, reason = "the field must be given although nobody should use it")]
    let symbol = |name: &str, kind, span, selection| DocumentSymbol {
        // Editors refuse a symbol with a blank name.
        name: printable(if name.trim().is_empty() { "(unnamed)" } else { name }).into_owned(),
        kind,
        range: snapshot.range(span),
        selection_range: snapshot.range(selection),
        detail: None,
        tags: None,
        deprecated: None,
        children: None,
    };
    let part = |statement: &Statement| {
        let (name, kind) = match statement.keyword.value? {
            Keyword::Board => ("board", SymbolKind::STRUCT),
            Keyword::Target => ("target", SymbolKind::STRUCT),
            Keyword::Or => ("or target", SymbolKind::STRUCT),
            Keyword::Solution => ("solution", SymbolKind::FUNCTION),
            _ => return None,
        };
        Some(symbol(name, kind, statement.span, statement.keyword.span))
    };
    let puzzle = |puzzle: usize| {
        let statements = snapshot.document.statements(puzzle);
        DocumentSymbol {
            detail: snapshot.outcome(puzzle).headline.clone(),
            children: Some(statements.iter().filter_map(part).collect()),
            ..symbol(
                snapshot.document.name(puzzle),
                SymbolKind::MODULE,
                whole(statements),
                statements[0].span,
            )
        }
    };
    snapshot.puzzles().map(puzzle).collect()
}

pub fn folds(snapshot: &Snapshot) -> Vec<FoldingRange> {
    let (document, text) = (&snapshot.document, snapshot.text());
    let line_of = |offset| document.lines().line_of(offset);
    let fold = |span: Span, kept_lines: u32, kind| {
        let (start_line, end_line) =
            (line_of(span.start), line_of(span.end).saturating_sub(kept_lines));
        (start_line < end_line).then(|| FoldingRange {
            start_line,
            end_line,
            kind,
            ..FoldingRange::default()
        })
    };
    let titled = snapshot
        .puzzles()
        .map(|puzzle| document.statements(puzzle))
        .filter(|all| all[0].is(Keyword::Puzzle));
    let puzzles = titled.filter_map(|statements| fold(whole(statements), 0, None));
    let braces =
        document.tree().statements.iter().filter_map(|statement| fold(statement.span, 1, None));
    let stands_alone = |comment: &Span| {
        text[Span::new(document.lines().line(text, line_of(comment.start)).start, comment.start)]
            .trim()
            .is_empty()
    };
    let comments: Vec<Span> =
        document.tree().comments.iter().copied().filter(stands_alone).collect();
    let runs = comments.chunk_by(|above, below| line_of(above.start) + 1 == line_of(below.start));
    let comments = runs
        .filter_map(|run| fold(run[0].to(run[run.len() - 1]), 0, Some(FoldingRangeKind::Comment)));
    puzzles.chain(braces).chain(comments).collect()
}

fn whole(statements: &[Statement]) -> Span {
    statements[0].span.to(statements[statements.len() - 1].span)
}
