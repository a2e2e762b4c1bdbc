//! The steps that a user has played in the preview, and how to go on from there.

use serde_json::Value;
use slide_check::{Count, Entry, describe, write};
use slide_model::{Method, Puzzle, Route};
use slide_render::{Solution, player};
use slide_solver::{Answer, Question, check_method, default_method};
use slide_syntax::Edit;

use crate::lookahead::LookaheadQueries;
use crate::query::SearchResults;
use crate::snapshot::Snapshot;

pub struct Play {
    index: usize,
    entry: Entry,
    played: Route,
    /// The same puzzle, but starting where the played steps end.
    remaining: Puzzle,
    method: Method,
}

impl Play {
    /// Replays steps, numbered as the player numbers them, on the puzzle with this index. `None`
    /// unless the puzzle has a target, the steps are legal and the method suits the puzzle.
    pub fn new(
        snapshot: &Snapshot,
        index: usize,
        steps: &[usize],
        method: Option<&str>,
    ) -> Option<Self> {
        let entry = snapshot.entry_with_target(index)?;
        let puzzle = entry.puzzle.as_ref()?;
        let steps = steps.iter().map(|&number| player::step_of(puzzle, number));
        let played = Route::new(steps.collect::<Option<_>>()?);
        let remaining = puzzle.starting_from(played.play(puzzle).ok()?.position().clone());
        let method = method.map_or(Some(default_method(puzzle)), Method::from_name)?;
        check_method(method, puzzle).ok()?;
        Some(Self { index, entry, played, remaining, method })
    }

    /// The searches that [`Self::plan`] takes.
    pub fn plan_searches(&self) -> LookaheadQueries {
        self.lookahead(Question::for_trainer(&self.remaining, self.entry.own_metric(), self.method))
    }

    /// The rest of a solution, as JSON for the player. `None` if none was found.
    pub fn plan(&self, searched: &LookaheadQueries) -> Option<Value> {
        let (route, is_optimal) = searched.lookahead.route()?;
        let solution = Solution {
            stage_names: describe::stages(&self.remaining, &route),
            route,
            metric: self.entry.own_metric(),
            is_optimal,
            notation: Vec::new(),
        };
        Some(player::plan(&self.remaining, &solution))
    }

    /// The searches that [`Self::fewest_left`] takes.
    pub fn fewest_left_searches(&self) -> LookaheadQueries {
        self.lookahead(Question::count_or_estimate(&self.remaining, self.entry.own_metric()))
    }

    /// A sentence that gives the fewest moves left. With the moves that have been begun, they make
    /// the best total that is still possible.
    pub fn fewest_left(&self, searched: &LookaheadQueries) -> String {
        if searched.lookahead.is_lost() {
            return describe::target_is_lost(&self.remaining).to_owned();
        }
        let proviso =
            if searched.lookahead.continues_last_move() { ", after this move" } else { "" };
        match Count::from(searched.lookahead.moves_left()) {
            count if count.is_unknown() => "The fewest moves left are not known.".to_owned(),
            count => format!("Fewest left: {count}{proviso}."),
        }
    }

    /// Adds the steps as a solution, which is `by hand` unless it is known to be optimal. The error
    /// is a sentence that says why they were not added.
    pub fn insert_as_solution(
        &self,
        snapshot: &Snapshot,
        results: &dyn SearchResults,
    ) -> Result<Edit, &'static str> {
        let solved = self.entry.puzzle.as_ref().filter(|puzzle| self.played.replay(puzzle).is_ok());
        let puzzle =
            solved.ok_or("These moves do not reach the target, so they are not a solution.")?;
        if self.entry.solutions.iter().any(|old| old.solves && old.route.steps == self.played.steps)
        {
            return Err("The file already has this solution.");
        }
        let metric = self.entry.own_metric();
        let findings =
            snapshot.check_query(self.index).map(|query| results.findings(query.puzzle_id));
        let optimum =
            findings.and_then(|findings| findings.count(metric).and_then(Answer::optimum));
        let method = (optimum == Some(self.played.length(metric))).then_some(Method::Optimal);
        let statement = write::solution(puzzle, &self.played, metric, method);
        Ok(write::insertion_after(snapshot.text(), self.entry.span, &statement))
    }

    fn lookahead(&self, question: Question) -> LookaheadQueries {
        let (name, metric) = (&self.entry.name, self.entry.own_metric());
        let last_step = self.played.steps.last().copied();
        let lookahead = slide_check::Lookahead::new(
            self.remaining.clone(),
            last_step,
            metric,
            self.method,
            question,
        );
        LookaheadQueries { name: name.clone(), lookahead }
    }
}
