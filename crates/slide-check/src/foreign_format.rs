//! Recognises another format's text in a `.slide` file. It is one mistake, with one fix.

use slide_syntax::tree::{Statement, StatementKind};
use slide_syntax::{Edit, Fix, Keyword, Span};

use crate::import::Conversion;
use crate::{Code, Diagnostic, Document, Remedy};

/// Each try reads its text seven ways, and an editor asks after every key.
const MOST_TRIES: usize = 32;
const MOST_BYTES: usize = 1 << 20;

/// Each stretch of broken statements that is a puzzle in another format, with its one error.
pub fn find(document: &Document, file_name: &str) -> Vec<(Span, Diagnostic)> {
    if document.tree().errors.is_empty() {
        return Vec::new();
    }
    let text = document.text();
    let is_broken = |statement: &Statement| matches!(statement.kind, StatementKind::Broken);
    let has_keyword =
        |it: &Statement| Keyword::among(Keyword::STATEMENTS, &text[it.keyword.span]).is_some();
    let goes_on = |a: &Statement, b: &Statement| {
        is_broken(a) && is_broken(b) && !has_keyword(a) && !has_keyword(b)
    };
    let runs = document.tree().statements.chunk_by(goes_on);
    let runs = runs
        .filter(|run| is_broken(&run[0]) && (run[0].is(Keyword::Board) || !has_keyword(&run[0])));
    let pasted = |run: &[Statement]| {
        let span = run[0].span.to(run[run.len() - 1].span);
        let after_board = has_keyword(&run[0]).then_some(run[0].keyword.span.end);
        Some((span, diagnose(document, span, after_board, file_name)?))
    };
    runs.take(MOST_TRIES).filter_map(pasted).collect()
}

fn diagnose(
    document: &Document,
    span: Span,
    after_board: Option<u32>,
    name: &str,
) -> Option<Diagnostic> {
    let (text, lines) = (document.text(), document.lines());
    // Spaces at the start of a picture are cells.
    let line = lines.line(text, lines.line_of(span.start));
    let is_indented = text[Span::new(line.start, span.start)].trim().is_empty();
    let whole = if is_indented { Span::new(line.start, span.end) } else { span };
    let foreign = match after_board {
        Some(from) => Some(
            text[Span::new(from, span.end)].trim().trim_start_matches('{').trim_end_matches('}'),
        )
        .filter(|inside| inside.contains('[')),
        None => Some(&text[whole]),
    };
    let foreign = foreign.filter(|foreign| foreign.len() <= MOST_BYTES)?;
    let conversion = Conversion::of(foreign, name, None, None).ok()?;
    // A stray number or word happens to be a Huarong Dao code too often.
    if foreign.trim().len() < 5 {
        return None;
    }

    let section =
        document.puzzle_at(span.start).map_or(&[][..], |puzzle| document.statements(puzzle));
    let others = || section.iter().filter(|statement| !span.covers(statement.span));
    let has = |keyword| others().any(|statement| statement.is(keyword));
    let first = conversion.sheets().next()?;
    let converted =
        if conversion.sheets().len() == 1 && others().count() > 0 && !has(Keyword::Board) {
            first.statements(!has(Keyword::Moves), !has(Keyword::Target))
        } else if others().count() == 0 || has(Keyword::Puzzle) {
            conversion.text()
        } else {
            return None;
        };
    let message = format!(
        "this is a puzzle in the `{}` format, not in the .slide language",
        conversion.format.name()
    );
    let fix = Fix::new("convert it", [Edit::replace(whole, converted.trim_end())]);
    let error = Diagnostic::new(
        Code::ForeignFormat,
        message,
        Span::new(span.start, line.end.min(span.end)),
        "it starts here",
    );
    Some(error.remedy(Remedy::Import).fix(fix))
}
