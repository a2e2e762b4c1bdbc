//! Lowers the `moves` statement, and the metrics that other statements name.

use slide_model::{Metric, Puzzle};
use slide_syntax::tree::{Statement, StatementKind};
use slide_syntax::{Keyword, Spanned};

use super::context::Lowering;
use super::errors::not_a_tile_puzzle;
use crate::distinct::distinct;

pub const DEFAULT_METRICS: [Metric; 3] = [Metric::Unit, Metric::Straight, Metric::Finger];

impl Lowering<'_> {
    pub(super) fn lower_metrics(&mut self, puzzle: &Puzzle) -> Option<Vec<Metric>> {
        let statement = self.inherited_once(
            Keyword::Moves,
            "list the metrics on one line, the puzzle's own first",
        )?;
        let Some(Statement { kind: StatementKind::Moves(words), .. }) = statement else {
            return Some(DEFAULT_METRICS.to_vec());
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
        let error = not_a_tile_puzzle(puzzle, "`multi` counts moves", word.span);
        self.fail(error.help("count in `unit`, `straight` or `finger`"))
    }
}
