//! The results. Each is a JSON record of the command, with the fields that the command gives by other
//! means. The script `generate` makes the Python classes and the TypeScript types from their schema.

use schemars::{JsonSchema, Schema};
use serde::Serialize;
use serde_json::{Value, json};
use slide_api::{Diagnostic, Method, Metric, MovesLeft, Solved, Verdict};

#[derive(Serialize, JsonSchema)]
pub struct Outcome {
    /// Why the puzzle is unsolvable, if it is.
    reason: Option<String>,
    /// It is false if a limit ran out first. A check is complete once the verdict and each `expect` are
    /// decided, even if it has bounds.
    complete: bool,
    /// The puzzle's errors and warnings.
    diagnostics: Vec<Diagnostic>,
}

impl Outcome {
    fn of(report: &slide_api::Report) -> Self {
        let slide_api::Report { reason, complete, diagnostics, .. } = report.clone();
        Self { reason, complete, diagnostics }
    }
}

/// The verdict on a puzzle, with its proved `moves` and the `bounds` in other metrics.
#[derive(Serialize, JsonSchema)]
#[schemars(transform = of_a_valid_puzzle)]
pub struct Report {
    #[serde(flatten)]
    record: slide_api::Report,
    #[serde(flatten)]
    outcome: Outcome,
}

impl Report {
    pub(crate) fn new(record: slide_api::Report) -> Self {
        Self { outcome: Outcome::of(&record), record }
    }
}

/// The libraries hold only valid puzzles, whose reports have all of these.
fn of_a_valid_puzzle(schema: &mut Schema) {
    let fields = schema.ensure_object();
    for name in ["rows", "columns", "blocks", "classes"] {
        fields["properties"][name]["type"] = fields["properties"][name]["type"][0].take();
        fields["required"].as_array_mut().expect("a report has fields").push(name.into());
    }
}

/// The result of a search. With no solution, `length` and `moves` are `None`.
#[derive(Serialize, JsonSchema)]
#[schemars(transform = perhaps_without_moves)]
pub struct Solution {
    #[serde(flatten)]
    #[schemars(with = "slide_api::Solution")]
    record: Value,
    /// Whether the puzzle can be solved.
    verdict: Verdict,
    #[serde(flatten)]
    outcome: Outcome,
}

impl Solution {
    /// The metric and the method are those that were asked for.
    pub(crate) fn new(solved: &Solved, metric: Metric, method: Method) -> Self {
        let report = &solved.report;
        let record = match &solved.solution {
            Some(solution) => json!(solution),
            None => json!({
                "type": "solution", "path": report.path, "name": report.name, "metric": metric, "method": method,
                "optimal": false, "length": null, "moves": null,
            }),
        };
        Self { record, verdict: report.verdict, outcome: Outcome::of(report) }
    }
}

fn perhaps_without_moves(schema: &mut Schema) {
    for name in ["length", "moves"] {
        let kind = &mut schema.ensure_object()["properties"][name]["type"];
        *kind = json!([kind, "null"]);
    }
}

/// Whether a position can be solved, with bounds on the fewest moves left.
#[derive(Serialize, JsonSchema)]
pub struct Distance {
    /// Whether the target can still be reached.
    verdict: Verdict,
    /// No solution is shorter.
    lower: Option<u32>,
    /// The length of a known solution.
    upper: Option<u32>,
}

impl From<MovesLeft> for Distance {
    fn from(left: MovesLeft) -> Self {
        let (verdict, lower, upper) = match left {
            MovesLeft::Exactly(moves) => (Verdict::Solvable, Some(moves), Some(moves)),
            MovesLeft::Within(it) if it.upper.is_some() => {
                (Verdict::Solvable, Some(it.lower), it.upper)
            }
            MovesLeft::Within(it) => (Verdict::Undecided, Some(it.lower), None),
            MovesLeft::Unsolvable => (Verdict::Unsolvable, None, None),
            _ => (Verdict::NoTarget, None, None),
        };
        Self { verdict, lower, upper }
    }
}
