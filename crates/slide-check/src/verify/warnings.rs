//! Warnings about a puzzle that is valid, but probably not what its author meant.

use slide_model::Method;
use slide_syntax::{Edit, Fix, Span, counted};

use super::verifier::Verifier;
use crate::code::Code;
use crate::diagnostic::Diagnostic;
use crate::entry::WrittenSolution;
use crate::remedy::Remedy;

impl Verifier<'_> {
    pub(super) fn warn_of_no_target(&mut self) {
        // The second is about an `expect` that would have made a target unnecessary.
        let is_covered =
            |it: &Diagnostic| matches!(it.code, Code::NeedsTarget | Code::IrreversibleMoves);
        if !self.diagnostics.iter().any(is_covered) {
            self.diagnostics.push(
                Diagnostic::new(
                    Code::NoTarget,
                    "this puzzle has no target",
                    self.entry.title,
                    "nothing to solve",
                )
                .help("add a `target`, or write `allow no-target`"),
            );
        }
    }

    pub(super) fn warn_of_solved_start(&mut self) {
        let (message, label) = ("this puzzle starts solved", "its board already meets the target");
        let warning = Diagnostic::new(Code::StartsSolved, message, self.entry.title, label);
        self.diagnostics.push(warning.help("if it is meant to start solved, add `expect 0`"));
    }

    pub(super) fn warn_if_suboptimal(&mut self, solution: &WrittenSolution) {
        let (metric, length) = (solution.metric, solution.route.length(solution.metric));
        let shorter = self.bounds(metric).upper.is_some_and(|best| best < length);
        if !(solution.solves && solution.method == Some(Method::Optimal) && shorter) {
            return;
        }
        let keyword = Span::new(solution.span.start, solution.span.start + "solution".len() as u32);
        let message = format!(
            "this solution takes {}, but the optimum is {}",
            counted(length, metric.noun()),
            self.count(metric)
        );
        self.diagnostics.push(
            Diagnostic::new(Code::SuboptimalSolution, message, keyword, counted(length, "move"))
                .remedy(Remedy::ReplaceSolution)
                .fix(Fix::new(
                    "mark it `by hand`",
                    [Edit::replace(solution.attribution, " by hand")],
                )),
        );
    }
}
