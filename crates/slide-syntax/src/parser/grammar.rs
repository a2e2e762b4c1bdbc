//! The grammar of each statement. `grammar/slide.ebnf` says the same on one page.

use chumsky::prelude::*;

use super::primitives::{
    Expected, TokenParser, Tokens, keyword, list, name, number, punctuation, spanned, token,
    unsuggested_token,
};
use super::{diagnose, moves, rows};
use crate::error::SyntaxError;
use crate::keyword::Keyword;
use crate::lexer::{Token, TokenKind};
use crate::span::{Span, Spanned};
use crate::tree::{
    Condition, Exit, ExpectItem, FenceItem, Names, Place, Region, Solution, StatementKind,
    TargetForm, Value,
};

/// Parses the statement that starts with this keyword, or says why it cannot.
pub fn statement(
    first: Keyword,
    tokens: Tokens,
    errors: &mut Vec<SyntaxError>,
) -> Option<StatementKind> {
    let mut input = Input { first, tokens, errors };
    Some(match first {
        Keyword::Puzzle | Keyword::Author | Keyword::Source | Keyword::Note => {
            StatementKind::Text(input.parse(string())?)
        }
        Keyword::Tag | Keyword::Allow => StatementKind::Words(input.parse(list(hyphenated()))?),
        Keyword::Board => StatementKind::Board(rows::grid(input.parse(body())?, input.errors)?),
        Keyword::Target | Keyword::Or => {
            let parsed = match first {
                Keyword::Or => input.parse(keyword(&[Keyword::Target]).ignore_then(target()))?,
                _ => input.parse(target())?,
            };
            StatementKind::Target(match parsed {
                ParsedTarget::Grid { anywhere, body } => {
                    TargetForm::Grid { anywhere, grid: rows::grid(body, input.errors)? }
                }
                ParsedTarget::Other(form) => form,
            })
        }
        Keyword::Fence => StatementKind::Fence(input.parse(fence_items())?),
        Keyword::Confine => {
            let (names, body) = input.parse(names(name()).then(body()))?;
            StatementKind::Confine(Box::new(Region {
                names,
                grid: rows::grid(body, input.errors)?,
            }))
        }
        Keyword::Exit => StatementKind::Exit(Box::new(input.parse(exit())?)),
        Keyword::Moves => StatementKind::Moves(input.parse(list(keyword(Keyword::METRICS)))?),
        Keyword::Expect => {
            if let Some(error) = diagnose::grouped_digits(tokens) {
                input.errors.push(error);
                return None;
            }
            StatementKind::Expect(input.parse(expect_items())?)
        }
        Keyword::Solution => {
            let method = keyword(&[Keyword::By]).ignore_then(keyword(Keyword::METHODS));
            let header = keyword(Keyword::METRICS).or_not().then(method.or_not());
            let ((metric, method), body) = input.parse(header.then(body()))?;
            let moves = moves::moves(body.value, input.errors);
            StatementKind::Solution(Box::new(Solution { metric, method, braces: body.span, moves }))
        }
        _ => StatementKind::Rule(input.parse(names(name()))?),
    })
}

struct Input<'a, 'e> {
    first: Keyword,
    tokens: Tokens<'a>,
    errors: &'e mut Vec<SyntaxError>,
}

impl<'a> Input<'a, '_> {
    /// Applies the parser to everything after the first word.
    fn parse<T>(&mut self, parser: impl TokenParser<'a, T>) -> Option<T> {
        let whole =
            any().ignore_then(parser).then_ignore(punctuation(Expected::End, TokenKind::End));
        let (value, failure) = whole.parse(self.tokens).into_output_errors();
        let explain = |failure| diagnose::unexpected(self.first, self.tokens, failure);
        self.errors.extend(failure.into_iter().map(explain));
        value
    }
}

fn string<'a>() -> impl TokenParser<'a, Spanned<String>> {
    token(Expected::String, |token| token.kind == TokenKind::String).map(|token| {
        let mut characters = token.text[1..token.text.len() - 1].chars();
        let unescaped = std::iter::from_fn(|| match characters.next()? {
            '\\' => characters.next(),
            plain => Some(plain),
        });
        Spanned { value: unescaped.collect(), span: token.span }
    })
}

/// A tag or a diagnostic code, such as `no-target`.
fn hyphenated<'a>() -> impl TokenParser<'a, Span> {
    let joined = |kind| unsuggested_token(move |token| token.kind == kind && token.joined);
    let more = joined(TokenKind::Dash).then(joined(TokenKind::Word)).repeated();
    spanned(punctuation(Expected::Name, TokenKind::Word).then(more)).map(|word| word.span)
}

fn names<'a>(name: impl TokenParser<'a, Span>) -> impl TokenParser<'a, Names> {
    keyword(&[Keyword::All]).map(|all| Names::All(all.span)).or(list(name).map(Names::List))
}

fn fence_items<'a>() -> impl TokenParser<'a, Vec<FenceItem>> {
    let side = keyword(&[Keyword::Right])
        .then_ignore(keyword(&[Keyword::Of]))
        .or(keyword(&[Keyword::Below]));
    let cells = range().then_ignore(punctuation(Expected::Comma, TokenKind::Comma)).then(range());
    spanned(side.then(cells))
        .map(|Spanned { value: (side, (rows, columns)), span }| FenceItem {
            span,
            side: side.value,
            rows,
            columns,
        })
        .separated_by(keyword(&[Keyword::And]))
        .at_least(1)
        .collect()
}

fn exit<'a>() -> impl TokenParser<'a, Exit> {
    // A block may be named `at`, so the names end only at the last one.
    let is_at = |token: &Token| Keyword::At.matches(token.text);
    let others = unsuggested_token(move |token| !is_at(token)).repeated();
    let last_at = unsuggested_token(is_at).then(others).then(end());
    names(last_at.not().ignore_then(name()))
        .then_ignore(keyword(&[Keyword::At]))
        .then(keyword(Keyword::EDGES))
        .then(range().or_not())
        .map(|((names, edge), range)| Exit { names, edge: edge.value, range })
}

/// The tokens between braces, with the span of the braces.
fn body<'a>() -> impl TokenParser<'a, Spanned<Tokens<'a>>> {
    let inside = unsuggested_token(|token| token.kind != TokenKind::Close).repeated().to_slice();
    spanned(punctuation(Expected::Open, TokenKind::Open).ignore_then(inside).then_ignore(any()))
}

enum ParsedTarget<'a> {
    Grid { anywhere: bool, body: Spanned<Tokens<'a>> },
    Other(TargetForm),
}

fn target<'a>() -> impl TokenParser<'a, ParsedTarget<'a>> {
    let cell = number()
        .then_ignore(punctuation(Expected::Comma, TokenKind::Comma))
        .then(number())
        .map(|(row, column)| Place::Cell { row, column });
    let place = cell.or(keyword(Keyword::EDGES).map(|edge| Place::Edge(edge.value)));
    let out =
        |place| keyword(&[Keyword::Out]).map(move |out| Spanned { value: place, span: out.span });
    let conditions = name()
        .then(keyword(&[Keyword::At]).ignore_then(spanned(place)).or(out(Place::Out)))
        .or(keyword(&[Keyword::All]).map(|all| all.span).then(out(Place::AllOut)))
        .map(|(name, place)| Condition { name, place });
    let more = keyword(&[Keyword::And]).ignore_then(conditions.clone()).repeated();
    // `ordered` may also name a block, so it is the keyword only where it stands alone.
    let alone = punctuation(Expected::End, TokenKind::End).rewind();
    choice((
        (keyword(&[Keyword::Anywhere]).or_not().then(body()))
            .map(|(anywhere, body)| ParsedTarget::Grid { anywhere: anywhere.is_some(), body }),
        (keyword(&[Keyword::Ordered]).then_ignore(alone))
            .map(|ordered| ParsedTarget::Other(TargetForm::Ordered(ordered.span))),
        conditions.then(more.collect::<Vec<Condition>>()).map(|(first, mut all)| {
            all.insert(0, first);
            ParsedTarget::Other(TargetForm::Conditions(all))
        }),
    ))
}

fn range<'a>() -> impl TokenParser<'a, Spanned<Value>> {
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

fn expect_items<'a>() -> impl TokenParser<'a, Vec<ExpectItem>> {
    let subject = keyword(Keyword::METRICS).or(keyword(Keyword::FIGURES));
    let item = choice((
        keyword(Keyword::VERDICTS).map(|verdict| (Some(verdict), None)),
        subject.or_not().then(range().map(Some)),
    ));
    spanned(item)
        .map(|Spanned { value: (subject, value), span }| ExpectItem { span, subject, value })
        .separated_by(punctuation(Expected::Comma, TokenKind::Comma))
        .allow_trailing()
        .at_least(1)
        .collect()
}
