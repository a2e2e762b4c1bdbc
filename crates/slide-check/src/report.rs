//! The result of checking one puzzle.

use num_bigint::BigUint;
use slide_model::{Metric, Route, Statistic};

use crate::code::Code;
use crate::count::Count;
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Solvable,
    Unsolvable,
    Undecided,
    NoTarget,
    Invalid,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["solvable", "unsolvable", "undecided", "no-target", "invalid"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Report {
    pub verdict: Verdict,
    /// Why it is unsolvable, if it is.
    pub reason: Option<String>,
    /// For each reported metric, unless the puzzle is unsolvable.
    pub counts: Vec<(Metric, Count)>,
    /// The statistics that were asked for and found.
    pub statistics: Vec<(Statistic, BigUint)>,
    /// All of the puzzle's diagnostics, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// A limit ran out before something that mattered was settled.
    pub has_open_questions: bool,
}

impl Report {
    /// Leaves out the warnings that matter only when the file is being checked.
    pub fn drop_advice(&mut self) {
        self.diagnostics
            .retain(|it| !matches!(it.code, Code::SuboptimalSolution | Code::StartsSolved));
    }

    /// Whether a route that solves the puzzle is proved to be as short as any.
    pub fn is_optimal(&self, route: &Route, metric: Metric) -> bool {
        let count = self.counts.iter().find(|(counted, _)| *counted == metric);
        count.is_some_and(|(_, count)| count.is_optimum(route.length(metric)) == Some(true))
    }
}
