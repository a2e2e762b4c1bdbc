//! Applies the fixes that are certain.

use slide_syntax::tree::StatementKind;
use slide_syntax::{Edit, Keyword, SyntaxError, SyntaxErrorKind, apply_edits, parse};

use crate::{Code, Diagnostic, Document};

/// One mistake can hide another in the same statement.
const MOST_ROUNDS: usize = 8;

/// The mended text and how many statements changed, if any did. `takes` chooses the puzzles.
pub fn apply_fixes(document: &Document, takes: impl Fn(usize) -> bool) -> Option<(String, usize)> {
    let text = document.text();
    let chosen = (0..document.puzzle_count()).filter(|&puzzle| takes(puzzle));
    let statements =
        document.defaults().iter().chain(chosen.clone().flat_map(|it| document.statements(it)));
    let errors = &document.tree().errors;
    let mut edits = Vec::new();
    for statement in statements.filter(|statement| !statement.is(Keyword::Expect)) {
        let first = errors.partition_point(|error| error.span.start < statement.span.start);
        let Some(error) = errors.get(first).filter(|it| it.span.start < statement.span.end) else {
            continue;
        };
        let mended = mended_statement(&text[statement.span]);
        // A statement that is sound by itself is only on the wrong line.
        edits.extend(match mended {
            Some(mended) if mended == text[statement.span] => certain_edits(&error.into()),
            Some(mended) => vec![Edit::replace(statement.span, mended)],
            None => Vec::new(),
        });
    }
    let mut count = edits.len();
    let has_solution = |&puzzle: &usize| {
        document.statements(puzzle).iter().any(|it| matches!(it.kind, StatementKind::Solution(_)))
    };
    for entry in chosen.filter(has_solution).map(|puzzle| document.entry(puzzle)) {
        let in_meaning = entry
            .diagnostics
            .iter()
            .filter(|it| matches!(it.code, Code::IllegalMove | Code::IncompleteSolution));
        for more in in_meaning.map(certain_edits).filter(|more| !more.is_empty()) {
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
fn mended_statement(statement: &str) -> Option<String> {
    // After a board, no word makes the text seem another kind of file.
    const LEAD: &str = "board { . }\n";
    let mut text = LEAD.to_owned() + &statement.replace("\r\n", "\n").replace('\r', "\n");
    for round in 0..MOST_ROUNDS {
        let errors = parse(&text).errors;
        if errors.is_empty() {
            return Some(if round == 0 { statement } else { &text[LEAD.len()..] }.to_owned());
        }
        // Two guesses at what a line is would be one too many.
        let is_safe = |error: &&SyntaxError| {
            round == 0
                || !matches!(
                    error.kind,
                    SyntaxErrorKind::UnknownStatement | SyntaxErrorKind::BadString
                )
        };
        let edits: Vec<Edit> =
            errors.iter().filter(is_safe).flat_map(|error| certain_edits(&error.into())).collect();
        text = Some(apply_edits(&text, &edits)).filter(|mended| *mended != text)?;
    }
    None
}
