//! The file's structure: symbols and folds.

use slide_syntax::tree::Statement;
use slide_syntax::{Keyword, Span, printable};

use crate::query::SearchResults;
use crate::snapshot::Snapshot;

#[derive(Debug)]
pub struct Symbol {
    pub name: String,
    pub kind: SymbolKind,
    pub span: Span,
    /// The part to select when the user goes to the symbol.
    pub selection: Span,
    /// A puzzle's verdict and counts.
    pub detail: Option<String>,
    pub children: Vec<Symbol>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Puzzle,
    Board,
    Target,
    Solution,
}

#[derive(Debug)]
pub struct Fold {
    /// It starts on the line that stays visible, and ends on the last line that is hidden.
    pub span: Span,
    pub is_comment: bool,
}

pub fn symbols(snapshot: &Snapshot, results: &dyn SearchResults) -> Vec<Symbol> {
    let symbol = |puzzle: usize| {
        let (name, statements) =
            (snapshot.document.name(puzzle), snapshot.document.statements(puzzle));
        Symbol {
            // Editors refuse a symbol with a blank name.
            name: printable(if name.trim().is_empty() { "(unnamed)" } else { name }).into_owned(),
            kind: SymbolKind::Puzzle,
            span: span_of(statements),
            selection: statements[0].span,
            detail: snapshot.summary(puzzle, results).headline.clone(),
            children: statements.iter().filter_map(statement_symbol).collect(),
        }
    };
    snapshot.puzzles().map(symbol).collect()
}

fn statement_symbol(statement: &Statement) -> Option<Symbol> {
    let (name, kind) = match statement.keyword.value? {
        Keyword::Board => ("board", SymbolKind::Board),
        Keyword::Target => ("target", SymbolKind::Target),
        Keyword::Or => ("or target", SymbolKind::Target),
        Keyword::Solution => ("solution", SymbolKind::Solution),
        _ => return None,
    };
    Some(Symbol {
        name: name.to_owned(),
        kind,
        span: statement.span,
        selection: statement.keyword.span,
        detail: None,
        children: Vec::new(),
    })
}

pub fn folds(snapshot: &Snapshot) -> Vec<Fold> {
    let (document, text, lines) = (&snapshot.document, snapshot.text(), snapshot.lines());
    let fold = |span: Span, visible_last_lines: u32, is_comment| {
        let last_hidden = lines.line_of(span.end).saturating_sub(visible_last_lines);
        (lines.line_of(span.start) < last_hidden).then(|| Fold {
            span: Span::new(span.start, lines.line(text, last_hidden).end),
            is_comment,
        })
    };
    let puzzles = snapshot
        .puzzles()
        .map(|puzzle| document.statements(puzzle))
        .filter(|statements| statements[0].is(Keyword::Puzzle))
        .filter_map(|statements| fold(span_of(statements), 0, false));
    let braces =
        document.tree().statements.iter().filter_map(|statement| fold(statement.span, 1, false));
    let is_on_own_line = |comment: &Span| {
        text[Span::new(snapshot.line_at(comment.start).start, comment.start)].trim().is_empty()
    };
    let comments: Vec<Span> =
        document.tree().comments.iter().copied().filter(is_on_own_line).collect();
    let comment_blocks = comments
        .chunk_by(|above, below| lines.line_of(above.start) + 1 == lines.line_of(below.start))
        .filter_map(|block| fold(block[0].to(block[block.len() - 1]), 0, true));
    puzzles.chain(braces).chain(comment_blocks).collect()
}

fn span_of(statements: &[Statement]) -> Span {
    statements[0].span.to(statements[statements.len() - 1].span)
}
