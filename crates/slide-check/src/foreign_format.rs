//! Recognises text in another format that was pasted into a `.slide` file, and reports it as one
//! error, with a fix that converts it if it has only one reading.

use slide_syntax::tree::{Statement, StatementKind};
use slide_syntax::{Edit, Fix, Keyword, LineIndex, Span, Tree, listed};
use slide_write::conversion::{Conversion, ImportError, Naming, Options};

use crate::code::Code;
use crate::diagnostic::Diagnostic;
use crate::remedy::Remedy;

/// Each try may run several importers, and an editor checks the file after every keystroke.
const MAX_TRIES: usize = 32;
const MAX_BYTES: usize = 1 << 20;

/// What the detection needs to know about a `.slide` file.
pub struct ParsedFile<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub tree: &'a Tree,
    pub lines: &'a LineIndex,
    /// The statements of the puzzle at an offset, or none if the offset is in the defaults.
    pub puzzle_statements_at: &'a dyn Fn(u32) -> &'a [Statement],
}

/// Each run of broken statements that is a puzzle in another format, with its one error.
pub fn find(file: &ParsedFile) -> Vec<(Span, Diagnostic)> {
    if file.tree.errors.is_empty() {
        return Vec::new();
    }
    let text = file.text;
    let is_broken = |statement: &Statement| matches!(statement.kind, StatementKind::Broken);
    let has_keyword = |it: &Statement| {
        Keyword::among(Keyword::STATEMENTS, &text[it.keyword.span]).is_some() && !is_label(it, text)
    };
    let same_run = |a: &Statement, b: &Statement| {
        is_broken(a) && is_broken(b) && !has_keyword(a) && !has_keyword(b)
    };
    let runs = file.tree.statements.chunk_by(same_run);
    let runs = runs
        .filter(|run| is_broken(&run[0]) && (run[0].is(Keyword::Board) || !has_keyword(&run[0])));
    let diagnose_run = |run: &[Statement]| {
        let span = run[0].span.to(run[run.len() - 1].span);
        let after_board = has_keyword(&run[0]).then_some(run[0].keyword.span.end);
        Some((span, diagnose(file, span, after_board)?))
    };
    runs.take(MAX_TRIES).filter_map(diagnose_run).collect()
}

/// What to do about rows between a grid's braces that are drawn in the symbols of another format.
pub fn advice_for_grid(rows: &str) -> Option<&'static str> {
    let has_outer_wall = rows.split_whitespace().next()?.chars().all(|it| it == '#');
    (has_outer_wall && rows.contains(['@', '+']) && rows.contains(['$', '*'])).then_some(
        "for a Sokoban level in its usual symbols, take away `board` and its braces, and it can be converted",
    )
}

/// Whether the statement is a label such as `Target:`, without which the board below it would be
/// taken for a puzzle of its own.
fn is_label(statement: &Statement, text: &str) -> bool {
    let rest = &text[Span::new(statement.keyword.span.end, statement.span.end)];
    let rest = rest.lines().next().unwrap_or_default().trim();
    (statement.is(Keyword::Target) || statement.is(Keyword::Source))
        && (rest.contains([':', '=']) || ["", "state", "board"].contains(&&*rest.to_lowercase()))
}

fn diagnose(file: &ParsedFile, span: Span, after_board: Option<u32>) -> Option<Diagnostic> {
    let (text, lines) = (file.text, file.lines);
    // Indentation is kept, because spaces at the start of a row may be empty cells.
    let line = lines.line(text, lines.line_of(span.start));
    let is_indented = text[Span::new(line.start, span.start)].trim().is_empty();
    let whole = if is_indented { Span::new(line.start, span.end) } else { span };
    let foreign = match after_board {
        Some(from) => Some(
            text[Span::new(from, span.end)].trim().trim_start_matches('{').trim_end_matches('}'),
        )
        .filter(|inside| inside.contains('[')),
        None => Some(&text[with_comment_above(file, whole)]),
    };
    let foreign = foreign.filter(|foreign| foreign.len() <= MAX_BYTES)?;
    // A short stray number or word is too often a valid Huarong Dao code by chance.
    if text[whole].trim().len() < 5 {
        return None;
    }
    let error = |message: String| {
        let start = Span::new(span.start, line.end.min(span.end));
        Diagnostic::new(Code::ForeignFormat, message, start, "it starts here")
    };
    let conversion =
        match Conversion::of(foreign, Naming::ByDefault(file.name), &Options::default()) {
            Ok(conversion) => conversion,
            Err(failure) => {
                let (why, help) = obstacle(failure)?;
                let message = "this is a puzzle in another format, not in the .slide language";
                return Some(error(message.to_owned()).note(why).help(help));
            }
        };

    let section = (file.puzzle_statements_at)(span.start);
    let others = || section.iter().filter(|statement| !span.covers(statement.span));
    let has = |keyword| others().any(|statement| statement.is(keyword));
    let first = conversion.sources().next()?;
    let converted =
        if conversion.sources().len() == 1 && others().count() > 0 && !has(Keyword::Board) {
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
    let error = error(message);
    let assumptions =
        conversion.notes.iter().filter(|note| note.setting.is_some() || note.is_question()).take(3);
    let assumptions = Vec::from_iter(assumptions.map(|note| note.message.as_str())).join("\n");
    let error = if assumptions.is_empty() { error } else { error.note(assumptions) };
    Some(error.remedy(Remedy::Import).fix(fix))
}

/// A comment on the line above may be a label, such as `// goal`.
fn with_comment_above(file: &ParsedFile, span: Span) -> Span {
    let above = file.lines.line_of(span.start).checked_sub(1);
    let above = above.map(|line| file.lines.line(file.text, line));
    let comment = above.filter(|&line| file.text[line].trim_start().starts_with("//"));
    comment.map_or(span, |line| line.to(span))
}

/// Why a text that is plainly another format's cannot be converted in place, and what to do.
fn obstacle(failure: ImportError) -> Option<(String, &'static str)> {
    let choose = "import it from a file of its own, with the option that settles this";
    match failure {
        ImportError::Ambiguous(formats) => {
            let names = formats.iter().map(|format| format!("`{}`", format.name()));
            Some((format!("it could be {}", listed(names, "or")), choose))
        }
        ImportError::Invalid { mut errors, .. } if errors.iter().all(|it| it.is_question()) => {
            Some((errors.swap_remove(0).message, choose))
        }
        ImportError::Invalid { format, mut errors } if format.name() == "sokoban" => {
            Some((errors.swap_remove(0).message, "correct the level, and it can be converted"))
        }
        _ => None,
    }
}
