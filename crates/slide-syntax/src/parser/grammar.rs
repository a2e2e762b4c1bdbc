//! The grammar of each statement. `grammar/slide.ebnf` says the same on one page.

use chumsky::prelude::*;

use super::primitives::{
    Expected, TokenParser, Tokens, keyword, list, name, number, punctuation, range, spanned, token,
    unsuggested_token,
};
use super::rule_grammar::{colouring, exit, fence_items, holes, layer, lock, names, push, stops};
use super::{diagnose, moves, rows};
use crate::error::SyntaxError;
use crate::keyword::Keyword;
use crate::lexer::TokenKind;
use crate::span::{Span, Spanned};
use crate::tree::{Condition, ExpectItem, Place, Region, Solution, StatementKind, TargetForm};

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
            let (names, body) = input.parse(names().then(body()))?;
            StatementKind::Confine(Box::new(Region {
                names,
                grid: rows::grid(body, input.errors)?,
            }))
        }
        Keyword::Exit => StatementKind::Exit(Box::new(input.parse(exit())?)),
        Keyword::Colour => StatementKind::Colour(Box::new(input.parse(colouring())?)),
        Keyword::Lock => StatementKind::Lock(Box::new(input.parse(lock())?)),
        Keyword::Hide => {
            input.parse(layer()).map(|(inner, outer)| StatementKind::Hide { inner, outer })?
        }
        Keyword::Hole => StatementKind::Ground(Box::new(input.parse(holes())?)),
        Keyword::Stop => StatementKind::Ground(Box::new(input.parse(stops())?)),
        Keyword::Push => StatementKind::Push(Box::new(input.parse(push())?)),
        Keyword::Tilt => StatementKind::BoardRule(input.parse(empty().to(None))?),
        Keyword::Wrap => {
            let lines = keyword(&[Keyword::Rows, Keyword::Columns]).map(|word| word.value);
            StatementKind::BoardRule(input.parse(lines.or_not())?)
        }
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
        _ => StatementKind::Rule(input.parse(names())?),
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
