//! Whether each `expect` holds.

use num_bigint::BigUint;
use slide_model::{Axes, Claim, Class, Interval, Metric, Statistic};
use slide_solver::{Bounds, Question};
use slide_syntax::{Fix, counted, grouped};

use super::verifier::{OpenQuestion, Verifier};
use crate::code::Code;
use crate::count::Count;
use crate::describe;
use crate::diagnostic::Diagnostic;
use crate::entry::Expectation;
use crate::report::Verdict;

/// The facts that show a claim to be false.
struct Refutation {
    message: String,
    /// The text that would make the claim true.
    correction: Option<String>,
}

impl Verifier<'_> {
    pub(super) fn check_claim(&mut self, expectation: &Expectation, verdict: Verdict) {
        let refutation = |message: &str, correction: Option<&str>| {
            Some(Refutation {
                message: message.to_owned(),
                correction: correction.map(String::from),
            })
        };
        let refutation = match (&expectation.claim, verdict) {
            (Claim::Unsolvable, Verdict::Solvable) => {
                refutation("this puzzle can be solved", Some("solvable"))
            }
            (Claim::Solvable, Verdict::Unsolvable) => {
                refutation("this puzzle cannot be solved", None)
            }
            (Claim::Moves(..), Verdict::Unsolvable) => {
                refutation("this puzzle cannot be solved in any number of moves", None)
            }
            (Claim::Moves(metric, expected), _) => {
                self.check_move_count(expectation, *metric, expected, verdict)
            }
            (Claim::Graph(statistic, expected), _) => {
                self.check_statistic(expectation, *statistic, expected)
            }
            (Claim::Solvable | Claim::Unsolvable, _) => None,
        };
        let Some(Refutation { message, correction }) = refutation else { return };
        let mut error =
            Diagnostic::new(Code::ExpectationFailed, message, expectation.span, "this is false");
        if let (Claim::Moves(_, expected), Verdict::Solvable) = (&expectation.claim, verdict) {
            error.note = self.likely_cause(expected);
        }
        // A default applies to other puzzles too, so no fix is offered for it.
        self.diagnostics.push(
            match correction.filter(|_| self.entry.span.covers(expectation.span)) {
                Some(text) => error
                    .help(format!(
                        "if the puzzle is as you meant it, write `{}`",
                        slide_syntax::truncated(&text)
                    ))
                    .fix(Fix::write(expectation.value, &text)),
                None => error.help("change the puzzle, or what is expected of it"),
            },
        );
    }

    /// Why a published count may differ from ours.
    fn likely_cause(&self, expected: &Interval) -> Option<String> {
        let has_expected_count = |&metric: &Metric| {
            self.entry.puzzle.as_ref().is_some_and(|it| metric.applies_to(it))
                && matches!(self.count(metric), Count::Optimal(it) if *expected == Interval::exactly(it))
        };
        if let Some(metric) = Metric::ALL.into_iter().find(has_expected_count) {
            let count = &expected.least;
            return Some(format!(
                "{count} is the optimum in {}: `expect {metric} {count}`",
                metric.plural()
            ));
        }
        let is_car_without_axis = |class: &Class| {
            let size = class.shape.size();
            class.axes == Axes::Free && (size.rows == 1) != (size.columns == 1)
        };
        let puzzle = self.entry.puzzle.as_ref()?;
        (puzzle.blocks().len() > 2 && puzzle.classes().iter().all(is_car_without_axis)).then(|| {
            "these blocks may slide sideways; the cars of Rush Hour need `lengthwise all`"
                .to_owned()
        })
    }

    fn check_move_count(
        &mut self,
        expectation: &Expectation,
        metric: Metric,
        expected: &Interval,
        verdict: Verdict,
    ) -> Option<Refutation> {
        let (Bounds { lower, upper }, count) = (self.bounds(metric), self.count(metric));
        let known = Interval { least: lower.into(), most: upper.map(Into::into) };
        let message = format!("the optimum is {}", describe::moves(count, metric));
        match expected.holds_for(&known) {
            Some(false) => {
                let correction = matches!(count, Count::Optimal(_)).then(|| count.to_string());
                return Some(Refutation {
                    message: format!("{message}, not {}", interval(expected)),
                    correction,
                });
            }
            None if verdict == Verdict::Solvable => {
                self.add_open_question(expectation, Question::Moves(metric), message);
            }
            _ => {}
        }
        None
    }

    fn check_statistic(
        &mut self,
        expectation: &Expectation,
        statistic: Statistic,
        expected: &Interval,
    ) -> Option<Refutation> {
        let Some(value) = self.findings.statistic(statistic) else {
            self.add_open_question(
                expectation,
                Question::Statistic(statistic),
                "not counted".to_owned(),
            );
            return None;
        };
        let fact = match statistic {
            Statistic::States => format!("the start reaches {}", counted(value, "state")),
            Statistic::Configurations => {
                format!("these blocks have {}", counted(value, "configuration"))
            }
            Statistic::Components => format!("the graph has {}", counted(value, "component")),
            Statistic::Solutions(_) => {
                format!("this puzzle has {}", counted(value, "distinct solution"))
            }
            Statistic::Diameter(metric) => {
                format!("the diameter is {}", counted(value, metric.noun()))
            }
        };
        (expected.holds_for(&Interval::exactly(value.clone())) == Some(false)).then(|| Refutation {
            message: format!("{fact}, {}", contrast(value, expected)),
            correction: Some(value.to_string()),
        })
    }

    fn add_open_question(&mut self, expectation: &Expectation, question: Question, known: String) {
        if let Some(limit) = self.findings.limit(question) {
            let what = "this expectation was settled".to_owned();
            self.open_questions.push(OpenQuestion { what, span: expectation.span, known, limit });
        }
    }
}

/// "not 25", or the difference if both numbers would be rounded to the same digits.
fn contrast(value: &BigUint, expected: &Interval) -> String {
    let nearest = expected.most.as_ref().filter(|&most| most < value).unwrap_or(&expected.least);
    match grouped(value) == grouped(nearest) {
        true if value < nearest => {
            format!("which is {} fewer than expected", grouped(nearest - value))
        }
        true => format!("which is {} more than expected", grouped(value - nearest)),
        false => format!("not {}", interval(expected)),
    }
}

fn interval(Interval { least, most }: &Interval) -> String {
    match most {
        Some(most) if most == least => grouped(least),
        Some(most) => format!("{} to {}", grouped(least), grouped(most)),
        None => format!("{} or more", grouped(least)),
    }
}
