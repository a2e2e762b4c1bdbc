//! Brings a puzzle's claims and solutions up to date after its board has changed.

use std::sync::Arc;

use serde::Serialize;
use slide_check::{Code, Entry, Report, Verdict};
use slide_model::{Method, Metric};
use slide_solver::{Answer, Question, check_method};
use slide_syntax::tree::{Statement, StatementKind};
use slide_syntax::{Edit, Keyword};
use slide_write::{commenting_out, solution, solution_in_stages};

use crate::query::{Query, SearchResults};
use crate::snapshot::Snapshot;

/// What a drawing shows beside its board.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    /// The verdict and the counts, once there are any.
    pub headline: Option<String>,
    /// Whether an [`Update`] would change anything.
    pub is_stale: bool,
}

impl Standing {
    pub(crate) fn of(
        snapshot: &Snapshot,
        index: usize,
        results: &dyn SearchResults,
    ) -> Option<Self> {
        let entry = snapshot.entry(index)?;
        let report = snapshot.report(index, &entry, results);
        let headline = match report.verdict {
            Verdict::NoTarget => Some("no target yet".to_owned()),
            Verdict::Invalid => Some("the text has an error".to_owned()),
            _ => snapshot.summary(index, results).headline.clone(),
        };
        Some(Self { headline, is_stale: is_stale(snapshot, index, &report) })
    }
}

/// The puzzle's own claims and solutions that the report finds fault with. While it is unsolvable, as it often is
/// between two gestures, they are best left alone.
fn stale<'a>(
    snapshot: &'a Snapshot,
    index: usize,
    report: &'a Report,
) -> impl Iterator<Item = &'a Statement> {
    let is_faulted = |statement: &&Statement| {
        let mut own = report.diagnostics.iter().filter(|it| statement.span.covers(it.span()));
        match statement.kind {
            StatementKind::Expect(_) => {
                own.any(|it| it.code == Code::ExpectationFailed && !it.fixes.is_empty())
            }
            StatementKind::Solution(_) => {
                own.any(|it| it.is_error() || it.code == Code::SuboptimalSolution)
            }
            _ => false,
        }
    };
    snapshot
        .document
        .statements(index)
        .iter()
        .filter(|_| report.verdict == Verdict::Solvable)
        .filter(is_faulted)
}

pub(crate) fn is_stale(snapshot: &Snapshot, index: usize, report: &Report) -> bool {
    stale(snapshot, index, report).next().is_some()
}

pub struct Update {
    index: usize,
    entry: Entry,
    pub queries: Vec<Arc<Query>>,
}

impl Update {
    pub(crate) fn new(snapshot: &Snapshot, index: usize) -> Option<Self> {
        let (entry, check) = (snapshot.entry_with_target(index)?, snapshot.check_query(index)?);
        let mut update = Self { index, entry, queries: vec![Arc::clone(check)] };
        let solutions =
            snapshot.document.statements(index).iter().filter(|it| it.is(Keyword::Solution));
        let routes = solutions
            .map(|it| update.way_to_redo(it))
            .map(|(metric, method)| Question::Route(metric, method));
        let routes = Vec::from_iter(routes);
        update.queries.extend(
            (!routes.is_empty())
                .then(|| Query::new(&update.entry.name, (*check.puzzle).clone(), routes)),
        );
        Some(update)
    }

    fn way_to_redo(&self, statement: &Statement) -> (Metric, Method) {
        let old = self.entry.solutions.iter().find(|it| it.span == statement.span);
        let applies = |&method: &Method| {
            self.entry.puzzle.as_ref().is_some_and(|it| check_method(method, it).is_ok())
        };
        (
            old.map_or(self.entry.own_metric(), |it| it.metric),
            old.and_then(|it| it.method).filter(applies).unwrap_or(Method::Optimal),
        )
    }

    /// An old solution may be the author's work, so it stays as comments.
    pub(crate) fn edits(
        &self,
        snapshot: &Snapshot,
        results: &dyn SearchResults,
    ) -> Result<Vec<Edit>, String> {
        let (document, report) =
            (&snapshot.document, snapshot.report(self.index, &self.entry, results));
        let (puzzle, findings) =
            (self.entry.puzzle.as_ref(), results.findings(self.queries[0].puzzle_id));
        let mut all = Vec::new();
        for statement in stale(snapshot, self.index, &report) {
            if statement.is(Keyword::Expect) {
                let faults =
                    report.diagnostics.iter().filter(|it| statement.span.covers(it.span()));
                all.extend(
                    faults.filter_map(|it| it.fixes.first()).flat_map(|fix| fix.edits.clone()),
                );
                continue;
            }
            let (metric, method) = self.way_to_redo(statement);
            let found = puzzle.zip(findings.route(metric, method).and_then(Answer::route));
            let (puzzle, route) = found
                .ok_or("Nothing was changed, as no new solution was found within the limits.")?;
            let old = self.entry.solutions.iter().find(|it| it.span == statement.span);
            let write = if old.is_some_and(|it| !it.stages(document).is_empty()) {
                solution_in_stages
            } else {
                solution
            };
            let new = write(puzzle, route, metric, Some(method));
            let kept = commenting_out(document.text(), statement.span).text;
            all.push(Edit::replace(statement.span, format!("{}\n{new}", kept.trim_end())));
        }
        Some(all).filter(|it| !it.is_empty()).ok_or_else(|| "Nothing is out of date.".to_owned())
    }
}
