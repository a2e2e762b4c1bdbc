//! Edits that are computed only once they are chosen, because they may need a search first.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use slide_check::Entry;
use slide_model::{Method, Metric};
use slide_solver::Question;
use slide_syntax::{Edit, Span};

use crate::drawing::{self, Gesture};
use crate::harder::Harder;
use crate::query::{Query, SEARCH_FAILED, SearchResults};
use crate::restart::Restart;
use crate::snapshot::Snapshot;
use crate::solution_edit::{Destination, SolutionEdit, Unfinished};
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
    Solution(Box<SolutionEdit>),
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
        let edit = Box::new(SolutionEdit::new(entry, metric, method, destination)?);
        Some(Self { queries: edit.queries.clone(), change: Change::Solution(edit) })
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
        match &self.change {
            Change::Literal(edits) => Ok(edits.clone()),
            Change::Refusal(why) => Err(why.clone()),
            Change::Harder(index, harder) => {
                let best = harder.suggestions(snapshot, results)?.swap_remove(0);
                let edits = drawing::edits(&snapshot.document, *index, &best.gesture)?;
                Ok(snapshot.keeping_byte_order_mark(edits))
            }
            Change::Update(update) => update.edits(snapshot, results),
            Change::Restart(restart) => restart.edits(snapshot, results),
            Change::Solution(solution) => solution.edits(snapshot, results),
        }
    }
}
