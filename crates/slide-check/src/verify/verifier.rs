//! The state that the checks of one puzzle share.

use slide_model::Metric;
use slide_solver::{Bounds, Findings, Limit};
use slide_syntax::{Edit, Span};

use crate::code::Code;
use crate::count::Count;
use crate::diagnostic::{Diagnostic, SpanLabel};
use crate::entry::Entry;
use crate::report::Verdict;

pub struct Verifier<'a> {
    pub entry: &'a Entry,
    pub findings: &'a Findings,
    /// The length of the shortest written solution, in each of `Metric::ALL`.
    shortest_written: [Option<u32>; Metric::ALL.len()],
    pub diagnostics: Vec<Diagnostic>,
    pub open_questions: Vec<OpenQuestion>,
}

/// Something that a limit left unsettled.
pub struct OpenQuestion {
    /// What was not reached, such as "an optimal solution was found". It follows "the time limit
    /// ran out before".
    pub what: String,
    pub span: Span,
    pub known: String,
    pub limit: Limit,
}

impl<'a> Verifier<'a> {
    pub fn new(entry: &'a Entry, findings: &'a Findings) -> Self {
        let solving = || entry.solutions.iter().filter(|solution| solution.solves);
        Self {
            entry,
            findings,
            shortest_written: Metric::ALL
                .map(|metric| solving().map(|it| it.route.length(metric)).min()),
            diagnostics: entry.diagnostics.clone(),
            open_questions: Vec::new(),
        }
    }

    pub fn verdict(&self) -> Verdict {
        if self.entry.puzzle.is_none() {
            Verdict::Invalid
        } else if !self.entry.has_target() {
            Verdict::NoTarget
        } else if self.findings.is_solvable()
            || self.entry.solutions.iter().any(|solution| solution.solves)
        {
            Verdict::Solvable
        } else if self.findings.unsolvable().is_some() {
            Verdict::Unsolvable
        } else {
            Verdict::Undecided
        }
    }

    /// A written solution is as good an upper bound as one that was searched for.
    pub fn bounds(&self, metric: Metric) -> Bounds {
        let Bounds { lower, upper } = self.findings.bounds(metric);
        let written = self.shortest_written[metric as usize];
        Bounds { lower, upper: written.into_iter().chain(upper).min() }
    }

    pub fn count(&self, metric: Metric) -> Count {
        self.bounds(metric).into()
    }

    pub fn into_diagnostics(mut self) -> Vec<Diagnostic> {
        self.diagnostics.retain(|diagnostic| !self.entry.allowed.contains(&diagnostic.code));
        for diagnostic in &mut self.diagnostics {
            if self.entry.shares_defaults && depends_on_the_puzzle(diagnostic.code) {
                let is_own = |edit: &Edit| edit.span.start >= self.entry.span.start;
                diagnostic.fixes.retain(|fix| fix.edits.iter().all(is_own));
            }
            if !diagnostic.labels.iter().any(|label| self.entry.span.covers(label.span)) {
                diagnostic
                    .labels
                    .push(SpanLabel { span: self.entry.title, text: "in this puzzle".to_owned() });
            }
        }
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span().start);
        self.diagnostics
    }
}

/// Whether a default that has this mistake in one puzzle may be right in another. A fix for the one
/// must then leave the default alone.
fn depends_on_the_puzzle(code: Code) -> bool {
    matches!(
        code,
        Code::BadCell
            | Code::BadMatch
            | Code::IncompatibleRules
            | Code::NeedsTarget
            | Code::NoGateRule
            | Code::SplitBlock
            | Code::SquareLengthwise
            | Code::TargetSize
            | Code::UnknownBlock
            | Code::UnsettledStart
            | Code::Unsolvable
    )
}
