//! The searches for the best way on from a position, where the last move may not be over.
//!
//! Steps that continue the last move cost nothing. They can save one move at most, as a new move
//! could make them too. So the position is searched first, and then each place where the move could
//! end, until one of those is nearer to the target.
#![allow(missing_docs, reason = "this is exported only through `internal`")]

use std::collections::HashSet;
use std::sync::Arc;

use slide_model::{Game, Method, Metric, NamedStage, Position, Puzzle, Route, Step};
use slide_solver::{Bounds, Findings, Question};

use slide_check::{ChosenRoute, Count, describe};

use crate::search::Query;
use crate::solver::Solver;

/// A move with more ways to end than this is not searched to the last of them.
const MAX_ENDS: usize = 256;

/// The caller runs each [`Self::query`] and gives its findings to [`Self::record`], until there is
/// none left.
#[derive(Clone, Debug)]
pub struct OnwardSearch {
    name: String,
    /// It starts at the position.
    puzzle: Puzzle,
    metric: Metric,
    method: Method,
    question: Question,
    last_step: Option<Step>,
    /// The steps to each place where the last move could end. The first is the position itself.
    ends: Vec<(Vec<Step>, Position)>,
    /// The findings for the first of the ends.
    found: Vec<Arc<Findings>>,
    /// `None` while the searches go on.
    continuation: Option<Continuation>,
}

/// Whether continuing the last move saves a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Continuation {
    /// The route from the end that was searched last shows that it does.
    SavesAMove,
    SavesNothing,
    Unknown,
}

impl OnwardSearch {
    pub(super) fn new(
        name: &str,
        puzzle: Puzzle,
        last_step: Option<Step>,
        metric: Metric,
        method: Method,
        question: Question,
    ) -> Self {
        let ends = ends_of_move(&puzzle, metric, last_step);
        let (found, continuation) = Default::default();
        Self {
            name: name.to_owned(),
            puzzle,
            metric,
            method,
            question,
            last_step,
            ends,
            found,
            continuation,
        }
    }

    /// The next search, or `None` once no more are needed.
    pub fn query(&self) -> Option<Arc<Query>> {
        let (_, end) = self.ends.get(self.found.len()).filter(|_| self.continuation.is_none())?;
        Some(Query::new(&self.name, self.puzzle.starting_from(end.clone()), vec![self.question]))
    }

    /// Runs the searches that are left.
    pub(super) fn finish(&mut self, solver: &Solver) {
        while let Some(query) = self.query() {
            self.record(solver.answer(&query.name, Some(&query.puzzle), &query.questions).into());
        }
    }

    /// Records a count of the position itself. It goes on from the findings of a search for a route,
    /// and needs no more if that has counted already.
    pub(super) fn count_here(&mut self, solver: &Solver, mut findings: Findings) {
        if findings.count(self.metric).is_none() {
            solver.add_answers(&self.name, &self.puzzle, &[self.question], &mut findings);
        }
        self.record(findings.into());
    }

    /// The puzzle, started from the position.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Takes the findings of the last search, which must have ended.
    pub fn record(&mut self, findings: Arc<Findings>) {
        self.found.push(findings);
        self.continuation = self.judge_last().or(match self.found.len() {
            searched if searched == self.ends.len() => Some(Continuation::SavesNothing),
            MAX_ENDS => Some(Continuation::Unknown),
            _ => None,
        });
    }

    /// The findings for the position itself.
    pub fn findings(&self) -> Option<&Findings> {
        self.found.first().map(Arc::as_ref)
    }

    pub fn is_lost(&self) -> bool {
        self.found.first().is_some_and(|here| here.unsolvable().is_some())
    }

    /// Whether the fewest moves are reached only by continuing the last one.
    fn continues_last_move(&self) -> bool {
        self.continuation == Some(Continuation::SavesAMove)
    }

    /// A sentence that gives the fewest moves left. With the moves that have been begun, they make
    /// the best total that is still possible.
    pub fn fewest_left(&self) -> String {
        self.fewest_left_given(None)
    }

    /// The same for a caller that knows a way to the target which adds so many moves.
    pub fn fewest_left_given(&self, known: Option<u32>) -> String {
        let Bounds { lower, upper } = self.moves_left();
        let upper = upper.into_iter().chain(known.filter(|&known| known >= lower)).min();
        let proviso = if self.continues_last_move() { ", after this move" } else { "" };
        match Count::from(Bounds { lower, upper }) {
            _ if self.is_lost() => describe::target_is_lost(&self.puzzle).to_owned(),
            count if count.is_unknown() => "The fewest moves left are not known.".to_owned(),
            count => format!("Fewest left: {count}{proviso}."),
        }
    }

    /// Bounds on the moves that must be added to those that have been begun.
    fn moves_left(&self) -> Bounds {
        let Some(here) = self.found.first() else { return Bounds { lower: 0, upper: None } };
        let Bounds { lower, upper } = self.bounds(here);
        match self.continuation {
            Some(Continuation::SavesAMove) => Bounds { lower: lower - 1, upper: Some(lower - 1) },
            Some(Continuation::SavesNothing) => Bounds { lower, upper },
            Some(Continuation::Unknown) | None => Bounds { lower: lower.saturating_sub(1), upper },
        }
    }

    /// The best route that was found from the position, and whether it is proved that none ends
    /// the game in fewer moves.
    pub fn route(&self) -> Option<(Route, bool)> {
        let index = if self.continues_last_move() { self.found.len() - 1 } else { 0 };
        let chosen = self.chosen(self.found.get(index)?)?;
        Some(match index {
            0 => (
                chosen.route.clone(),
                chosen.is_optimal && self.continuation != Some(Continuation::Unknown),
            ),
            _ => (
                Route::of(&self.puzzle, [&self.ends[index].0[..], &chosen.route.steps].concat()),
                true,
            ),
        })
    }

    /// The stages of [`Self::route`].
    pub fn stages(&self, route: &Route) -> Vec<NamedStage> {
        slide_stages::stages(&self.puzzle, route, self.metric)
    }

    /// What the latest findings settle, if anything.
    fn judge_last(&self) -> Option<Continuation> {
        let (here, last) = (self.found.first()?, self.found.last()?);
        let Bounds { lower: fewest, upper } = self.bounds(here);
        if self.ends.len() == 1 || self.is_lost() || upper == Some(0) {
            return Some(Continuation::SavesNothing);
        }
        if upper != Some(fewest) {
            return Some(Continuation::Unknown);
        }
        if self.found.len() == 1 {
            let route = self.chosen(here)?.route;
            let goes_on = self.metric.joins(self.last_step?, *route.steps.first()?);
            return (goes_on && route.length(self.metric) == fewest)
                .then_some(Continuation::SavesAMove);
        }
        match self.bounds(last) {
            _ if last.unsolvable().is_some() => None,
            Bounds { upper: Some(upper), .. } if upper < fewest => Some(Continuation::SavesAMove),
            Bounds { lower, .. } if lower < fewest => Some(Continuation::Unknown),
            // Where moves can be reversed, each end is one move from every other.
            Bounds { lower, .. } if lower > fewest && self.puzzle.is_reversible() => {
                Some(Continuation::SavesNothing)
            }
            _ => None,
        }
    }

    /// A plan needs a route, so a count alone is of no use to it. One that teaches by stages is not
    /// to be traded for a shorter one.
    fn bounds(&self, findings: &Findings) -> Bounds {
        if matches!(self.question, Question::Moves(_) | Question::Estimate(_)) {
            return findings.bounds(self.metric);
        }
        let chosen = self.chosen(findings);
        let upper = chosen.as_ref().map(|it| it.route.length(self.metric));
        let is_proved = chosen.is_some_and(|it| it.is_optimal && it.route.stages.is_empty());
        Bounds { lower: upper.filter(|_| is_proved).unwrap_or(0), upper }
    }

    pub(super) fn chosen<'a>(&self, findings: &'a Findings) -> Option<ChosenRoute<'a>> {
        ChosenRoute::found(findings, self.metric, self.method)
    }
}

/// The start, and the positions that steps which join the last one reach from it, nearest first.
/// It stops once there are more than [`MAX_ENDS`].
fn ends_of_move(puzzle: &Puzzle, metric: Metric, last: Option<Step>) -> Vec<(Vec<Step>, Position)> {
    let mut ends = vec![(Vec::new(), puzzle.start().clone())];
    let mut seen = HashSet::from([puzzle.start().clone()]);
    for index in 0..MAX_ENDS {
        let (Some(last), Some((steps, position))) = (last, ends.get(index).cloned()) else { break };
        let game = Game::at(puzzle, position);
        for step in game.legal_steps().filter(|&step| metric.joins(last, step)) {
            let mut next = game.clone();
            if next.play(step).is_ok() && seen.insert(next.position().clone()) {
                ends.push(([&steps[..], &[step]].concat(), next.position().clone()));
            }
        }
    }
    ends
}
