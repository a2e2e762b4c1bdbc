//! One puzzle of a file: what it means, what its author claims, and where each part stands.

use slide_model::{BlockId, Claim, Figure, Grid, Method, Metric, Puzzle, Route};
use slide_solver::{Findings, Question};
use slide_syntax::Span;

use crate::{Code, Diagnostic, Likeness};

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    /// From the first of its own statements to the last.
    pub span: Span,
    /// Its name, or its first keyword if it has none.
    pub title: Span,
    pub about: About,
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
pub struct About {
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

    /// What `check` must find out, the most needed first, since they share one clock.
    pub fn questions(&self, count_states: bool) -> Vec<Question> {
        let casual = |metric: Metric| match &self.puzzle {
            Some(puzzle) if self.expected_metrics().all(|expected| expected != metric) => {
                Question::casual(puzzle, metric)
            }
            _ => Question::Moves(metric),
        };
        let own = self.has_target().then(|| self.own_metric());
        let needed = distinct(self.expected_metrics().chain(own)).into_iter().map(casual);
        let figures = self.expectations.iter().filter_map(|expectation| match expectation.claim {
            Claim::Graph(figure, _) => Some(Question::Figure(figure)),
            _ => None,
        });
        let states =
            (count_states && self.puzzle.is_some()).then_some(Question::Figure(Figure::States));
        let reported = self.reported_metrics().into_iter().map(casual);
        distinct(needed.chain(figures).chain(states).chain(reported))
    }

    /// Those of the questions that are about the optimal counts.
    pub fn count_questions(&self) -> Vec<Question> {
        let mut questions = self.questions(false);
        questions.retain(|question| !matches!(question, Question::Figure(_)));
        questions
    }

    /// As if `moves` named this metric too, where it suits the puzzle.
    pub fn also_report(&mut self, metric: Metric) {
        if !self.metrics.contains(&metric)
            && self.puzzle.as_ref().is_some_and(|it| metric.suits(it))
        {
            self.metrics.push(metric);
        }
    }

    pub fn likeness(&self) -> Option<Likeness> {
        Some(Likeness::of(self.puzzle.as_ref()?, self.own_metric()))
    }

    /// Whether an `expect` says how many moves it takes, or that none will do.
    pub fn expects_a_count(&self) -> bool {
        self.has_broken_expect
            || self
                .expectations
                .iter()
                .any(|it| matches!(it.claim, Claim::Moves(..) | Claim::Unsolvable))
    }

    /// The diagnostics that need no search, less those that the puzzle allows.
    pub fn standing_diagnostics(&self) -> Vec<Diagnostic> {
        let mut diagnostics = crate::verify(self, &[], &Findings::default()).diagnostics;
        let codes = distinct(self.diagnostics.iter().map(|diagnostic| diagnostic.code));
        diagnostics.retain(|diagnostic| codes.contains(&diagnostic.code));
        diagnostics
    }

    pub fn has_target(&self) -> bool {
        self.puzzle.as_ref().is_some_and(|puzzle| puzzle.target().is_some())
    }

    /// The puzzle if it has a target, or else why the metric or the method does not suit it.
    pub fn to_solve(&self, metric: Metric, method: Method) -> (Option<&Puzzle>, Option<String>) {
        let puzzle = self.puzzle.as_ref().filter(|_| self.has_target());
        let refusal = puzzle.and_then(|it| crate::describe::refusal(it, metric, method));
        (puzzle.filter(|_| refusal.is_none()), refusal)
    }

    /// Why there is no puzzle. The cause may be among the file's own diagnostics.
    pub fn first_error<'a>(&'a self, of_file: &'a [Diagnostic]) -> &'a str {
        let mut all = self.diagnostics.iter().chain(of_file);
        all.find(|it| it.is_error()).map_or("", |error| &error.message)
    }

    /// Where the block's first cell is written.
    pub fn block_span(&self, block: BlockId) -> Option<Span> {
        let puzzle = self.puzzle.as_ref()?;
        Some(self.cells.as_ref()?[puzzle.start()[block] + puzzle.class_of(block).shape.cells()[0]])
    }

    fn expected_metrics(&self) -> impl Iterator<Item = Metric> {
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
