//! Edits that are computed only once they are chosen, because they may need a search first.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use slide_check::edits::{self, OldMoves};
use slide_check::{Count, Entry, WrittenSolution, describe};
use slide_model::{Method, Metric, Puzzle, Route};
use slide_solver::{Answer, Question};
use slide_syntax::tree::{Move, StatementKind};
use slide_syntax::{Edit, Span};
use slide_write::{insertion_after, solution, solution_in_stages};

use crate::drawing::{self, Gesture};
use crate::harder::Harder;
use crate::query::{Query, SEARCH_FAILED, SearchResults};
use crate::restart::Restart;
use crate::snapshot::Snapshot;
use crate::update::Update;

/// Describes an edit to the text that it was offered for. It is small enough to go to the editor and
/// come back.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DeferredEdit {
    puzzle: usize,
    kind: EditKind,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum EditKind {
    /// Inserts an optimal solution in the puzzle's own metric.
    InsertOptimalSolution,
    /// The same, with a comment for each stage.
    InsertSolutionInStages,
    /// Holds the index of the solution within its puzzle.
    AddStages(usize),
    InsertSolution {
        metric: String,
        method: String,
    },
    /// Holds the index of the solution within its puzzle.
    FinishSolution(usize),
    /// Holds the index of the solution within its puzzle.
    ReplaceSolution(usize),
    HardestStart,
    HardestArrangement,
    /// Makes the one change that adds most moves.
    Harder,
    Draw(Gesture),
    Update,
    /// Holds the start, the end and the new text of each edit, and so needs no search.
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
    /// The searches that must end before the edit can be computed, or [`Self::follow_up`] asked.
    pub queries: Vec<Arc<Query>>,
    change: Change,
}

enum Change {
    Literal(Vec<Edit>),
    /// A sentence that says why nothing can be changed.
    Refusal(String),
    Harder(usize, Box<Harder>),
    Update(Box<Update>),
    Restart(Box<Restart>),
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
    NewSolutionInStages,
    Replace(WrittenSolution),
    AppendTo(Unfinished),
}

/// A solution that can be continued without the loss of a move.
pub(crate) struct Unfinished {
    solution: WrittenSolution,
    /// A block's name at the end, which has no direction yet and so is no move.
    begun_move: Option<Span>,
}

impl Unfinished {
    pub fn new(snapshot: &Snapshot, entry: &Entry, solution: &WrittenSolution) -> Option<Self> {
        let statement = snapshot.document.statement_at(solution.braces.start)?;
        let StatementKind::Solution(written) = &statement.kind else { return None };
        let blocks = entry.puzzle.as_ref()?.blocks();
        let is_only_a_name = |span: Span| {
            let name = snapshot.text()[span].trim_end_matches([':', '.', ' ']);
            blocks.iter().any(|block| block.name == name || block.unique_name() == name)
        };
        let begun_move = match &written.moves[solution.moves.len()..] {
            [] => None,
            [last] if matches!(last.value, Move::Broken) && is_only_a_name(last.span) => {
                Some(last.span)
            }
            _ => return None,
        };
        (!solution.solves).then(|| Self { solution: solution.clone(), begun_move })
    }
}

impl DeferredEdit {
    pub(crate) fn new(puzzle: usize, kind: EditKind) -> Self {
        Self { puzzle, kind }
    }

    /// What a gesture does to the puzzle with this index. Without one, its claims and solutions are brought up to date.
    pub fn of_gesture(puzzle: usize, gesture: Option<Gesture>) -> Self {
        Self::new(puzzle, gesture.map_or(EditKind::Update, EditKind::Draw))
    }

    pub fn needs_search(&self) -> bool {
        !matches!(self.kind, EditKind::Literal(_) | EditKind::Draw(_))
    }

    /// `None` if the edit does not fit this text.
    pub fn prepare(&self, snapshot: &Snapshot) -> Option<PreparedEdit> {
        let entry = || snapshot.entry_with_target(self.puzzle);
        match &self.kind {
            EditKind::Literal(edits) => PreparedEdit::literal(snapshot.text(), edits),
            EditKind::Draw(gesture) => {
                let edits = snapshot
                    .puzzles()
                    .contains(&self.puzzle)
                    .then(|| drawing::edits(&snapshot.document, self.puzzle, gesture))?
                    .map(|edits| snapshot.keeping_byte_order_mark(edits));
                Some(PreparedEdit {
                    queries: Vec::new(),
                    change: edits.map_or_else(Change::Refusal, Change::Literal),
                })
            }
            EditKind::Harder => {
                let harder = Box::new(Harder::new(snapshot, self.puzzle)?);
                Some(PreparedEdit {
                    queries: vec![Arc::clone(&harder.query)],
                    change: Change::Harder(self.puzzle, harder),
                })
            }
            EditKind::Update => {
                let update = Box::new(Update::new(snapshot, self.puzzle)?);
                Some(PreparedEdit {
                    queries: update.queries.clone(),
                    change: Change::Update(update),
                })
            }
            EditKind::HardestStart => PreparedEdit::restart(entry()?, Question::HardestStart),
            EditKind::HardestArrangement => {
                PreparedEdit::restart(entry()?, Question::HardestArrangement)
            }
            EditKind::InsertOptimalSolution => {
                let entry = entry()?;
                let metric = entry.own_metric();
                PreparedEdit::solution(entry, metric, Method::Optimal, Destination::NewSolution)
            }
            EditKind::InsertSolutionInStages => {
                let entry = entry()?;
                let metric = entry.own_metric();
                PreparedEdit::solution(
                    entry,
                    metric,
                    Method::Optimal,
                    Destination::NewSolutionInStages,
                )
            }
            &EditKind::AddStages(index) => {
                let entry = entry()?;
                let change = match entry
                    .solutions
                    .get(index)?
                    .edit_to_add_stages(&snapshot.document, entry.puzzle.as_ref()?)
                {
                    Some(edit) => Change::Literal(vec![edit]),
                    None => {
                        Change::Refusal("This solution is too short to have stages.".to_owned())
                    }
                };
                Some(PreparedEdit { queries: Vec::new(), change })
            }
            EditKind::InsertSolution { metric, method } => {
                let (metric, method) = (Metric::from_name(metric)?, Method::from_name(method)?);
                PreparedEdit::solution(entry()?, metric, method, Destination::NewSolution)
            }
            &EditKind::FinishSolution(index) => {
                let entry = entry()?;
                let old = Unfinished::new(snapshot, &entry, entry.solutions.get(index)?)?;
                let metric = old.solution.metric;
                PreparedEdit::solution(entry, metric, Method::Optimal, Destination::AppendTo(old))
            }
            &EditKind::ReplaceSolution(index) => {
                let entry = entry()?;
                let old = entry.solutions.get(index)?.clone();
                PreparedEdit::solution(
                    entry,
                    old.metric,
                    Method::Optimal,
                    Destination::Replace(old),
                )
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

    fn restart(entry: Entry, question: fn(Metric) -> Question) -> Option<Self> {
        let restart = Box::new(Restart::new(entry, question)?);
        Some(Self { queries: vec![Arc::clone(&restart.query)], change: Change::Restart(restart) })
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
                let position = old.solution.route.play(puzzle).ok()?.position().clone();
                let optimum = query(puzzle.clone(), Question::Moves(metric));
                vec![query(puzzle.starting_from(position), route), optimum]
            }
            _ => vec![query(puzzle.clone(), route)],
        };
        let change = Change::Solution { entry: Box::new(entry), metric, method, destination };
        Some(Self { queries, change })
    }

    /// One more search that must end first, which depends on what the others have found.
    pub fn follow_up(&self, results: &dyn SearchResults) -> Option<Arc<Query>> {
        match &self.change {
            Change::Restart(restart) => restart.statistics_query(results),
            _ => None,
        }
    }

    /// Whether all its searches have ended.
    pub fn is_ready(&self, results: &dyn SearchResults) -> bool {
        !self.queries.iter().chain(&self.follow_up(results)).any(|query| results.is_pending(query))
    }

    /// The edits, or a sentence that says why there are none.
    pub fn resolve(
        &self,
        snapshot: &Snapshot,
        results: &dyn SearchResults,
    ) -> Result<Vec<Edit>, String> {
        let follow_up = self.follow_up(results);
        if self.queries.iter().chain(&follow_up).any(|query| results.has_failed(query.puzzle_id)) {
            return Err(format!("Nothing was changed: {SEARCH_FAILED}."));
        }
        let findings_of = |query: usize| results.findings(self.queries[query].puzzle_id);
        let (entry, metric, method, destination) = match &self.change {
            Change::Literal(edits) => return Ok(edits.clone()),
            Change::Refusal(why) => return Err(why.clone()),
            Change::Harder(index, harder) => {
                let best = harder.suggestions(snapshot, results)?.swap_remove(0);
                let edits = drawing::edits(&snapshot.document, *index, &best.gesture)?;
                return Ok(snapshot.keeping_byte_order_mark(edits));
            }
            Change::Update(update) => return update.edits(snapshot, results),
            Change::Restart(restart) => return restart.edits(snapshot, results),
            Change::Solution { entry, metric, method, destination } => {
                (entry, *metric, *method, destination)
            }
        };
        let (document, findings) = (&snapshot.document, findings_of(0));
        let answer = findings.route(metric, method);
        let (Some(puzzle), Some(route)) = (&entry.puzzle, answer.and_then(Answer::route)) else {
            return Err(match answer.and_then(Answer::limit) {
                Some(limit) => format!("No solution was found before {}.", describe::limit(limit)),
                None if findings.unsolvable().is_some()
                    && matches!(destination, Destination::AppendTo(_)) =>
                {
                    "No moves lead on from there to the target. Take some back first.".to_owned()
                }
                None if findings.unsolvable().is_some() => {
                    "This puzzle has no solution.".to_owned()
                }
                None => "No solution was found.".to_owned(),
            });
        };
        let edit = match destination {
            Destination::NewSolution => {
                edits::solution_edit(document, entry, route, metric, method, OldMoves::Keep)
                    .ok_or("The puzzle already has such a solution.")?
            }
            Destination::NewSolutionInStages => {
                let statement = solution_in_stages(puzzle, route, metric, Some(method));
                insertion_after(document.text(), entry.span, &statement)
            }
            Destination::Replace(old) => {
                let write =
                    if old.stages(document).is_empty() { solution } else { solution_in_stages };
                edits::replacement(document, old.span, &write(puzzle, route, metric, Some(method)))
            }
            Destination::AppendTo(Unfinished { solution: old, begun_move }) => {
                let whole = Route::of(puzzle, [&old.route.steps[..], &route.steps].concat());
                let count = Count::of(&findings_of(1), metric);
                let is_optimal =
                    count.and_then(|it| it.is_optimum(whole.length(metric))) == Some(true);
                let more = slide_write::moves(puzzle, route, metric);
                edits::continuation(document, old, *begun_move, &more, is_optimal)
            }
        };
        Ok(vec![edit])
    }
}
