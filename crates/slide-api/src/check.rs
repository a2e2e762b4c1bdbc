//! Checking a puzzle: its verdict, its optimal counts, and what its author expects.

use slide_check::{Code, questions, verify};
use slide_solver::{Findings, Question};

use crate::diagnostic::Diagnostic;
use crate::enums::Metric;
use crate::puzzle::Puzzle;
use crate::report::Report;
use crate::solver::Solver;
use crate::solver::asked::Asked;

/// What [`Solver::check`] finds out besides what the puzzle asks for.
#[derive(Clone, Debug, Default)]
pub struct CheckOptions {
    metric: Option<Metric>,
    states: bool,
    counts_only: bool,
    problems_only: bool,
}

impl CheckOptions {
    /// Counts moves in this metric too, if it applies to the puzzle.
    #[must_use]
    pub fn metric(self, metric: impl Into<Option<Metric>>) -> Self {
        Self { metric: metric.into(), ..self }
    }

    /// Whether to count the states that the start can reach.
    #[must_use]
    pub fn states(self, states: bool) -> Self {
        Self { states, ..self }
    }

    /// Whether to search only for the optimal counts, as for a table of puzzles. The report then lacks
    /// the figures of the state graph, and the warnings that matter only to the puzzle's author.
    #[must_use]
    pub fn counts_only(self, counts_only: bool) -> Self {
        Self { counts_only, ..self }
    }

    /// Whether to search only for what could give a diagnostic. The report then lacks any count that
    /// nothing claims, and a puzzle with a written solution may need no search at all.
    #[must_use]
    pub fn problems_only(self, problems_only: bool) -> Self {
        Self { problems_only, ..self }
    }
}

impl Solver {
    /// Proves whether the puzzle can be solved and in how few moves, and tests each `expect` and
    /// `solution`. An invalid puzzle gets the verdict [`Invalid`](crate::Verdict::Invalid).
    ///
    /// ```
    /// use slide_api::{CheckOptions, Metric, Solver, Verdict, parse};
    ///
    /// let text = "target ordered\npuzzle \"A\"\nboard { 4 1 2 / 5 . 3 }\n\
    ///             puzzle \"B\"\nboard { 2 1 3 / 4 5 . }";
    /// let solver = Solver::default();
    /// let check = |puzzle| solver.check(puzzle, &CheckOptions::default());
    ///
    /// let puzzles = parse(text)?;
    /// assert_eq!(check(&puzzles[0]).moves.get(Metric::Unit), Some(5));
    /// assert_eq!(check(&puzzles[1]).verdict, Verdict::Unsolvable);
    /// # Ok::<(), slide_api::Error>(())
    /// ```
    pub fn check(&self, puzzle: &Puzzle, options: &CheckOptions) -> Report {
        let puzzle = puzzle.also_reporting(puzzle.metric_or_own(options.metric));
        if options.counts_only {
            let (asked, findings) =
                self.answer_checks(&puzzle, questions::for_counts(&puzzle.entry));
            return Report::new(&puzzle, &asked, &findings);
        }
        if options.problems_only {
            let (asked, findings) =
                self.answer_checks(&puzzle, questions::for_problems(&puzzle.entry, options.states));
            let report = Report::with_advice(&puzzle, &asked, &findings);
            // The other counts help to explain a false claim, which may be about the wrong metric.
            let is_false = |it: &Diagnostic| it.core.code == Code::ExpectationFailed;
            if !report.complete || !report.diagnostics.iter().any(is_false) {
                return report.without_unsought_counts(&asked);
            }
        }
        let (asked, findings) =
            self.answer_checks(&puzzle, questions::for_check(&puzzle.entry, options.states));
        Report::with_advice(&puzzle, &asked, &findings)
    }

    /// The questions as they were asked in the end, and their answers.
    pub(crate) fn answer_checks(
        &self,
        puzzle: &Puzzle,
        questions: Vec<Question>,
    ) -> (Vec<Question>, Findings) {
        let asked: Vec<Question> =
            questions.into_iter().map(|it| self.with_required_proof(it)).collect();
        let mut findings = Findings::default();
        if let Some(model) = puzzle.entry.puzzle.as_ref().filter(|_| !asked.is_empty()) {
            let is_enough = &|it: &Findings| !verify(&puzzle.entry, &asked, it).has_open_questions;
            self.ask(
                puzzle.name(),
                &Asked { puzzle: model, questions: &asked, is_enough },
                &mut findings,
            );
        }
        (asked, findings)
    }
}
