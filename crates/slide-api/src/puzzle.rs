//! One puzzle of a document.

use std::fmt;
use std::sync::Arc;

use slide_check::{Entry, describe, static_diagnostics};
use slide_model as model;

use crate::diagnostic::Diagnostic;
use crate::enums::Metric;
use crate::error::Error;
use crate::source::Source;

/// A board with its blocks, rules and target, and what its author expects of it. Clones are cheap.
#[derive(Clone)]
pub struct Puzzle {
    pub(crate) source: Arc<Source>,
    pub(crate) entry: Arc<Entry>,
    pub(crate) index: usize,
}

impl Puzzle {
    /// For `target all out`, how many blocks must leave. The optimum less this is the puzzle's extra moves.
    pub fn blocks_to_clear(&self) -> Option<u32> {
        self.entry.puzzle.as_ref()?.blocks_to_clear()
    }

    pub(crate) fn new(source: &Arc<Source>, index: usize) -> Self {
        Self { source: Arc::clone(source), entry: Arc::new(source.document.entry(index)), index }
    }

    /// Its name, or one taken from its document if it has none.
    pub fn name(&self) -> &str {
        &self.entry.name
    }

    /// The path of its document.
    pub fn path(&self) -> &str {
        &self.source.path
    }

    /// `.slide` text that holds only this puzzle, after the defaults of its document.
    pub fn text(&self) -> String {
        self.source.document.text_of(self.index)
    }

    /// The words of its `tag` statements.
    pub fn tags(&self) -> &[String] {
        &self.entry.metadata.tags
    }

    /// Its own metric, which is the first that `moves` names.
    pub fn metric(&self) -> Metric {
        self.entry.own_metric().into()
    }

    /// False if a mistake in the text leaves its meaning in doubt.
    pub fn is_valid(&self) -> bool {
        self.entry.puzzle.is_some()
    }

    /// Whether it is valid and has a target.
    pub fn has_target(&self) -> bool {
        self.entry.has_target()
    }

    /// The diagnostics that need no search. [`Solver::check`](crate::Solver::check) finds the rest.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.source.locate(Some(&self.entry), static_diagnostics(&self.entry))
    }

    /// Its size and its classes of blocks, in words.
    ///
    /// # Errors
    ///
    /// If the puzzle is invalid.
    pub fn description(&self) -> Result<String, Error> {
        self.model().map(describe::board)
    }

    /// The board, the rules, the target and the notation in plain words. That is enough for a person or a language
    /// model to answer in a form that [`Solver::grade`](crate::Solver::grade) reads.
    ///
    /// # Errors
    ///
    /// If the puzzle is invalid.
    pub fn describe(&self) -> Result<String, Error> {
        self.describe_in(self.metric())
    }

    /// The same, with moves counted in another metric than the puzzle's own.
    ///
    /// # Errors
    ///
    /// If the puzzle is invalid, or the metric does not apply to it.
    pub fn describe_in(&self, metric: Metric) -> Result<String, Error> {
        let model = self.model()?;
        self.to_solve(metric.into(), model::Method::Optimal)?;
        let board = slide_write::board_cells(&model::Game::new(model));
        Ok(slide_render::description::description(model, metric.into(), &board))
    }

    #[doc(hidden)]
    pub fn model(&self) -> Result<&model::Puzzle, Error> {
        self.entry.puzzle.as_ref().ok_or_else(|| {
            let mut errors = self.diagnostics();
            errors.retain(Diagnostic::is_error);
            // A puzzle that has no error of its own is invalid because a default is.
            if errors.is_empty() {
                errors = self.source.locate(None, self.source.document.default_syntax_errors());
            }
            Error::Invalid(errors)
        })
    }

    /// The puzzle to search, or `None` if it has no target.
    pub(crate) fn to_solve(
        &self,
        metric: model::Metric,
        method: model::Method,
    ) -> Result<Option<&model::Puzzle>, Error> {
        let puzzle = Some(self.model()?).filter(|puzzle| puzzle.target().is_some());
        match puzzle.and_then(|puzzle| describe::why_unsupported(puzzle, metric, method)) {
            Some(why) => Err(Error::Unsupported(why)),
            None => Ok(puzzle),
        }
    }

    pub(crate) fn metric_or_own(&self, metric: Option<Metric>) -> model::Metric {
        metric.map_or(self.entry.own_metric(), Metric::into)
    }

    /// As if it claimed nothing, and `moves` named only this metric where it applies, or else its own.
    pub(crate) fn counted_only_in(&self, metric: Option<Metric>) -> Self {
        let applies = |it: &model::Metric| self.model().is_ok_and(|puzzle| it.applies_to(puzzle));
        let metric = Some(self.metric_or_own(metric)).filter(applies);
        let mut puzzle = self.clone();
        let entry = Arc::make_mut(&mut puzzle.entry);
        entry.metrics = vec![metric.unwrap_or(entry.own_metric())];
        entry.expectations.clear();
        entry.solutions.iter_mut().for_each(|it| (it.metric, it.method) = (entry.metrics[0], None));
        puzzle
    }

    /// As if `moves` named this metric too, where it applies.
    pub(crate) fn also_reporting(&self, metric: model::Metric) -> Self {
        let mut puzzle = self.clone();
        if !self.entry.metrics.contains(&metric) {
            Arc::make_mut(&mut puzzle.entry).also_report(metric);
        }
        puzzle
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Puzzle");
        fields.field("path", &self.path()).field("name", &self.name()).finish_non_exhaustive()
    }
}
