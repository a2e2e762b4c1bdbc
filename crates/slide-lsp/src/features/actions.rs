//! The code actions on offer at a place in the text.

use slide_check::{Code, Diagnostic, Entry, Report, Verdict, write};
use slide_model::{Method, Metric};
use slide_solver::Question;
use slide_syntax::tree::StatementKind;
use slide_syntax::{Edit, Span};

use super::tasks::{Errand, Task};
use crate::snapshot::Snapshot;

pub struct Action {
    pub title: String,
    pub errand: Errand,
    /// The diagnostic that it mends, which makes it a quick fix.
    pub mends: Option<Diagnostic>,
    pub preferred: bool,
}

pub fn actions(snapshot: &Snapshot, at: Span) -> Vec<Action> {
    let document = &snapshot.document;
    let index = document.puzzle_at(at.start);
    // Editors send a bare cursor, which is seldom exactly on the mark, so its whole line counts.
    let line = |offset| document.lines().line(snapshot.text(), document.lines().line_of(offset));
    let mut offers = Offers {
        snapshot,
        puzzle: index.unwrap_or(0),
        near: line(at.start).to(line(at.end)),
        actions: Vec::new(),
    };
    offers.fixes(snapshot.file_diagnostics());
    match index {
        Some(index) => {
            let entry = document.entry(index);
            let report = snapshot.report(index, &entry);
            offers.fixes(&report.diagnostics);
            if entry.has_target() && report.verdict != Verdict::Unsolvable {
                offers.mend_solutions(&entry, &report);
                offers.insert_solutions(&entry, &report);
                offers.hardest_start(&entry);
            }
            offers.expectations(&entry, &report);
        }
        // A mistake in a default shows in the puzzles that inherit it.
        None => {
            for index in
                snapshot.puzzles().filter(|&index| snapshot.outcome(index).has_diagnostics).take(8)
            {
                offers.fixes(&snapshot.report(index, &document.entry(index)).diagnostics);
            }
        }
    }
    offers.actions
}

struct Offers<'a> {
    snapshot: &'a Snapshot,
    puzzle: usize,
    near: Span,
    actions: Vec<Action>,
}

impl Offers<'_> {
    fn offer(&mut self, title: String, task: Task, mends: Option<&Diagnostic>, preferred: bool) {
        let is_repeat = |action: &Action| {
            action.title == title
                && action.mends.as_ref().map(Diagnostic::span) == mends.map(Diagnostic::span)
        };
        if !self.actions.iter().any(is_repeat) {
            let errand = Errand::new(self.snapshot, self.puzzle, task);
            self.actions.push(Action { title, errand, mends: mends.cloned(), preferred });
        }
    }

    fn is_near(&self, span: Span) -> bool {
        span.start <= self.near.end && self.near.start <= span.end
    }

    fn fixes(&mut self, diagnostics: &[Diagnostic]) {
        /// A selection may cover any number, and a menu has room for few.
        const MOST: usize = 100;
        let near = diagnostics.iter().filter(|diagnostic| self.is_near(diagnostic.span()));
        for diagnostic in Vec::from_iter(near.take(MOST)) {
            for fix in &diagnostic.fixes {
                let mut letters = fix.title.chars();
                let title = letters
                    .next()
                    .into_iter()
                    .flat_map(char::to_uppercase)
                    .chain(letters)
                    .collect();
                self.offer(
                    title,
                    Task::apply(&fix.edits),
                    Some(diagnostic),
                    diagnostic.fixes.len() == 1,
                );
            }
        }
    }

    fn mend_solutions(&mut self, entry: &Entry, report: &Report) {
        for (index, solution) in entry.solutions.iter().enumerate() {
            if !self.is_near(solution.span) {
                continue;
            }
            let fault = report
                .diagnostics
                .iter()
                .find(|diagnostic| solution.span.covers(diagnostic.span()));
            let written =
                match self.snapshot.document.statement_at(solution.braces.start).map(|s| &s.kind) {
                    Some(StatementKind::Solution(written)) => written.moves.len(),
                    _ => continue,
                };
            // A last move that is only half typed may go, but no others.
            let half_typed = usize::from(fault.is_some_and(|fault| fault.code == Code::BadMove));
            if !solution.solves && written <= solution.moves.len() + half_typed {
                self.offer(
                    "Finish this solution from where it stands".to_owned(),
                    Task::Finish(index),
                    fault,
                    true,
                );
            }
            if !solution.solves || !report.is_optimal(solution) {
                let title =
                    format!("Replace this solution with an optimal one ({})", solution.metric);
                self.offer(title, Task::Replace(index), fault, false);
            }
        }
    }

    fn insert_solutions(&mut self, entry: &Entry, report: &Report) {
        let Some(puzzle) = &entry.puzzle else { return };
        for metric in [entry.own_metric()]
            .into_iter()
            .chain(Metric::ALL)
            .filter(|metric| metric.applies_to(puzzle))
        {
            let old = write::solution_to_replace(entry, metric, Method::Optimal);
            if !old.is_some_and(|old| old.solves && report.is_optimal(old)) {
                let task = Task::Insert {
                    metric: metric.to_string(),
                    method: Method::Optimal.to_string(),
                };
                self.offer(format!("Insert an optimal solution ({metric})"), task, None, false);
            }
        }
        let metric = entry.own_metric();
        for (method, title) in [
            (Method::Quick, "Insert a quick solution"),
            (Method::Layers, "Insert a solution by layers"),
            (Method::Fringe, "Insert a solution by fringe"),
        ] {
            let old = write::solution_to_replace(entry, metric, method);
            if slide_solver::check_method(method, puzzle).is_ok()
                && !old.is_some_and(|old| old.solves)
            {
                let task = Task::Insert { metric: metric.to_string(), method: method.to_string() };
                self.offer(title.to_owned(), task, None, false);
            }
        }
    }

    fn hardest_start(&mut self, entry: &Entry) {
        let has_own_board =
            entry.cells.as_ref().is_some_and(|it| entry.span.covers(it.values()[0]));
        let findings = self.snapshot.order(self.puzzle).map(|order| order.study.findings());
        let metric = entry.own_metric();
        let is_hardest = findings.is_some_and(|it| {
            it.is_settled(Question::HardestStart(metric)) && it.hardest_start(metric).is_none()
        });
        if has_own_board && !is_hardest {
            let title = "Replace the board with the hardest start".to_owned();
            self.offer(title, Task::HardestStart, None, false);
        }
    }

    fn expectations(&mut self, entry: &Entry, report: &Report) {
        if let Some((statement, edit)) = write::expect_edit(&self.snapshot.document, entry, report)
        {
            let mends =
                report.diagnostics.iter().find(|diagnostic| diagnostic.code == Code::Unsolvable);
            self.offer(format!("Add `{statement}`"), Task::apply(&[edit]), mends, false);
        }
        let failed = report
            .diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.code == Code::ExpectationFailed);
        let corrections: Vec<Edit> = failed
            .filter_map(|failed| failed.fixes.first())
            .flat_map(|fix| fix.edits.clone())
            .collect();
        if corrections.len() > 1 {
            self.offer(
                "Correct every false expectation".to_owned(),
                Task::apply(&corrections),
                None,
                false,
            );
        }
    }
}
