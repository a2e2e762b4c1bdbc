//! Applies the fixes that are certain.

use slide_syntax::tree::StatementKind;
use slide_syntax::{
    Edit, Keyword, Span, SyntaxError, SyntaxErrorKind, apply_edits, parse, with_line_feeds,
};

use crate::code::Code;
use crate::diagnostic::Diagnostic;
use crate::document::Document;

/// One mistake can hide another in the same statement.
const MAX_ROUNDS: usize = 8;

/// The fixed text and the number of statements that changed, if any did. `is_selected` chooses the
/// puzzles to fix.
pub fn apply_fixes(
    document: &Document,
    is_selected: impl Fn(usize) -> bool,
) -> Option<(String, usize)> {
    let text = document.text();
    let selected = (0..document.puzzle_count()).filter(|&puzzle| is_selected(puzzle));
    let statements =
        document.defaults().iter().chain(selected.clone().flat_map(|it| document.statements(it)));
    let errors = &document.tree().errors;
    let mut edits = Vec::new();
    for statement in statements.filter(|statement| !statement.is(Keyword::Expect)) {
        let first = errors.partition_point(|error| error.span.start < statement.span.start);
        let Some(error) = errors.get(first).filter(|it| it.span.start < statement.span.end) else {
            continue;
        };
        // An error reaches past its statement where the lexer took part of a URL for a comment.
        let span = Span::new(statement.span.start, statement.span.end.max(error.span.end));
        let fixed = fixed_statement(&text[span]);
        // A statement that is valid by itself only needs to start a line of its own.
        edits.extend(match fixed {
            Some(fixed) if fixed == text[span] => certain_edits(&error.into()),
            Some(fixed) => vec![Edit::replace(span, fixed)],
            None => Vec::new(),
        });
    }
    let mut count = edits.len();
    let has_solution = |&puzzle: &usize| {
        document.statements(puzzle).iter().any(|it| matches!(it.kind, StatementKind::Solution(_)))
    };
    for entry in selected.filter(has_solution).map(|puzzle| document.entry(puzzle)) {
        let replay_errors = entry
            .diagnostics
            .iter()
            .filter(|it| matches!(it.code, Code::IllegalMove | Code::IncompleteSolution));
        for more in replay_errors.map(certain_edits).filter(|more| !more.is_empty()) {
            edits.extend(more);
            count += 1;
        }
    }
    (count > 0).then(|| (apply_edits(text, &edits), count))
}

fn certain_edits(diagnostic: &Diagnostic) -> Vec<Edit> {
    match &diagnostic.fixes[..] {
        [only] if only.is_certain => only.edits.clone(),
        _ => Vec::new(),
    }
}

/// A fix is certain only if it leads to a statement with no mistake left.
fn fixed_statement(statement: &str) -> Option<String> {
    // The board keeps the parser from deciding that this is not a puzzle file at all.
    const PREFIX: &str = "board { . }\n";
    let mut text = PREFIX.to_owned() + &with_line_feeds(statement);
    for round in 0..MAX_ROUNDS {
        let errors = parse(&text).errors;
        if errors.is_empty() {
            return Some(if round == 0 { statement } else { &text[PREFIX.len()..] }.to_owned());
        }
        // After one fix, a further guess at the keyword or the quotes is too uncertain to apply.
        let is_safe = |error: &&SyntaxError| {
            round == 0
                || !matches!(
                    error.kind,
                    SyntaxErrorKind::UnknownStatement | SyntaxErrorKind::BadString
                )
        };
        let edits: Vec<Edit> =
            errors.iter().filter(is_safe).flat_map(|error| certain_edits(&error.into())).collect();
        text = Some(apply_edits(&text, &edits)).filter(|fixed| *fixed != text)?;
    }
    None
}
