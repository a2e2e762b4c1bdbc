//! Whether each `expect` holds.

use slide_model::{Axes, Claim, Class, Interval, Metric, Statistic};
use slide_solver::{Bounds, Question};
use slide_syntax::Fix;

use super::{Count, Judge, OpenQuestion, Verdict};
use crate::describe::{counted, grouped};
use crate::{Code, Diagnostic, Expectation};

/// What is so, when a claim is not.
struct Truth {
    message: String,
    /// The text that would make the claim true.
    correction: Option<String>,
}

impl Judge<'_> {
    pub(super) fn judge_claim(&mut self, expectation: &Expectation, verdict: Verdict) {
        let truth = |message: &str, correction: Option<&str>| {
            Some(Truth { message: message.to_owned(), correction: correction.map(String::from) })
        };
        let truth = match (&expectation.claim, verdict) {
            (Claim::Unsolvable, Verdict::Solvable) => {
                truth("this puzzle can be solved", Some("solvable"))
            }
            (Claim::Solvable, Verdict::Unsolvable) => truth("this puzzle cannot be solved", None),
            (Claim::Moves(..), Verdict::Unsolvable) => {
                truth("this puzzle cannot be solved in any number of moves", None)
            }
            (Claim::Moves(metric, wanted), _) => {
                self.judge_moves(expectation, *metric, wanted, verdict)
            }
            (Claim::Graph(statistic, wanted), _) => {
                self.judge_figure(expectation, *statistic, wanted)
            }
            (Claim::Solvable | Claim::Unsolvable, _) => None,
        };
        let Some(Truth { message, correction }) = truth else { return };
        let mut error =
            Diagnostic::new(Code::ExpectationFailed, message, expectation.span, "this is false");
        if let (Claim::Moves(_, wanted), Verdict::Solvable) = (&expectation.claim, verdict) {
            error.note = self.likely_slip(wanted);
        }
        // A default speaks for other puzzles too, so it is not ours to correct.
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
    fn likely_slip(&self, wanted: &Interval) -> Option<String> {
        let has_it = |&metric: &Metric| matches!(self.count(metric), Count::Optimal(it) if *wanted == Interval::exactly(it));
        if let Some(metric) = Metric::ALL.into_iter().find(has_it) {
            let count = &wanted.least;
            return Some(format!(
                "{count} is the optimum in {metric} moves: `expect {metric} {count}`"
            ));
        }
        let is_loose_car = |class: &Class| {
            let size = class.shape.size();
            class.axes == Axes::Free && (size.rows == 1) != (size.columns == 1)
        };
        let puzzle = self.entry.puzzle.as_ref()?;
        (puzzle.blocks().len() > 2 && puzzle.classes().iter().all(is_loose_car)).then(|| {
            "these blocks may slide sideways; the cars of Rush Hour need `lengthwise all`"
                .to_owned()
        })
    }

    fn judge_moves(
        &mut self,
        expectation: &Expectation,
        metric: Metric,
        wanted: &Interval,
        verdict: Verdict,
    ) -> Option<Truth> {
        let (Bounds { lower, upper }, count) = (self.bounds(metric), self.count(metric));
        let known = Interval { least: lower.into(), most: upper.map(Into::into) };
        let plural = if count == Count::Optimal(1) { "" } else { "s" };
        let message = format!("the optimum is {count} {metric} move{plural}");
        match wanted.holds_for(&known) {
            Some(false) => {
                let correction = matches!(count, Count::Optimal(_)).then(|| count.to_string());
                return Some(Truth {
                    message: format!("{message}, not {}", interval(wanted)),
                    correction,
                });
            }
            None if verdict == Verdict::Solvable => {
                self.leave_open(expectation, Question::Moves(metric), message);
            }
            _ => {}
        }
        None
    }

    fn judge_figure(
        &mut self,
        expectation: &Expectation,
        statistic: Statistic,
        wanted: &Interval,
    ) -> Option<Truth> {
        let Some(value) = self.findings.statistic(statistic) else {
            self.leave_open(expectation, Question::Statistic(statistic), "not counted".to_owned());
            return None;
        };
        let fact = match statistic {
            Statistic::States => format!("the start reaches {}", counted(value, "state")),
            Statistic::Configurations => {
                format!("these blocks have {}", counted(value, "configuration"))
            }
            Statistic::Components => format!("the graph has {}", counted(value, "component")),
            Statistic::Diameter(metric) => {
                format!("the diameter is {}", counted(value, &format!("{metric} move")))
            }
        };
        (wanted.holds_for(&Interval::exactly(value.clone())) == Some(false)).then(|| Truth {
            message: format!("{fact}, not {}", interval(wanted)),
            correction: Some(value.to_string()),
        })
    }

    fn leave_open(&mut self, expectation: &Expectation, question: Question, known: String) {
        if let Some(limit) = self.findings.limit(question) {
            let what = "this expectation was settled".to_owned();
            self.open.push(OpenQuestion { what, span: expectation.span, known, limit });
        }
    }
}

fn interval(Interval { least, most }: &Interval) -> String {
    match most {
        Some(most) if most == least => grouped(least),
        Some(most) => format!("{} to {}", grouped(least), grouped(most)),
        None => format!("{} or more", grouped(least)),
    }
}
