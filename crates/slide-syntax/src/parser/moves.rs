//! Parses the moves of a solution. A bad move is reported, and the moves around it are kept.

use chumsky::prelude::*;

use super::primitives::{
    Expected, TokenParser, Tokens, is_number, name, number, punctuation, spanned, token,
    unsuggested_token,
};
use crate::edit::{Edit, Fix};
use crate::error::{SyntaxError, SyntaxErrorKind};
use crate::lexer::{Token, TokenKind};
use crate::span::{Span, Spanned};
use crate::text::truncated;
use crate::tree::{Move, Path};

pub fn moves(body: Tokens, errors: &mut Vec<SyntaxError>) -> Vec<Spanned<Move>> {
    let moves = move_list().parse(body).into_output().unwrap_or_default();
    let is_broken = |written: &&Spanned<Move>| matches!(written.value, Move::Broken);
    let mut broken = moves.iter().filter(is_broken).map(|written| written.span);
    // Only the first bad move is reported. Replay stops there, and the others most likely repeat
    // the same mistake.
    errors.extend(broken.next().map(|first| bad_move(body, first, broken)));
    moves
}

fn move_list<'a>() -> impl TokenParser<'a, Vec<Spanned<Move>>> {
    let path =
        token(Expected::Directions, |token| is_path(token.text)).map(|token| Path(token.span));
    let ordinal = unsuggested_token(|token| token.kind == TokenKind::Dot).ignore_then(number());
    let colon = punctuation(Expected::Colon, TokenKind::Colon);
    let attached = unsuggested_token(|token| {
        !is_separator(token) && (token.joined || token.kind == TokenKind::Colon)
    });
    let one = choice((
        (name().then(ordinal.or_not()).then_ignore(colon).then(path.clone()))
            .map(|((name, ordinal), path)| Move::Block { name, ordinal, path }),
        path.map(Move::Tiles),
        unsuggested_token(is_number).to(Move::Number),
    ));
    let anything =
        unsuggested_token(|token| !is_separator(token)).then(attached.clone().repeated());
    let recovered =
        one.then_ignore(attached.not()).recover_with(via_parser(anything.to(Move::Broken)));
    let separators = unsuggested_token(is_separator).repeated();
    separators.clone().ignore_then(spanned(recovered).then_ignore(separators).repeated().collect())
}

fn is_separator(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Newline | TokenKind::Comma)
}

fn is_direction(letter: char) -> bool {
    "UDLRudlr".contains(letter)
}

fn is_path(word: &str) -> bool {
    let is_count = |digits: &str| {
        digits.bytes().all(|byte| byte.is_ascii_digit())
            && (digits.is_empty() || digits.bytes().any(|byte| byte != b'0'))
    };
    word.starts_with(is_direction) && word.split(is_direction).all(is_count)
}

/// The edit that turns `A:right` into `A:R`.
fn abbreviation(body: Tokens, written: Span) -> Option<Edit> {
    let last = body[..body.partition_point(|token| token.span.start < written.end)].last()?;
    let word = ["up", "down", "left", "right"]
        .into_iter()
        .find(|word| last.text.eq_ignore_ascii_case(word))?;
    Some(Edit::replace(last.span, word[..1].to_ascii_uppercase()))
}

fn bad_move(body: Tokens, span: Span, later: impl Iterator<Item = Span>) -> SyntaxError {
    let tokens: Vec<&Token> = body.iter().filter(|token| span.covers(token.span)).collect();
    let written: String = tokens.iter().map(|token| token.text).collect();
    let message = format!("`{}` is not a move", truncated(&written));
    let error = SyntaxError::new(SyntaxErrorKind::BadMove, span, message)
        .help("a move is a block, a colon and directions, such as `A:R` or `b:D2L`");
    let last = tokens[tokens.len() - 1];
    if let Some(first) = abbreviation(body, span) {
        let title = format!("write `{}`", first.text);
        let edits = [first].into_iter().chain(later.filter_map(|span| abbreviation(body, span)));
        error.label("a direction is one letter").fix(Fix::new(title, edits).certain())
    } else if is_path(&last.text.replace('0', "1")) && !is_path(last.text) {
        error.label("a repeat count starts at 1")
    } else if written.contains(':') {
        error.label("after the colon come only U, D, L and R, each with an optional count")
    } else {
        error.label("this needs a colon and a direction")
    }
}
