//! Lexical errors: reserved characters and malformed strings.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::primitives::Tokens;
use crate::edit::{Edit, Fix};
use crate::error::{SyntaxError, SyntaxErrorKind};
use crate::keyword::Keyword;
use crate::lexer::{Token, TokenKind};
use crate::span::Span;
use crate::text::quoted;

/// One error for each bad string, and one for each reserved character however often it occurs.
pub fn find(tokens: Tokens) -> Vec<SyntaxError> {
    let mut errors = Vec::new();
    let mut reserved_spans: BTreeMap<char, Vec<Span>> = BTreeMap::new();
    let open = tokens.iter().position(|token| token.kind == TokenKind::Open);
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            TokenKind::Stray => {
                let character = token.text.chars().next().unwrap_or_default();
                reserved_spans.entry(character).or_default().push(token.span);
            }
            // Outside a grid, `#` is probably meant to start a comment, so the rest of the line is
            // not checked.
            TokenKind::Hash if index > 0 && open.is_none_or(|open| index < open) => break,
            TokenKind::String => errors.extend(unknown_escape(token)),
            TokenKind::UnclosedString => errors.push(unclosed_string(token)),
            TokenKind::MisquotedString => errors.push(misquoted_string(token)),
            _ => {}
        }
    }
    // A closing bracket is the same mistake as its opening one.
    for (open, close) in [('[', ']'), ('(', ')'), ('<', '>')] {
        let Some(openings) = reserved_spans.get(&open).cloned() else { continue };
        let closings = reserved_spans.remove(&close).unwrap_or_default();
        let follows_at = |pair: &[Token]| {
            Keyword::At.matches(pair[0].text) && pair[1].span == openings[0] && !pair[1].joined
        };
        if tokens.windows(2).any(follows_at) {
            reserved_spans.remove(&open);
            errors.push(bracketed_place(open, &openings, &closings));
        }
    }
    errors.extend(
        reserved_spans.into_iter().map(|(character, spans)| reserved_character(character, &spans)),
    );
    errors
}

/// The error for brackets round a cell, as in `target A at (4, 1)`.
fn bracketed_place(open: char, openings: &[Span], closings: &[Span]) -> SyntaxError {
    let edits = openings.iter().chain(closings).copied().map(Edit::delete);
    reserved_character(open, openings)
        .help("write the row and the column without brackets, as in `at 4, 1`")
        .fix(Fix::new("remove the brackets", edits).certain())
}

/// What someone who typed or pasted this character most likely meant.
fn intended_text(character: char) -> Option<String> {
    let plain = match character {
        '·' | '•' | '∙' | '⋅' | '・' | '。' | '‧' => ".",
        '‐'..='―' | '−' => "-",
        '|' | '¦' | '│' | '｜' | ';' | '；' | '\\' | '⁄' | '∕' => "/",
        '、' => ",",
        '█' | '■' => "#",
        '\u{B}' | '\u{C}' | '\u{85}' | '\u{2028}' | '\u{2029}' => "\n",
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' => {
            ""
        }
        '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' | '\u{1A}' => "",
        _ => {
            let folded: String = std::iter::once(character).nfkc().collect();
            return folded.chars().all(|c| "{},/:.?_#-*@+$%&".contains(c)).then_some(folded);
        }
    };
    Some(plain.to_owned())
}

pub fn reserved_character(character: char, spans: &[Span]) -> SyntaxError {
    let code_point = format!("U+{:04X}", character as u32);
    let intended_text = intended_text(character);
    let shown = match intended_text.as_deref() {
        Some("" | "\n") => format!("the invisible character {code_point}"),
        _ if character.is_control() => format!("the control character {code_point}"),
        _ if character.is_ascii() => format!("`{character}`"),
        _ => format!("`{character}` ({code_point})"),
    };
    let message = format!("{shown} is not part of the language");
    let error =
        SyntaxError::new(SyntaxErrorKind::ReservedCharacter, spans[0], message).label(match spans
            .len()
        {
            1 => "reserved character".to_owned(),
            count => format!("the first of {count} in this statement"),
        });
    let Some(plain) = intended_text else {
        return error.help(match character {
            '[' | '(' => "write a grid between `{` and `}`, with `/` or a line end after each row",
            _ => "names are made of letters, digits, emoji and `* @ + $ % &`",
        });
    };
    let title = match plain.as_str() {
        "" => "remove it".to_owned(),
        "\n" => "write an ordinary line end".to_owned(),
        plain => format!("write `{plain}`"),
    };
    let edits = spans.iter().map(|&span| Edit::replace(span, plain.clone()));
    // A bar may be a grid's border rather than a row separator, and a solid square may be a block
    // rather than a wall.
    let is_certain = !matches!(character, '|' | '¦' | '│' | '｜' | ';' | '；' | '\\' | '█' | '■');
    error.help(title.clone()).fix(Fix::new(title, edits).certain_if(is_certain))
}

fn unknown_escape(string: &Token) -> Option<SyntaxError> {
    let mut backslashes: Vec<Span> = Vec::new();
    let mut characters = string.text.char_indices();
    while let Some((at, character)) = characters.next() {
        if character == '\\' && !matches!(characters.next(), Some((_, '"' | '\\'))) {
            let start = string.span.start + at as u32;
            backslashes.push(Span::new(start, start + 1));
        }
    }
    let edits = backslashes.iter().map(|&span| Edit::replace(span, "\\\\"));
    Some(
        SyntaxError::new(
            SyntaxErrorKind::BadString,
            *backslashes.first()?,
            "unknown escape in a string",
        )
        .label("only `\\\"` and `\\\\` are escapes")
        .help("write `\\\\` for a backslash")
        .fix(Fix::new("double the backslash", edits)),
    )
}

fn unclosed_string(string: &Token) -> SyntaxError {
    let mut closed = string.text.trim_end().trim_end_matches(['”', '“', '»']).to_owned();
    // The fix is a guess if the string runs into a comment, or ends with a quote that may have been
    // meant to close it.
    let is_certain = !closed.contains("//") && !closed.ends_with(['\'', '’', '"']);
    let backslashes = closed.len() - closed.trim_end_matches('\\').len();
    closed += if backslashes % 2 == 1 { "\\\"" } else { "\"" };
    SyntaxError::new(SyntaxErrorKind::BadString, string.span, "this string is not closed")
        .label("no closing `\"` on this line")
        .help("a string starts and ends with a straight `\"`, on one line")
        .fix(
            Fix::new("close the string", [Edit::replace(string.span, closed)])
                .certain_if(is_certain),
        )
}

fn misquoted_string(string: &Token) -> SyntaxError {
    let mut inside = string.text.chars();
    let opening = inside.next().unwrap_or_default();
    inside.next_back();
    SyntaxError::new(
        SyntaxErrorKind::BadString,
        string.span,
        format!("a string cannot start with `{opening}`"),
    )
    .label("the wrong kind of quotes")
    .help("use straight double quotes, `\"`")
    .fix(
        Fix::new("use straight quotes", [Edit::replace(string.span, quoted(inside.as_str()))])
            // The string may really end before a comment that has a quote of its own.
            .certain_if(!inside.as_str().contains(" //")),
    )
}
