//! Reports the questions that a limit left unanswered.

use slide_model::{Claim, Method};
use slide_solver::Question;
use slide_syntax::counted;

use super::verifier::{OpenQuestion, Verifier};
use crate::code::Code;
use crate::describe;
use crate::diagnostic::Diagnostic;
use crate::entry::Expectation;
use crate::remedy::Remedy;
use crate::report::Verdict;

impl Verifier<'_> {
    pub(super) fn collect_open_questions(&mut self, verdict: Verdict, asked: &[Question]) {
        let span = self
            .entry
            .target
            .filter(|&target| self.entry.span.covers(target))
            .unwrap_or(self.entry.title);
        for &question in asked {
            let Some(limit) = self.findings.limit(question) else { continue };
            let (what, known) = match question {
                Question::Verdict(metric)
                | Question::Moves(metric)
                | Question::Estimate(metric)
                | Question::Route(metric, _)
                    if verdict == Verdict::Undecided =>
                {
                    let known = match self.bounds(metric).lower {
                        0 => "no solution was found".to_owned(),
                        lower => {
                            format!("no solution has fewer than {}", counted(lower, metric.noun()))
                        }
                    };
                    ("it was known whether this puzzle can be solved".to_owned(), known)
                }
                Question::Verdict(_) | Question::Moves(_) | Question::Estimate(_) => continue,
                Question::Plan(_)
                | Question::Overview(_)
                | Question::Structure(_)
                | Question::HardestStart(_)
                | Question::HardestStartIfCheap(_)
                | Question::HardestArrangement(_)
                | Question::Neighbours(_)
                | Question::NeighboursIfCheap(_)
                | Question::Idle(..)
                | Question::NearestApproach => continue,
                Question::Route(metric, method) => {
                    let has_route =
                        self.findings.route(metric, method).is_some_and(|it| it.route().is_some());
                    let what = match method {
                        Method::Optimal => "an optimal solution was found",
                        _ if has_route => "the search for a shorter solution had ended",
                        _ => "a solution was found",
                    };
                    (
                        what.to_owned(),
                        format!("solvable in {} {}", self.count(metric), metric.plural()),
                    )
                }
                Question::Statistic(statistic) => {
                    let expected =
                        |e: &Expectation| matches!(e.claim, Claim::Graph(f, _) if f == statistic);
                    if self.entry.expectations.iter().any(expected) {
                        continue;
                    }
                    (format!("the {} had been counted", statistic.name()), "not counted".to_owned())
                }
            };
            if !self.open_questions.iter().any(|open| open.what == what) {
                self.open_questions.push(OpenQuestion { what, span, known, limit });
            }
        }
    }

    /// One warning covers all of the open questions.
    pub(super) fn warn_of_open_questions(&mut self) {
        if let [first, others @ ..] = &self.open_questions[..] {
            let message = format!("{} before {}", describe::limit(first.limit), first.what);
            let warning = Diagnostic::new(Code::Undecided, message, first.span, &first.known);
            let warning =
                others.iter().fold(warning, |warning, open| warning.also(open.span, &open.known));
            self.diagnostics.push(warning.remedy(Remedy::for_limit(first.limit)));
        }
    }
}
