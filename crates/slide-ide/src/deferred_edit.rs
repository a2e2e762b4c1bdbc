//! Edits that are computed only once they are chosen, because they may need a search first.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use slide_check::{Entry, WrittenSolution, describe, write};
use slide_model::{Method, Metric, Puzzle, Route};
use slide_solver::{Answer, Findings, Question};
use slide_syntax::{Edit, Span};

use crate::query::{Query, SEARCH_FAILED, SearchResults};
use crate::snapshot::Snapshot;

/// Describes an edit to the text that it was offered for. It is small enough to go to the editor and
/// come back, and its serialized names are part of the language server's protocol.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DeferredEdit {
    puzzle: usize,
    #[serde(rename = "task")]
    kind: EditKind,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum EditKind {
    /// Inserts an optimal solution in the puzzle's own metric.
    #[serde(rename = "insertOwn")]
    InsertOptimalSolution,
    #[serde(rename = "insert")]
    InsertSolution { metric: String, method: String },
    /// Holds the index of the solution within its puzzle.
    #[serde(rename = "finish")]
    FinishSolution(usize),
    /// Holds the index of the solution within its puzzle.
    #[serde(rename = "replace")]
    ReplaceSolution(usize),
    #[serde(rename = "hardestStart")]
    HardestStart,
    #[serde(rename = "hardestArrangement")]
    HardestArrangement,
    /// Holds the start, the end and the new text of each edit, and so needs no search.
    #[serde(rename = "apply")]
    Literal(Vec<(u32, u32, String)>),
}

impl EditKind {
    pub fn literal(edits: &[Edit]) -> Self {
        let fields = |edit: &Edit| (edit.span.start, edit.span.end, edit.text.clone());
        Self::Literal(edits.iter().map(fields).collect())
    }
}

/// A deferred edit that has been checked against the text, and waits only for its searches.
pub struct PreparedEdit {
    /// The searches that must end before the edit can be computed.
    pub queries: Vec<Arc<Query>>,
    change: Change,
}

enum Change {
    Literal(Vec<Edit>),
    /// The only question of the only query finds the start.
    HardestStart(Box<Entry>),
    /// The first query finds the route. When a solution is finished, a second finds the optimum.
    Solution {
        entry: Box<Entry>,
        metric: Metric,
        method: Method,
        destination: Destination,
    },
}

enum Destination {
    NewSolution,
    Replace(WrittenSolution),
    AppendTo(WrittenSolution),
}

impl DeferredEdit {
    pub(crate) fn new(puzzle: usize, kind: EditKind) -> Self {
        Self { puzzle, kind }
    }

    pub fn needs_search(&self) -> bool {
        !matches!(self.kind, EditKind::Literal(_))
    }

    /// `None` if the edit does not fit this text.
    pub fn prepare(&self, snapshot: &Snapshot) -> Option<PreparedEdit> {
        let entry = || snapshot.entry_with_target(self.puzzle);
        match &self.kind {
            EditKind::Literal(edits) => PreparedEdit::literal(snapshot.text(), edits),
            EditKind::HardestStart => PreparedEdit::hardest_start(entry()?, Question::HardestStart),
            EditKind::HardestArrangement => {
                PreparedEdit::hardest_start(entry()?, Question::HardestArrangement)
            }
            EditKind::InsertOptimalSolution => {
                let entry = entry()?;
                let metric = entry.own_metric();
                PreparedEdit::solution(entry, metric, Method::Optimal, Destination::NewSolution)
            }
            EditKind::InsertSolution { metric, method } => {
                let (metric, method) = (Metric::from_name(metric)?, Method::from_name(method)?);
                PreparedEdit::solution(entry()?, metric, method, Destination::NewSolution)
            }
            &EditKind::FinishSolution(index) => {
                PreparedEdit::existing_solution(entry()?, index, Destination::AppendTo)
            }
            &EditKind::ReplaceSolution(index) => {
                PreparedEdit::existing_solution(entry()?, index, Destination::Replace)
            }
        }
    }
}

impl PreparedEdit {
    fn literal(text: &str, edits: &[(u32, u32, String)]) -> Option<Self> {
        let edit = |(start, end, new_text): &(u32, u32, String)| {
            let span = Span::new(*start, *end);
            text.get(span.range()).map(|_| Edit::replace(span, new_text))
        };
        let edits = edits.iter().map(edit).collect::<Option<_>>()?;
        Some(Self { queries: Vec::new(), change: Change::Literal(edits) })
    }

    fn hardest_start(entry: Entry, question: fn(Metric) -> Question) -> Option<Self> {
        let questions = vec![question(entry.own_metric())];
        let queries = vec![Query::new(&entry.name, entry.puzzle.clone()?, questions)];
        Some(Self { queries, change: Change::HardestStart(Box::new(entry)) })
    }

    fn existing_solution(
        entry: Entry,
        index: usize,
        destination: fn(WrittenSolution) -> Destination,
    ) -> Option<Self> {
        let old = entry.solutions.get(index)?.clone();
        Self::solution(entry, old.metric, Method::Optimal, destination(old))
    }

    fn solution(
        entry: Entry,
        metric: Metric,
        method: Method,
        destination: Destination,
    ) -> Option<Self> {
        let puzzle = entry.puzzle.as_ref().filter(|puzzle| metric.applies_to(puzzle))?;
        let query = |puzzle: Puzzle, question| Query::new(&entry.name, puzzle, vec![question]);
        let route = Question::Route(metric, method);
        let queries = match &destination {
            Destination::AppendTo(old) => {
                let position = old.route.play(puzzle).ok()?.position().clone();
                let optimum = query(puzzle.clone(), Question::Moves(metric));
                vec![query(puzzle.starting_from(position), route), optimum]
            }
            _ => vec![query(puzzle.clone(), route)],
        };
        let change = Change::Solution { entry: Box::new(entry), metric, method, destination };
        Some(Self { queries, change })
    }

    /// Whether all its searches have ended.
    pub fn is_ready(&self, results: &dyn SearchResults) -> bool {
        !self.queries.iter().any(|query| results.is_pending(query))
    }

    /// The edits, or a sentence that says why there are none.
    pub fn resolve(
        &self,
        snapshot: &Snapshot,
        results: &dyn SearchResults,
    ) -> Result<Vec<Edit>, String> {
        if self.queries.iter().any(|query| results.has_failed(query.puzzle_id)) {
            return Err(format!("Nothing was changed: {SEARCH_FAILED}."));
        }
        let findings_of = |query: usize| results.findings(self.queries[query].puzzle_id);
        let (entry, metric, method, destination) = match &self.change {
            Change::Literal(edits) => return Ok(edits.clone()),
            Change::HardestStart(entry) => {
                return hardest_start_edits(
                    snapshot,
                    entry,
                    self.queries[0].questions[0],
                    &findings_of(0),
                );
            }
            Change::Solution { entry, metric, method, destination } => {
                (entry, *metric, *method, destination)
            }
        };
        let (document, findings) = (&snapshot.document, findings_of(0));
        let answer = findings.route(metric, method);
        let (Some(puzzle), Some(route)) = (&entry.puzzle, answer.and_then(Answer::route)) else {
            return Err(match answer.and_then(Answer::limit) {
                Some(limit) => format!("No solution was found before {}.", describe::limit(limit)),
                None if findings.unsolvable().is_some() => {
                    "This puzzle has no solution.".to_owned()
                }
                None => "No solution was found.".to_owned(),
            });
        };
        let edit = match destination {
            Destination::NewSolution => {
                write::solution_edit(document, entry, route, metric, method)
                    .ok_or("The puzzle already has such a solution.")?
            }
            Destination::Replace(old) => {
                let statement = write::solution(puzzle, route, metric, Some(method));
                write::replacement(document, old.span, &statement)
            }
            Destination::AppendTo(old) => {
                let whole = Route::new([&old.route.steps[..], &route.steps].concat());
                let optimum = findings_of(1).count(metric).and_then(Answer::optimum);
                let is_optimal = optimum == Some(whole.length(metric));
                write::continuation(document, old, &write::moves(puzzle, route, metric), is_optimal)
            }
        };
        Ok(vec![edit])
    }
}

fn hardest_start_edits(
    snapshot: &Snapshot,
    entry: &Entry,
    question: Question,
    findings: &Findings,
) -> Result<Vec<Edit>, String> {
    match (findings.hardest_start(question), findings.limit(question)) {
        (Some(start), _) => write::restart_edits(&snapshot.document, entry, start)
            .ok_or_else(|| "This board is shared with other puzzles.".to_owned()),
        (None, Some(limit)) => {
            Err(format!("The hardest start was not found before {}.", describe::limit(limit)))
        }
        (None, None) => Err(match question {
            Question::HardestStart(_) => "No start that this one can reach is harder.",
            _ if findings.unsolvable().is_some() => {
                "No solvable arrangement of these blocks was found."
            }
            _ => "No harder arrangement of these blocks was found.",
        }
        .to_owned()),
    }
}
