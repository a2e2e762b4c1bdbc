//! The grammar of the statements about blocks and the board's rules.

use chumsky::prelude::*;

use super::primitives::{
    Expected, TokenParser, keyword, list, name, number, punctuation, range, spanned, token,
    unsuggested_token,
};
use crate::keyword::Keyword;
use crate::lexer::{Token, TokenKind};
use crate::span::{Span, Spanned};
use crate::tree::{Colouring, Exit, FenceItem, Ground, Lock, Names, Push, Value, Wait};

fn word<'a>(choices: &'static [Keyword]) -> impl TokenParser<'a, ()> {
    unsuggested_token(move |token| Keyword::among(choices, token.text).is_some()).ignored()
}

/// A name, or a colour in quotes.
fn item<'a>() -> impl TokenParser<'a, Span> {
    let is_colour =
        |token: &Token| token.kind == TokenKind::String && token.text.starts_with("\"#");
    name().or(unsuggested_token(is_colour).map(|token| token.span))
}

fn all<'a>() -> impl TokenParser<'a, Names> {
    keyword(&[Keyword::All]).map(|all| Names::All(all.span))
}

pub fn names<'a>() -> impl TokenParser<'a, Names> {
    all().or(list(item()).map(Names::List))
}

/// Any keyword may be a name, so a list that more words follow needs to be told where it ends.
fn names_before<'a>(end: impl TokenParser<'a, ()>) -> impl TokenParser<'a, Names> {
    all().or(list(end.not().ignore_then(item())).map(Names::List))
}

/// Matches the words if they do not occur again in the statement.
fn last<'a>(words: impl TokenParser<'a, ()>) -> impl TokenParser<'a, ()> {
    words.clone().then(words.not().then(any()).repeated()).then(end()).ignored()
}

fn area<'a>() -> impl TokenParser<'a, [Spanned<Value>; 2]> {
    range()
        .then_ignore(punctuation(Expected::Comma, TokenKind::Comma))
        .then(range())
        .map(Into::into)
}

pub fn fence_items<'a>() -> impl TokenParser<'a, Vec<FenceItem>> {
    let side = keyword(&[Keyword::Right])
        .then_ignore(keyword(&[Keyword::Of]))
        .or(keyword(&[Keyword::Below]));
    spanned(side.then(area()))
        .map(|Spanned { value: (side, [rows, columns]), span }| FenceItem {
            span,
            side: side.value,
            rows,
            columns,
        })
        .separated_by(keyword(&[Keyword::And]))
        .at_least(1)
        .collect()
}

pub fn exit<'a>() -> impl TokenParser<'a, Exit> {
    let at_edge = word(&[Keyword::At]).then_ignore(word(Keyword::EDGES));
    let line = keyword(&[Keyword::Of])
        .ignore_then(keyword(&[Keyword::Row, Keyword::Column]))
        .then(number());
    names_before(last(at_edge).or(last(word(&[Keyword::At]))))
        .then_ignore(keyword(&[Keyword::At]))
        .then(keyword(Keyword::EDGES))
        .then(range().or_not().then(line.or_not()))
        .then(keyword(&[Keyword::When]).ignore_then(wait()).or_not())
        .map(|(((names, edge), (range, line)), when)| Exit {
            names,
            edge: edge.value,
            range,
            line,
            when,
        })
}

pub fn lock<'a>() -> impl TokenParser<'a, Lock> {
    let comma = unsuggested_token(|token| token.kind == TokenKind::Comma);
    let others = list(word(&[Keyword::Until]).not().ignore_then(item())).or_not();
    let listed = item().then_ignore(comma.or_not()).then(others).map(|(first, others)| {
        Names::List([first].into_iter().chain(others.into_iter().flatten()).collect())
    });
    all()
        .or(listed)
        .then_ignore(keyword(&[Keyword::Until]))
        .then(wait())
        .map(|(names, until)| Lock { names, until })
}

fn wait<'a>() -> impl TokenParser<'a, Wait> {
    let at_end = punctuation(Expected::End, TokenKind::End).rewind();
    let out = keyword(&[Keyword::Out]).then(at_end).ignored();
    choice((
        keyword(&[Keyword::Any]).ignore_then(number()).map(Wait::Any).then_ignore(out.clone()),
        keyword(&[Keyword::Odd, Keyword::Even])
            .map(|it| Wait::Parity(it.value))
            .then_ignore(out.clone()),
        names_before(last(word(&[Keyword::Out]))).map(Wait::Blocks).then_ignore(out),
    ))
}

pub fn push<'a>() -> impl TokenParser<'a, Push> {
    let limit = keyword(&[Keyword::Up]).then(keyword(&[Keyword::To])).ignore_then(number());
    names_before(word(&[Keyword::Up]).then_ignore(word(&[Keyword::To])))
        .then(limit.or_not())
        .map(|(names, limit)| Push { names, limit })
}

pub fn colouring<'a>() -> impl TokenParser<'a, Colouring> {
    token(Expected::Colour, |token| matches!(token.kind, TokenKind::Word | TokenKind::String))
        .then(all().or(list(name()).map(Names::List)))
        .map(|(colour, names)| Colouring { colour: colour.span, names })
}

pub fn layer<'a>() -> impl TokenParser<'a, (Span, Span)> {
    name().then_ignore(keyword(&[Keyword::In])).then(name())
}

fn areas<'a>() -> impl TokenParser<'a, Vec<[Spanned<Value>; 2]>> {
    keyword(&[Keyword::At])
        .ignore_then(area().separated_by(keyword(&[Keyword::And])).at_least(1).collect())
}

pub fn holes<'a>() -> impl TokenParser<'a, Ground> {
    names_before(last(word(&[Keyword::At])))
        .or_not()
        .then(areas())
        .map(|(names, areas)| Ground { names, areas })
}

pub fn stops<'a>() -> impl TokenParser<'a, Ground> {
    areas().map(|areas| Ground { names: None, areas })
}
