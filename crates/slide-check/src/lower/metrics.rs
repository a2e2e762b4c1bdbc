//! Lowers the `moves` statement, and the metrics that other statements name.

use slide_model::{Metric, Puzzle};
use slide_syntax::tree::{Statement, StatementKind};
use slide_syntax::{Keyword, Spanned, listed};

use super::context::Lowering;
use super::errors::not_a_tile_puzzle;
use crate::code::Code;
use crate::describe::why_not_counted;
use crate::diagnostic::Diagnostic;
use crate::distinct::distinct;

pub const DEFAULT_METRICS: [Metric; 3] = [Metric::Unit, Metric::Straight, Metric::Finger];

impl Lowering<'_> {
    pub(super) fn lower_metrics(&mut self, puzzle: &Puzzle) -> Option<Vec<Metric>> {
        let statement = self.inherited_once(
            Keyword::Moves,
            "list the metrics on one line, the puzzle's own first",
        )?;
        let Some(Statement { kind: StatementKind::Moves(words), .. }) = statement else {
            return Some(if puzzle.has_group_rules() {
                vec![Metric::Unit]
            } else {
                DEFAULT_METRICS.to_vec()
            });
        };
        words
            .iter()
            .map(|&word| self.metric(word, puzzle))
            .collect::<Option<Vec<Metric>>>()
            .map(distinct)
    }

    pub(super) fn metric(&mut self, word: Spanned<Keyword>, puzzle: &Puzzle) -> Option<Metric> {
        let metric = Metric::from_name(word.value.text())?;
        if metric.applies_to(puzzle) {
            return Some(metric);
        }
        let error = match metric {
            Metric::Multi => not_a_tile_puzzle(puzzle, "`multi` counts moves", word.span),
            _ => Diagnostic::new(
                Code::BadMetric,
                why_not_counted(puzzle, metric),
                word.span,
                "this does not apply",
            ),
        };
        let others =
            Metric::ALL.into_iter().filter(|&it| it != Metric::Multi && it.applies_to(puzzle));
        self.fail(
            error.help(format!("count in {}", listed(others.map(|it| format!("`{it}`")), "or"))),
        )
    }
}
