//! Parses the rows of a grid.

use super::primitives::Tokens;
use crate::edit::{Edit, Fix};
use crate::error::{SyntaxError, SyntaxErrorKind};
use crate::grid::{GridLiteral, Row};
use crate::lexer::{Token, TokenKind};
use crate::span::{Span, Spanned};
use crate::text::truncated;

pub fn grid(body: Spanned<Tokens>, errors: &mut Vec<SyntaxError>) -> Option<GridLiteral> {
    let mut grid = GridLiteral { braces: body.span, rows: Vec::new(), has_trailing_comma: false };
    let errors_before = errors.len();
    let ends_row = |token: &Token| matches!(token.kind, TokenKind::Newline | TokenKind::Slash);
    for tokens in body.value.split(ends_row).filter(|tokens| !tokens.is_empty()) {
        match row(tokens) {
            Ok(row) => grid.rows.push(row),
            // A mistake such as quoting cells repeats on every row, so a later error is reported
            // only if it has a fix.
            Err(error) if error.fixes.is_empty() && errors.len() > errors_before => {}
            Err(error) => errors.push(*error),
        }
        grid.has_trailing_comma |= tokens[tokens.len() - 1].kind == TokenKind::Comma;
    }
    (errors.len() == errors_before).then_some(grid)
}

fn row(tokens: Tokens) -> Result<Row, Box<SyntaxError>> {
    let mut words: Vec<Span> = Vec::with_capacity(1);
    let mut after_cell = false;
    for token in tokens {
        match token.kind {
            TokenKind::Comma if after_cell => after_cell = false,
            TokenKind::Comma => return Err(missing_cell(token.span).into()),
            TokenKind::Open | TokenKind::Colon | TokenKind::String => {
                return Err(not_a_cell(token).into());
            }
            _ => {
                match words.last_mut() {
                    Some(word) if after_cell && token.joined => word.end = token.span.end,
                    _ => words.push(token.span),
                }
                after_cell = true;
            }
        }
    }
    Ok(Row { words })
}

fn missing_cell(comma: Span) -> SyntaxError {
    SyntaxError::new(SyntaxErrorKind::BadCell, comma, "there is no cell before this comma")
        .label("a cell is missing here")
        .help("an empty cell is written `_`")
        .fix(Fix::new("insert an empty cell", [Edit::insert(comma.start, "_")]))
        .fix(Fix::new("remove the comma", [Edit::delete(comma)]))
}

fn not_a_cell(token: &Token) -> SyntaxError {
    let message = format!("`{}` is not allowed in a grid", truncated(token.text));
    SyntaxError::new(SyntaxErrorKind::BadCell, token.span, message)
        .label("not a cell")
        .help("a cell is a name without quotes, or one of `.`, `_`, `?`, `#` and `-`")
}
