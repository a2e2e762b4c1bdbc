//! Inserts, replaces or finishes a solution, once a search has found its route.

use std::sync::Arc;

use slide_check::edits::{self, OldMoves};
use slide_check::{Count, Entry, WrittenSolution, describe};
use slide_model::{Method, Metric, Puzzle, Route};
use slide_solver::{Answer, Question};
use slide_syntax::tree::{Move, StatementKind};
use slide_syntax::{Edit, Span};
use slide_write::{insertion_after, solution, solution_in_stages};

use crate::query::{Query, SearchResults};
use crate::snapshot::Snapshot;

pub(crate) enum Destination {
    NewSolution,
    NewSolutionInStages,
    Replace(WrittenSolution),
    AppendTo(Unfinished),
}

/// A solution that can be continued without the loss of a move.
pub(crate) struct Unfinished {
    pub solution: WrittenSolution,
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

pub(crate) struct SolutionEdit {
    /// The first finds the route. When a solution is finished, a second finds the optimum.
    pub queries: Vec<Arc<Query>>,
    entry: Entry,
    metric: Metric,
    method: Method,
    destination: Destination,
}

impl SolutionEdit {
    pub fn new(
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
        Some(Self { queries, entry, metric, method, destination })
    }

    /// The edits, or a sentence that says why there are none.
    pub fn edits(
        &self,
        snapshot: &Snapshot,
        results: &dyn SearchResults,
    ) -> Result<Vec<Edit>, String> {
        let &Self { ref entry, metric, method, ref destination, .. } = self;
        let findings_of = |query: usize| results.findings(self.queries[query].puzzle_id);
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
