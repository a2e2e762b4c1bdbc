//! The code actions that are offered at a place in the text.

use std::sync::Arc;

use slide_check::{Code, Count, Diagnostic, Entry, Report, Verdict, edits};
use slide_model::{Method, Metric};
use slide_solver::Question;
use slide_stages::MAX_UNDIVIDED_MOVES;
use slide_syntax::{Edit, Span};

use crate::deferred_edit::{DeferredEdit, EditKind};
use crate::harder::{Harder, Suggestion};
use crate::query::{Query, SearchResults};
use crate::snapshot::Snapshot;
use crate::solution_edit::Unfinished;
use crate::update::is_stale;

/// A selection may cover any number of diagnostics, and a menu has room for few.
const MAX_FIXED_DIAGNOSTICS: usize = 100;
/// A mistake in the defaults is reported by each puzzle that inherits it, so a few are enough.
const MAX_PUZZLES_FOR_DEFAULTS: usize = 8;

#[derive(Debug)]
pub struct Action {
    pub title: String,
    pub edit: DeferredEdit,
    /// The diagnostic that it fixes, which makes it a quick fix.
    pub diagnostic: Option<Diagnostic>,
    pub is_preferred: bool,
}

/// A short search that decides whether an action is worth offering here. Until it has ended,
/// the action is offered. A front end that has time to spare may also have the ways to make the puzzle harder found,
/// so that each is an action.
pub fn query_before_actions(
    snapshot: &Snapshot,
    offset: u32,
    has_spare_time: bool,
    results: &dyn SearchResults,
) -> Option<Arc<Query>> {
    let index = snapshot.puzzle_at(offset)?;
    let (entry, check) = (snapshot.entry_with_target(index)?, snapshot.check_query(index)?);
    let is_worthwhile =
        has_own_board(&entry) && results.findings(check.puzzle_id).unsolvable().is_none();
    let mut questions = vec![Question::HardestStartIfCheap(entry.own_metric())];
    questions.extend(has_spare_time.then_some(Question::NeighboursIfCheap(entry.own_metric())));
    is_worthwhile.then(|| Query::new(&entry.name, (*check.puzzle).clone(), questions))
}

/// A board among the defaults cannot be changed for one puzzle.
fn has_own_board(entry: &Entry) -> bool {
    entry.cells.as_ref().is_some_and(|cells| entry.span.covers(cells.values()[0]))
}

pub fn actions(snapshot: &Snapshot, selection: Span, results: &dyn SearchResults) -> Vec<Action> {
    let document = &snapshot.document;
    let index = document.puzzle_at(selection.start);
    let mut collector = ActionCollector {
        snapshot,
        results,
        puzzle: index.unwrap_or(0),
        selected_lines: snapshot.line_at(selection.start).to(snapshot.line_at(selection.end)),
        actions: Vec::new(),
    };
    collector.add_fixes(snapshot.file_diagnostics());
    match index {
        Some(index) => {
            let entry = document.entry(index);
            let report = snapshot.report(index, &entry, results);
            collector.add_fixes(&report.diagnostics);
            if entry.has_target() && report.verdict != Verdict::Unsolvable {
                collector.add_solution_repairs(&entry, &report);
                collector.add_new_solutions(&entry, &report);
            }
            if entry.has_target() && has_own_board(&entry) {
                collector.add_harder_starts(&entry, &report);
            }
            collector.add_expectations(&entry, &report);
            if is_stale(snapshot, index, &report) {
                collector.add(
                    "Bring the claims and solutions up to date".to_owned(),
                    EditKind::Update,
                    None,
                    false,
                );
            }
            collector.add_single_changes();
        }
        None => {
            let has_diagnostics = |&index: &usize| snapshot.summary(index, results).has_diagnostics;
            for index in snapshot.puzzles().filter(has_diagnostics).take(MAX_PUZZLES_FOR_DEFAULTS) {
                let report = snapshot.report(index, &document.entry(index), results);
                collector.add_fixes(&report.diagnostics);
            }
        }
    }
    collector.actions
}

struct ActionCollector<'a> {
    snapshot: &'a Snapshot,
    results: &'a dyn SearchResults,
    puzzle: usize,
    /// Whole lines count, because a cursor is seldom exactly on a diagnostic.
    selected_lines: Span,
    actions: Vec<Action>,
}

impl ActionCollector<'_> {
    fn add(
        &mut self,
        title: String,
        kind: EditKind,
        fixed: Option<&Diagnostic>,
        is_preferred: bool,
    ) {
        let is_duplicate = |action: &Action| {
            action.title == title
                && action.diagnostic.as_ref().map(Diagnostic::span) == fixed.map(Diagnostic::span)
        };
        if !self.actions.iter().any(is_duplicate) {
            let edit = DeferredEdit::new(self.puzzle, kind);
            self.actions.push(Action { title, edit, diagnostic: fixed.cloned(), is_preferred });
        }
    }

    fn is_selected(&self, span: Span) -> bool {
        span.start <= self.selected_lines.end && self.selected_lines.start <= span.end
    }

    fn add_fixes(&mut self, diagnostics: &[Diagnostic]) {
        let selected = diagnostics.iter().filter(|diagnostic| self.is_selected(diagnostic.span()));
        for diagnostic in Vec::from_iter(selected.take(MAX_FIXED_DIAGNOSTICS)) {
            for fix in &diagnostic.fixes {
                let mut letters = fix.title.chars();
                let title = letters
                    .next()
                    .into_iter()
                    .flat_map(char::to_uppercase)
                    .chain(letters)
                    .collect();
                self.add(
                    title,
                    EditKind::literal(&fix.edits),
                    Some(diagnostic),
                    diagnostic.fixes.len() == 1,
                );
            }
        }
    }

    fn add_solution_repairs(&mut self, entry: &Entry, report: &Report) {
        for (index, solution) in entry.solutions.iter().enumerate() {
            if !self.is_selected(solution.span) {
                continue;
            }
            let problem = report
                .diagnostics
                .iter()
                .find(|diagnostic| solution.span.covers(diagnostic.span()));
            if Unfinished::new(self.snapshot, entry, solution).is_some() {
                self.add(
                    "Finish this solution from where it stands".to_owned(),
                    EditKind::FinishSolution(index),
                    problem,
                    true,
                );
            }
            let may_have_stages =
                solution.solves && solution.route.length(solution.metric) > MAX_UNDIVIDED_MOVES;
            if may_have_stages && solution.stages(&self.snapshot.document).is_empty() {
                self.add(
                    "Divide this solution into stages".to_owned(),
                    EditKind::AddStages(index),
                    None,
                    false,
                );
            }
            if !solution.solves || !report.is_optimal(&solution.route, solution.metric) {
                let title =
                    format!("Replace this solution with an optimal one ({})", solution.metric);
                self.add(title, EditKind::ReplaceSolution(index), problem, false);
            }
        }
    }

    fn add_new_solutions(&mut self, entry: &Entry, report: &Report) {
        let Some(puzzle) = &entry.puzzle else { return };
        for metric in [entry.own_metric()]
            .into_iter()
            .chain(Metric::ALL)
            .filter(|metric| metric.applies_to(puzzle))
        {
            let old = edits::solution_to_replace(entry, metric, Method::Optimal);
            if !old.is_some_and(|old| old.solves && report.is_optimal(&old.route, metric)) {
                let kind = EditKind::InsertSolution {
                    metric: metric.to_string(),
                    method: Method::Optimal.to_string(),
                };
                self.add(format!("Insert an optimal solution ({metric})"), kind, None, false);
            }
        }
        let metric = entry.own_metric();
        let is_long = |&(own, count): &(Metric, Count)| {
            own == metric
                && !matches!(count, Count::Optimal(..=MAX_UNDIVIDED_MOVES))
                && !count.is_unknown()
        };
        if report.counts.iter().any(is_long)
            && edits::solution_to_replace(entry, metric, Method::Optimal)
                .is_none_or(|old| !old.solves)
        {
            let title = format!("Insert an optimal solution in stages ({metric})");
            self.add(title, EditKind::InsertSolutionInStages, None, false);
        }
        for (method, title) in [
            (Method::Quick, "Insert a quick solution"),
            (Method::Layers, "Insert a solution by layers"),
            (Method::Fringe, "Insert a solution by fringe"),
        ] {
            let old = edits::solution_to_replace(entry, metric, method);
            if slide_solver::check_method(method, puzzle).is_ok()
                && !old.is_some_and(|old| old.solves)
            {
                let kind = EditKind::InsertSolution {
                    metric: metric.to_string(),
                    method: method.to_string(),
                };
                self.add(title.to_owned(), kind, None, false);
            }
        }
    }

    fn add_harder_starts(&mut self, entry: &Entry, report: &Report) {
        let Some(query) = self.snapshot.check_query(self.puzzle) else { return };
        let (findings, metric) = (self.results.findings(query.puzzle_id), entry.own_metric());
        let may_be_harder =
            |question| !findings.is_settled(question) || findings.hardest_start(question).is_some();
        if report.verdict != Verdict::Unsolvable && may_be_harder(Question::HardestStart(metric)) {
            let title = "Replace the board with the hardest start".to_owned();
            self.add(title, EditKind::HardestStart, None, false);
        }
        if may_be_harder(Question::HardestArrangement(metric)) {
            let title = "Replace the board with the hardest arrangement of these blocks".to_owned();
            let fixed = report.diagnostics.iter().find(|it| it.code == Code::Unsolvable);
            self.add(title, EditKind::HardestArrangement, fixed, false);
        }
    }

    fn add_single_changes(&mut self) {
        let Some(harder) = Harder::new(self.snapshot, self.puzzle) else { return };
        self.add("Make it harder".to_owned(), EditKind::Harder, None, false);
        for Suggestion { title, gesture } in
            harder.suggestions(self.snapshot, self.results).unwrap_or_default()
        {
            self.add(format!("Make it harder: {title}"), EditKind::Draw(gesture), None, false);
        }
    }

    fn add_expectations(&mut self, entry: &Entry, report: &Report) {
        if let Some((statement, edit)) = edits::expect_edit(&self.snapshot.document, entry, report)
        {
            let fixed =
                report.diagnostics.iter().find(|diagnostic| diagnostic.code == Code::Unsolvable);
            self.add(format!("Add `{statement}`"), EditKind::literal(&[edit]), fixed, false);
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
            self.add(
                "Correct every false expectation".to_owned(),
                EditKind::literal(&corrections),
                None,
                false,
            );
        }
    }
}
