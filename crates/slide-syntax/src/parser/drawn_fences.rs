//! A `|` between the cells of a board may be meant as a fence, which the language writes as a
//! statement of its own. This makes the fix for that reading.

use super::primitives::Tokens;
use crate::edit::{Edit, Fix};
use crate::error::SyntaxError;
use crate::grid::Symbol;
use crate::lexer::{Token, TokenKind};
use crate::span::Span;

fn is_bar(token: &Token) -> bool {
    matches!(token.text, "|" | "¦" | "│" | "｜")
}

/// Adds the fix to the error about a bar, if the board's rows are equally long without the bars.
pub fn offer_fix(text: &str, board: Tokens, errors: &mut [SyntaxError]) {
    let Some(first) = board.iter().find(|token| is_bar(token)) else { return };
    if let Some(error) = errors.iter_mut().find(|error| error.span == first.span)
        && let Some(fix) = as_fences(text, board)
    {
        error.help =
            "write `/` if it ends a row, or a `fence` line if it is a thin wall".to_owned();
        error.fixes.push(fix);
    }
}

fn as_fences(text: &str, board: Tokens) -> Option<Fix> {
    let [_, open, body @ .., close, _] = board else { return None };
    if (open.kind, close.kind) != (TokenKind::Open, TokenKind::Close) {
        return None;
    }
    let rows = body.split(|token| matches!(token.kind, TokenKind::Newline | TokenKind::Slash));
    let rows = Vec::from_iter(rows.filter(|row| !row.is_empty()));
    let is_compact = rows
        .iter()
        .all(|row| row[1..].iter().all(|token| token.joined && token.kind != TokenKind::Comma));
    let (mut edits, mut fences, mut width) = (Vec::new(), Vec::new(), None);
    for (number, row) in (1..).zip(rows) {
        let (mut columns, mut previous_end) = (0, None);
        for part in row.split(is_bar) {
            let span = part.first()?.span.to(part.last()?.span);
            if let Some(end) = previous_end.replace(span.end) {
                edits.push(Edit::replace(
                    Span::new(end, span.start),
                    if is_compact { "" } else { " " },
                ));
                fences.push(format!("right of {number}, {columns}"));
            }
            let words = text[span].split(|it: char| it == ',' || it.is_whitespace());
            columns += match is_compact {
                true => Symbol::characters(&text[span]).count(),
                false => words.filter(|word| !word.is_empty()).count(),
            };
        }
        if *width.get_or_insert(columns) != columns {
            return None;
        }
    }
    let rest = &text[close.span.end as usize..];
    let line_end = close.span.end + rest.find(['\r', '\n']).unwrap_or(rest.len()) as u32;
    edits.push(Edit::insert(line_end, format!("\nfence {}", fences.join(" and "))));
    Some(Fix::new("read it as a fence", edits))
}
