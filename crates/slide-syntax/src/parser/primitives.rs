//! The smallest parsers, and the error that they share.

use chumsky::error::Error;
use chumsky::label::LabelError;
use chumsky::prelude::*;
use chumsky::util::MaybeRef;

use crate::{Keyword, Span, Spanned, Token, TokenKind};

pub type Tokens<'a> = &'a [Token<'a>];

pub trait Rule<'a, T>: Parser<'a, Tokens<'a>, T, extra::Err<Stuck>> + Clone {}

impl<'a, T, P: Parser<'a, Tokens<'a>, T, extra::Err<Stuck>> + Clone> Rule<'a, T> for P {}

/// Something other than a keyword that the parser could have gone on with.
#[derive(Clone, Copy, Debug)]
pub enum Wanted {
    Name,
    Number,
    String,
    Directions,
    Dot,
    Comma,
    Colon,
    Open,
    End,
}

const WANTED_NAMES: [&str; 9] = [
    "a name",
    "a number",
    "text in quotes",
    "directions",
    "`..`",
    "`,`",
    "`:`",
    "`{`",
    "the end of the line",
];

/// Where the parser stopped and what it wanted there, as bit sets so that backtracking is cheap.
#[derive(Clone, Copy, Debug)]
pub struct Stuck {
    /// An index into the statement's tokens.
    pub at: usize,
    keywords: u64,
    others: u16,
}

impl Stuck {
    pub fn wanted_keywords(self) -> impl Iterator<Item = Keyword> {
        Keyword::ALL
            .iter()
            .copied()
            .filter(move |&keyword| self.keywords >> keyword as u32 & 1 == 1)
    }

    pub fn requirements(self, wanted: Wanted) -> bool {
        self.others >> wanted as u32 & 1 == 1
    }

    pub fn wanted_in_words(self) -> impl Iterator<Item = String> {
        let others = (WANTED_NAMES.iter().enumerate())
            .filter(move |(bit, _)| self.others >> bit & 1 == 1)
            .map(|(_, &name)| name.to_owned());
        self.wanted_keywords().map(|keyword| format!("`{keyword}`")).chain(others)
    }
}

impl<'a> Error<'a, Tokens<'a>> for Stuck {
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

impl<'a, L> LabelError<'a, Tokens<'a>, L> for Stuck {
    fn expected_found<E>(_: E, _: Option<MaybeRef<'a, Token<'a>>>, span: SimpleSpan) -> Self {
        Self { at: span.start, keywords: 0, others: 0 }
    }
}

pub fn token<'a>(
    wanted: Wanted,
    accept: impl Fn(&Token) -> bool + Clone,
) -> impl Rule<'a, Token<'a>> {
    any().try_map(move |token: Token<'a>, span: SimpleSpan| {
        let stuck = Stuck { at: span.start, keywords: 0, others: 1 << wanted as u32 };
        if accept(&token) { Ok(token) } else { Err(stuck) }
    })
}

pub fn punctuation<'a>(wanted: Wanted, kind: TokenKind) -> impl Rule<'a, Span> {
    token(wanted, move |token| token.kind == kind).map(|token| token.span)
}

/// A token that is welcome but not worth suggesting in an error.
pub fn quiet<'a>(accept: impl Fn(&Token) -> bool + Clone) -> impl Rule<'a, Token<'a>> {
    any().filter(move |token: &Token<'a>| accept(token))
}

pub fn keyword<'a>(choices: &'static [Keyword]) -> impl Rule<'a, Spanned<Keyword>> {
    any().try_map(move |token: Token<'a>, span: SimpleSpan| {
        let found = Keyword::among(choices, token.text);
        found.map(|value| Spanned { value, span: token.span }).ok_or_else(|| {
            let keywords = choices.iter().map(|&keyword| 1 << keyword as u32).sum();
            Stuck { at: span.start, keywords, others: 0 }
        })
    })
}

pub fn name<'a>() -> impl Rule<'a, Span> {
    let is_name =
        |token: &Token| token.kind == TokenKind::Word && !Keyword::All.matches(token.text);
    token(Wanted::Name, is_name).map(|token| token.span)
}

pub fn is_number(token: &Token) -> bool {
    token.kind == TokenKind::Word && token.text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn number<'a>() -> impl Rule<'a, Span> {
    token(Wanted::Number, is_number).map(|token| token.span)
}

/// The rule's value with the span of the tokens that it took, of which there must be one.
pub fn spanned<'a, T>(rule: impl Rule<'a, T>) -> impl Rule<'a, Spanned<T>> {
    rule.map_with(|value, extra| {
        let taken: Tokens = extra.slice();
        Spanned { value, span: taken[0].span.to(taken[taken.len() - 1].span) }
    })
}

/// One or more, parted by spaces or commas.
pub fn list<'a, T>(item: impl Rule<'a, T>) -> impl Rule<'a, Vec<T>> {
    let comma = quiet(|token| token.kind == TokenKind::Comma);
    item.then_ignore(comma.or_not()).repeated().at_least(1).collect()
}
