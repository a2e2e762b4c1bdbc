//! Lowers the `expect` statements to claims.

use num_bigint::BigUint;
use slide_model::{Claim, Interval, Metric, Puzzle, Statistic};
use slide_solver::graph::has_graph;
use slide_syntax::tree::{ExpectItem, StatementKind, Value};
use slide_syntax::{Keyword, Span, Spanned};

use super::context::Lowering;
use super::errors::{empty_range, needs_target};
use crate::code::Code;
use crate::describe::why_irreversible;
use crate::diagnostic::Diagnostic;
use crate::entry::Expectation;

/// The largest board has 16,384! configurations, which is 61,937 digits.
const MAX_DIGITS: usize = 100_000;

impl Lowering<'_> {
    pub(super) fn lower_expectations(
        &mut self,
        puzzle: &Puzzle,
        own_metric: Metric,
    ) -> Vec<Expectation> {
        let items = self.scope.all().flat_map(|statement| match &statement.kind {
            StatementKind::Expect(items) => &items[..],
            _ => &[],
        });
        let mut expectations: Vec<Expectation> =
            items.filter_map(|item| self.expectation(item, puzzle, own_metric)).collect();
        if puzzle.target().is_none() {
            let about_target = |expectation: &mut Expectation| expectation.claim.is_about_target();
            let needing_target: Vec<Expectation> =
                expectations.extract_if(.., about_target).collect();
            self.diagnostics.extend(
                needing_target.first().map(|first| needs_target("this expectation", first.span)),
            );
        }
        expectations
    }

    fn expectation(
        &mut self,
        item: &ExpectItem,
        puzzle: &Puzzle,
        own_metric: Metric,
    ) -> Option<Expectation> {
        let subject = item.subject.map(|subject| subject.value);
        let Some(value) = item.value else {
            let claim = if subject == Some(Keyword::Solvable) {
                Claim::Solvable
            } else {
                Claim::Unsolvable
            };
            return Some(Expectation { claim, span: item.span, value: item.span });
        };
        let interval = self.interval(value)?;
        let claim = match subject {
            None => Claim::Moves(own_metric, interval),
            Some(Keyword::States) => Claim::Graph(Statistic::States, interval),
            Some(Keyword::Configurations) => Claim::Graph(Statistic::Configurations, interval),
            Some(Keyword::Components) => Claim::Graph(Statistic::Components, interval),
            Some(Keyword::Diameter) => Claim::Graph(Statistic::Diameter(own_metric), interval),
            Some(Keyword::Solutions) if !has_graph(puzzle, own_metric) => {
                let message = "`solutions` cannot be counted in pushes";
                let error = Diagnostic::new(
                    Code::BadMetric,
                    message,
                    item.span,
                    "a step that pushes nothing is free",
                );
                return self.fail(
                    error.help("put another metric first in `moves`, as in `moves unit pushes`"),
                );
            }
            Some(Keyword::Solutions) => Claim::Graph(Statistic::Solutions(own_metric), interval),
            Some(_) => Claim::Moves(self.metric(item.subject?, puzzle)?, interval),
        };
        if let Claim::Graph(statistic, _) = claim
            && !statistic.depends_on_start()
            && let Some(why) = why_irreversible(puzzle)
        {
            let message = format!("`{}` needs moves that can be undone", statistic.name());
            let error = Diagnostic::new(Code::IrreversibleMoves, message, item.span, why);
            return self.fail(error.help("remove it; `states` counts what the start can reach"));
        }
        Some(Expectation { claim, span: item.span, value: value.span })
    }

    fn interval(&mut self, value: Spanned<Value>) -> Option<Interval> {
        let mut numbers = self.text[value.span].split(|digit: char| !digit.is_ascii_digit());
        if numbers.any(|digits| digits.len() > MAX_DIGITS) {
            let message = format!("a number has at most {MAX_DIGITS} digits");
            let error =
                Diagnostic::new(Code::TooLarge, message, value.span, "no count is this large");
            return self.fail(error.help("write a range with no end, such as `1000..`"));
        }
        let number = |span: Span| self.text[span].parse::<BigUint>().ok();
        let interval = match value.value {
            Value::Exactly(span) => Interval::exactly(number(span)?),
            Value::Range { min, max } => Interval {
                least: min.and_then(number).unwrap_or_default(),
                most: max.and_then(number),
            },
        };
        match &interval.most {
            Some(most) if interval.is_empty() => {
                self.fail(empty_range(value.span, most, &interval.least))
            }
            _ => Some(interval),
        }
    }
}
