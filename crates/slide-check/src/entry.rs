//! One puzzle of a file: what it means, what its author claims, and where each part stands.

use slide_model::{BlockId, Claim, Grid, Method, Metric, Puzzle, Route};
use slide_syntax::Span;

use crate::{Code, Diagnostic};

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    /// From the first of its own statements to the last.
    pub span: Span,
    /// Its name, or its first keyword if it has none.
    pub title: Span,
    pub about: Metadata,
    /// `None` if an error leaves its meaning in doubt.
    pub puzzle: Option<Puzzle>,
    /// The metrics of `moves`. The first is the puzzle's own.
    pub metrics: Vec<Metric>,
    pub expectations: Vec<Expectation>,
    pub solutions: Vec<WrittenSolution>,
    /// Found without a search.
    pub diagnostics: Vec<Diagnostic>,
    /// Where each cell of the board is written.
    pub cells: Option<Grid<Span>>,
    /// The first line of the target.
    pub target: Option<Span>,
    pub(crate) allowed: Vec<Code>,
    /// An `expect` could not be read, so nothing should be faulted for lacking one.
    pub(crate) has_broken_expect: bool,
    /// The defaults, and names in them, that had an effect.
    pub(crate) used: Vec<Span>,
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
    /// The steps of the moves before the first faulty one.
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

    /// Those that `moves`, an `expect` or a solution names, if there is a target to count moves to.
    pub fn reported_metrics(&self) -> Vec<Metric> {
        let solved = self.solutions.iter().map(|solution| solution.metric);
        let all = self.metrics.iter().copied().chain(self.expected_metrics()).chain(solved);
        distinct(all.filter(|_| self.has_target()))
    }

    /// As if `moves` named this metric too, where it suits the puzzle.
    pub fn also_report(&mut self, metric: Metric) {
        if !self.metrics.contains(&metric)
            && self.puzzle.as_ref().is_some_and(|it| metric.applies_to(it))
        {
            self.metrics.push(metric);
        }
    }

    /// Whether an `expect` says how many moves it takes, or that none will do.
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

    /// Where the block's first cell is written.
    pub fn block_span(&self, block: BlockId) -> Option<Span> {
        let puzzle = self.puzzle.as_ref()?;
        Some(self.cells.as_ref()?[puzzle.start()[block] + puzzle.class_of(block).shape.cells()[0]])
    }

    pub(crate) fn expected_metrics(&self) -> impl Iterator<Item = Metric> {
        self.expectations.iter().filter_map(|expectation| match expectation.claim {
            Claim::Moves(metric, _) => Some(metric),
            _ => None,
        })
    }
}

/// The items in order, without repeats. For short lists.
pub(crate) fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
