//! The smallest parsers, and the error that they share.

use chumsky::error::Error;
use chumsky::label::LabelError;
use chumsky::prelude::*;
use chumsky::util::MaybeRef;

use crate::keyword::Keyword;
use crate::lexer::{Token, TokenKind};
use crate::span::{Span, Spanned};
use crate::tree::Value;

pub type Tokens<'a> = &'a [Token<'a>];

pub trait TokenParser<'a, T>: Parser<'a, Tokens<'a>, T, extra::Err<ParseFailure>> + Clone {}

impl<'a, T, P: Parser<'a, Tokens<'a>, T, extra::Err<ParseFailure>> + Clone> TokenParser<'a, T>
    for P
{
}

/// Something other than a keyword that the parser would have accepted.
#[derive(Clone, Copy, Debug)]
pub enum Expected {
    Name,
    Colour,
    Number,
    String,
    Directions,
    Dot,
    Comma,
    Colon,
    Open,
    End,
}

const EXPECTED_DESCRIPTIONS: [&str; 10] = [
    "a name",
    "a colour",
    "a number",
    "text in quotes",
    "directions",
    "`..`",
    "`,`",
    "`:`",
    "`{`",
    "the end of the line",
];

/// Where the parser stopped and what it expected there, as bit sets so that backtracking is cheap.
#[derive(Clone, Copy, Debug)]
pub struct ParseFailure {
    /// An index into the statement's tokens.
    pub at: usize,
    keywords: u128,
    others: u16,
}

impl ParseFailure {
    pub fn expected_keywords(self) -> impl Iterator<Item = Keyword> {
        Keyword::ALL
            .iter()
            .copied()
            .filter(move |&keyword| self.keywords >> keyword as u32 & 1 == 1)
    }

    pub fn expects(self, expected: Expected) -> bool {
        self.others >> expected as u32 & 1 == 1
    }

    pub fn expected_in_words(self) -> impl Iterator<Item = String> {
        let others = (EXPECTED_DESCRIPTIONS.iter().enumerate())
            .filter(move |(bit, _)| self.others >> bit & 1 == 1)
            .map(|(_, &name)| name.to_owned());
        self.expected_keywords().map(|keyword| format!("`{keyword}`")).chain(others)
    }
}

impl<'a> Error<'a, Tokens<'a>> for ParseFailure {
    fn merge(self, other: Self) -> Self {
        match self.at.cmp(&other.at) {
            std::cmp::Ordering::Less => other,
            std::cmp::Ordering::Greater => self,
            std::cmp::Ordering::Equal => Self {
                at: self.at,
                keywords: self.keywords | other.keywords,
                others: self.others | other.others,
            },
        }
    }
}

impl<'a, L> LabelError<'a, Tokens<'a>, L> for ParseFailure {
    fn expected_found<E>(_: E, _: Option<MaybeRef<'a, Token<'a>>>, span: SimpleSpan) -> Self {
        Self { at: span.start, keywords: 0, others: 0 }
    }
}

pub fn token<'a>(
    expected: Expected,
    accept: impl Fn(&Token) -> bool + Clone,
) -> impl TokenParser<'a, Token<'a>> {
    any().try_map(move |token: Token<'a>, span: SimpleSpan| {
        let failure = ParseFailure { at: span.start, keywords: 0, others: 1 << expected as u32 };
        if accept(&token) { Ok(token) } else { Err(failure) }
    })
}

pub fn punctuation<'a>(expected: Expected, kind: TokenKind) -> impl TokenParser<'a, Span> {
    token(expected, move |token| token.kind == kind).map(|token| token.span)
}

/// Accepts a token, but does not list it among the expected ones in an error.
pub fn unsuggested_token<'a>(
    accept: impl Fn(&Token) -> bool + Clone,
) -> impl TokenParser<'a, Token<'a>> {
    any().filter(move |token: &Token<'a>| accept(token))
}

pub fn keyword<'a>(choices: &'static [Keyword]) -> impl TokenParser<'a, Spanned<Keyword>> {
    any().try_map(move |token: Token<'a>, span: SimpleSpan| {
        let found = Keyword::among(choices, token.text);
        found.map(|value| Spanned { value, span: token.span }).ok_or_else(|| {
            let keywords = choices.iter().map(|&keyword| 1 << keyword as u32).sum();
            ParseFailure { at: span.start, keywords, others: 0 }
        })
    })
}

pub fn name<'a>() -> impl TokenParser<'a, Span> {
    let is_name =
        |token: &Token| token.kind == TokenKind::Word && !Keyword::All.matches(token.text);
    token(Expected::Name, is_name).map(|token| token.span)
}

pub fn is_number(token: &Token) -> bool {
    token.kind == TokenKind::Word && token.text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn number<'a>() -> impl TokenParser<'a, Span> {
    token(Expected::Number, is_number).map(|token| token.span)
}

/// The parser's value with the span of the tokens that it consumed. It must consume at least one.
pub fn spanned<'a, T>(parser: impl TokenParser<'a, T>) -> impl TokenParser<'a, Spanned<T>> {
    parser.map_with(|value, extra| {
        let taken: Tokens = extra.slice();
        Spanned { value, span: taken[0].span.to(taken[taken.len() - 1].span) }
    })
}

/// One or more items, separated by spaces or commas.
pub fn list<'a, T>(item: impl TokenParser<'a, T>) -> impl TokenParser<'a, Vec<T>> {
    let comma = unsuggested_token(|token| token.kind == TokenKind::Comma);
    item.then_ignore(comma.or_not()).repeated().at_least(1).collect()
}

pub fn range<'a>() -> impl TokenParser<'a, Spanned<Value>> {
    let dots = punctuation(Expected::Dot, TokenKind::Dot)
        .then(token(Expected::Dot, |token| token.kind == TokenKind::Dot && token.joined));
    let from_number = number().then(dots.clone().ignore_then(number().or_not()).or_not());
    spanned(choice((
        from_number.map(|(min, range)| match range {
            Some(max) => Value::Range { min: Some(min), max },
            None => Value::Exactly(min),
        }),
        dots.ignore_then(number()).map(|max| Value::Range { min: None, max: Some(max) }),
    )))
}
