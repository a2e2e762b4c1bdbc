//! The grammar of each statement. `grammar/slide.ebnf` says the same on one page.

use chumsky::prelude::*;

use super::primitives::{
    Rule, Tokens, Wanted, keyword, list, name, number, punctuation, quiet, spanned, token,
};
use super::{mistakes, moves, rows};
use crate::tree::{
    Condition, ExpectItem, Names, Place, Solution, StatementKind, TargetForm, Value,
};
use crate::{Keyword, Span, Spanned, SyntaxError, TokenKind};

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
            let drawn = match first {
                Keyword::Or => input.parse(keyword(&[Keyword::Target]).ignore_then(target()))?,
                _ => input.parse(target())?,
            };
            StatementKind::Target(match drawn {
                RawTarget::Grid { anywhere, body } => {
                    TargetForm::Grid { anywhere, grid: rows::grid(body, input.errors)? }
                }
                RawTarget::Other(form) => form,
            })
        }
        Keyword::Moves => StatementKind::Moves(input.parse(list(keyword(Keyword::METRICS)))?),
        Keyword::Expect => {
            if let Some(error) = mistakes::grouped_digits(tokens) {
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
    /// Applies the rule to everything after the first word.
    fn parse<T>(&mut self, rule: impl Rule<'a, T>) -> Option<T> {
        let whole = any().ignore_then(rule).then_ignore(punctuation(Wanted::End, TokenKind::End));
        let (value, stuck) = whole.parse(self.tokens).into_output_errors();
        let explain = |stuck| mistakes::unexpected(self.first, self.tokens, stuck);
        self.errors.extend(stuck.into_iter().map(explain));
        value
    }
}

fn string<'a>() -> impl Rule<'a, Spanned<String>> {
    token(Wanted::String, |token| token.kind == TokenKind::String).map(|token| {
        let mut characters = token.text[1..token.text.len() - 1].chars();
        let unescaped = std::iter::from_fn(|| match characters.next()? {
            '\\' => characters.next(),
            plain => Some(plain),
        });
        Spanned { value: unescaped.collect(), span: token.span }
    })
}

/// A tag or a diagnostic code, such as `no-target`.
fn hyphenated<'a>() -> impl Rule<'a, Span> {
    let joined = |kind| quiet(move |token| token.kind == kind && token.joined);
    let more = joined(TokenKind::Dash).then(joined(TokenKind::Word)).repeated();
    spanned(punctuation(Wanted::Name, TokenKind::Word).then(more)).map(|word| word.span)
}

fn names<'a>() -> impl Rule<'a, Names> {
    keyword(&[Keyword::All]).map(|all| Names::All(all.span)).or(list(name()).map(Names::List))
}

/// The tokens between braces, with the span of the braces.
fn body<'a>() -> impl Rule<'a, Spanned<Tokens<'a>>> {
    let inside = quiet(|token| token.kind != TokenKind::Close).repeated().to_slice();
    spanned(punctuation(Wanted::Open, TokenKind::Open).ignore_then(inside).then_ignore(any()))
}

enum RawTarget<'a> {
    Grid { anywhere: bool, body: Spanned<Tokens<'a>> },
    Other(TargetForm),
}

fn target<'a>() -> impl Rule<'a, RawTarget<'a>> {
    let cell = number()
        .then_ignore(punctuation(Wanted::Comma, TokenKind::Comma))
        .then(number())
        .map(|(row, column)| Place::Cell { row, column });
    let place = cell.or(keyword(Keyword::EDGES).map(|edge| Place::Edge(edge.value)));
    let conditions = name()
        .then_ignore(keyword(&[Keyword::At]))
        .then(spanned(place))
        .map(|(name, place)| Condition { name, place });
    let more = keyword(&[Keyword::And]).ignore_then(conditions.clone()).repeated();
    // `ordered` may also name a block, so it is the keyword only where it stands alone.
    let alone = punctuation(Wanted::End, TokenKind::End).rewind();
    choice((
        (keyword(&[Keyword::Anywhere]).or_not().then(body()))
            .map(|(anywhere, body)| RawTarget::Grid { anywhere: anywhere.is_some(), body }),
        (keyword(&[Keyword::Ordered]).then_ignore(alone))
            .map(|ordered| RawTarget::Other(TargetForm::Ordered(ordered.span))),
        conditions.then(more.collect::<Vec<Condition>>()).map(|(first, mut all)| {
            all.insert(0, first);
            RawTarget::Other(TargetForm::Conditions(all))
        }),
    ))
}

fn expect_items<'a>() -> impl Rule<'a, Vec<ExpectItem>> {
    let dots = punctuation(Wanted::Dot, TokenKind::Dot)
        .then(token(Wanted::Dot, |token| token.kind == TokenKind::Dot && token.joined));
    let from_number = number().then(dots.clone().ignore_then(number().or_not()).or_not());
    let value = spanned(choice((
        from_number.map(|(least, range)| match range {
            Some(most) => Value::Range { least: Some(least), most },
            None => Value::Exactly(least),
        }),
        dots.ignore_then(number()).map(|most| Value::Range { least: None, most: Some(most) }),
    )));
    let subject = keyword(Keyword::METRICS).or(keyword(Keyword::FIGURES));
    let item = choice((
        keyword(Keyword::VERDICTS).map(|verdict| (Some(verdict), None)),
        subject.or_not().then(value.map(Some)),
    ));
    spanned(item)
        .map(|Spanned { value: (subject, value), span }| ExpectItem { span, subject, value })
        .separated_by(punctuation(Wanted::Comma, TokenKind::Comma))
        .allow_trailing()
        .at_least(1)
        .collect()
}
