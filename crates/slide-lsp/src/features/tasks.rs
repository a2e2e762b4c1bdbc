//! Edits that may need a search first. A task is small enough to go to the editor and come back.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use slide_check::{Entry, WrittenSolution, describe, write};
use slide_model::{Method, Metric, Puzzle, Route};
use slide_solver::{Answer, Findings, Question};
use slide_syntax::{Edit, Span};
use tower_lsp::lsp_types::{Command, Url};

use crate::searches::{Order, Searches};
use crate::snapshot::{Edition, Snapshot};

/// Both commands take an [`Errand`].
pub const INSERT_SOLUTION: &str = "slide.insertSolution";
pub const APPLY_EDIT: &str = "slide.applyEdit";

/// A task, tied to the version of the text that it was offered for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Errand {
    pub uri: Url,
    pub edition: Edition,
    puzzle: usize,
    task: Task,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Task {
    /// An optimal solution in the puzzle's own metric.
    InsertOwn,
    Insert {
        metric: String,
        method: String,
    },
    /// These two name a solution by its place among the puzzle's.
    Finish(usize),
    Replace(usize),
    HardestStart,
    /// Needs no search: the start, the end and the new text of each edit.
    Apply(Vec<(u32, u32, String)>),
}

impl Task {
    pub fn apply(edits: &[Edit]) -> Self {
        Self::Apply(
            edits.iter().map(|edit| (edit.span.start, edit.span.end, edit.text.clone())).collect(),
        )
    }
}

impl Errand {
    pub fn new(snapshot: &Snapshot, puzzle: usize, task: Task) -> Self {
        Self { uri: snapshot.uri.clone(), edition: snapshot.edition, puzzle, task }
    }

    pub fn command(&self, title: String, name: &str) -> Command {
        Command::new(
            title,
            name.to_owned(),
            serde_json::to_value(self).ok().map(|errand| vec![errand]),
        )
    }

    pub fn needs_search(&self) -> bool {
        !matches!(self.task, Task::Apply(_))
    }

    /// `None` if the errand does not fit this text.
    pub fn plan(&self, snapshot: &Snapshot, searches: &Searches) -> Option<Plan> {
        if let Task::Apply(edits) = &self.task {
            let edit = |(start, end, text): &(u32, u32, String)| {
                let span = Span::new(*start, *end);
                snapshot.text().get(span.range()).map(|_| Edit::replace(span, text))
            };
            return Some(Plan {
                orders: Vec::new(),
                work: Work::Ready(edits.iter().map(edit).collect::<Option<_>>()?),
            });
        }
        let entry = snapshot
            .puzzles()
            .contains(&self.puzzle)
            .then(|| snapshot.document.entry(self.puzzle))?;
        let puzzle = entry.puzzle.as_ref().filter(|_| entry.has_target())?;
        let order = |puzzle: &Puzzle, question| searches.order(&entry.name, puzzle, vec![question]);
        let (metric, method, placement) = match &self.task {
            Task::HardestStart => {
                let orders = vec![order(puzzle, Question::HardestStart(entry.own_metric()))];
                return Some(Plan { orders, work: Work::HardestStart(Box::new(entry)) });
            }
            Task::Insert { metric, method } => {
                (Metric::from_name(metric)?, Method::from_name(method)?, Destination::New)
            }
            Task::Replace(index) | Task::Finish(index) => {
                let old = entry.solutions.get(*index)?.clone();
                let metric = old.metric;
                let placement = if matches!(self.task, Task::Finish(_)) {
                    Destination::After
                } else {
                    Destination::Over
                };
                (metric, Method::Optimal, placement(old))
            }
            _ => (entry.own_metric(), Method::Optimal, Destination::New),
        };
        let route = metric.applies_to(puzzle).then_some(Question::Route(metric, method))?;
        let orders = match &placement {
            Destination::After(old) => {
                let onward = puzzle.starting_from(old.route.play(puzzle).ok()?.position().clone());
                vec![order(&onward, route), order(puzzle, Question::Moves(metric))]
            }
            _ => vec![order(puzzle, route)],
        };
        Some(Plan {
            orders,
            work: Work::Solution { entry: Box::new(entry), metric, method, placement },
        })
    }
}

pub struct Plan {
    /// The searches that must end before there can be an edit. The first gives the route.
    pub orders: Vec<Arc<Order>>,
    work: Work,
}

enum Work {
    Ready(Vec<Edit>),
    HardestStart(Box<Entry>),
    Solution { entry: Box<Entry>, metric: Metric, method: Method, placement: Destination },
}

enum Destination {
    New,
    Over(WrittenSolution),
    After(WrittenSolution),
}

impl Plan {
    /// The edits, or a sentence that says why there are none.
    pub fn edits(&self, snapshot: &Snapshot) -> Result<Vec<Edit>, String> {
        let (entry, metric, method, placement) = match &self.work {
            Work::Ready(edits) => return Ok(edits.clone()),
            Work::HardestStart(entry) => {
                return hardest_start(snapshot, entry, &self.orders[0].study.findings());
            }
            Work::Solution { entry, metric, method, placement } => {
                (entry, *metric, *method, placement)
            }
        };
        let (document, findings) = (&snapshot.document, self.orders[0].study.findings());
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
        let edit = match placement {
            Destination::New => write::solution_edit(document, entry, route, metric, method)
                .ok_or("The puzzle already has such a solution.")?,
            Destination::Over(old) => write::replacement(
                document,
                old.span,
                &write::solution(puzzle, route, metric, Some(method)),
            ),
            Destination::After(old) => {
                let whole = Route::new([&old.route.steps[..], &route.steps].concat());
                let optimum =
                    self.orders[1].study.findings().count(metric).and_then(Answer::optimum);
                let is_optimal = optimum == Some(whole.length(metric));
                write::continuation(document, old, &write::moves(puzzle, route, metric), is_optimal)
            }
        };
        Ok(vec![edit])
    }
}

fn hardest_start(
    snapshot: &Snapshot,
    entry: &Entry,
    findings: &Findings,
) -> Result<Vec<Edit>, String> {
    let metric = entry.own_metric();
    match (findings.hardest_start(metric), findings.limit(Question::HardestStart(metric))) {
        (Some(start), _) => write::restart_edits(&snapshot.document, entry, start)
            .ok_or_else(|| "This board is shared with other puzzles.".to_owned()),
        (None, Some(limit)) => {
            Err(format!("The hardest start was not found before {}.", describe::limit(limit)))
        }
        (None, None) => Err("No start that this one can reach is harder.".to_owned()),
    }
}
