//! One lowered puzzle: its model, what its author claims, and the span of each part.

use slide_model::{BlockId, CanonicalForm, Claim, Grid, Method, Metric, Puzzle, Route};
use slide_syntax::Span;

use crate::code::Code;
use crate::diagnostic::Diagnostic;
use crate::distinct::distinct;

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    /// From the first of its own statements to the last.
    pub span: Span,
    /// Its name, or its first keyword if it has none.
    pub title: Span,
    pub metadata: Metadata,
    /// `None` if an error prevented the puzzle from being lowered.
    pub puzzle: Option<Puzzle>,
    /// The metrics of `moves`. The first is the puzzle's own.
    pub metrics: Vec<Metric>,
    pub expectations: Vec<Expectation>,
    pub solutions: Vec<WrittenSolution>,
    /// The diagnostics that were found without a search.
    pub diagnostics: Vec<Diagnostic>,
    /// Where each cell of the board is written.
    pub cells: Option<Grid<Span>>,
    /// The first line of the target.
    pub target: Option<Span>,
    /// The names that the target mentions, each once.
    pub target_names: Vec<String>,
    pub(crate) allowed: Vec<Code>,
    /// The file has other puzzles, which inherit the same defaults.
    pub(crate) shares_defaults: bool,
    /// An `expect` has a syntax error, so no diagnostic should report that one is missing.
    pub(crate) has_broken_expect: bool,
    /// The statements, and the names in rules, that had an effect. A default that no puzzle lists
    /// here is unused.
    pub(crate) used_spans: Vec<Span>,
    /// Each colour in a default list, with a name that took its rule from there.
    pub(crate) ruled_by_colour: Vec<(Span, String)>,
}

#[derive(Clone, Debug, Default)]
pub struct Metadata {
    pub author: Option<String>,
    pub source: Option<String>,
    pub note: Option<String>,
    pub tags: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Expectation {
    pub claim: Claim,
    pub span: Span,
    /// The part to rewrite if the claim is false.
    pub value: Span,
}

#[derive(Clone, Debug)]
pub struct WrittenSolution {
    pub span: Span,
    pub braces: Span,
    pub metric: Metric,
    /// `None` is `by hand`.
    pub method: Option<Method>,
    /// The steps of the moves before the first invalid one.
    pub route: Route,
    /// Each of those moves, with the number of steps taken when it ends.
    pub moves: Vec<(Span, usize)>,
    /// Every move is legal, and the last reaches the target.
    pub solves: bool,
    /// What follows the keyword and the metric: `by` and the method, or nothing.
    pub(crate) attribution: Span,
}

impl Entry {
    pub fn own_metric(&self) -> Metric {
        self.metrics[0]
    }

    /// The metrics that `moves`, an `expect` or a solution names. There are none without a target.
    pub fn reported_metrics(&self) -> Vec<Metric> {
        let solved = self.solutions.iter().map(|solution| solution.metric);
        let all = self.metrics.iter().copied().chain(self.expected_metrics()).chain(solved);
        distinct(all.filter(|_| self.has_target()))
    }

    /// Reports this metric as if `moves` named it, provided that it applies to the puzzle.
    pub fn also_report(&mut self, metric: Metric) {
        if !self.metrics.contains(&metric)
            && self.puzzle.as_ref().is_some_and(|it| metric.applies_to(it))
        {
            self.metrics.push(metric);
        }
    }

    /// Whether an `expect` gives a number of moves, or says that the puzzle is unsolvable.
    pub fn expects_a_count(&self) -> bool {
        self.has_broken_expect
            || self
                .expectations
                .iter()
                .any(|it| matches!(it.claim, Claim::Moves(..) | Claim::Unsolvable))
    }

    pub fn has_target(&self) -> bool {
        self.puzzle.as_ref().is_some_and(|puzzle| puzzle.target().is_some())
    }

    pub fn allows(&self, warning: Code) -> bool {
        self.allowed.contains(&warning)
    }

    /// `None` if the puzzle is invalid.
    pub fn canonical_form(&self) -> Option<CanonicalForm> {
        Some(CanonicalForm::of(self.puzzle.as_ref()?, self.own_metric()))
    }

    /// Where the block's first cell is written or, if it is hidden, that of the block around it.
    pub fn block_span(&self, block: BlockId) -> Option<Span> {
        let puzzle = self.puzzle.as_ref()?;
        let block = (0..=block).find(|&outer| puzzle.layers_of(outer).any(|it| it == block))?;
        Some(self.cells.as_ref()?[puzzle.start()[block] + puzzle.class_of(block).shape.cells()[0]])
    }

    pub(crate) fn expected_metrics(&self) -> impl Iterator<Item = Metric> {
        self.expectations.iter().filter_map(|expectation| match expectation.claim {
            Claim::Moves(metric, _) => Some(metric),
            _ => None,
        })
    }
}
