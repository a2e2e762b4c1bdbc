//! Runs the heuristic search beside a slow exact search, so that solvability is known before the optimum.
//!
//! The route search runs between the layers of the exact search until it has any route. If
//! the proof then does not finish, the time that is left goes to shortening that route.

use std::time::Duration;

use slide_model::{Metric, Puzzle};

use super::store::Findings;
use crate::answer::{Answer, Bounds};
use crate::budget::Budget;
use crate::resources::Resources;
use crate::routes::RouteSearch;
use crate::solve::with_checked_route;

/// A proof runs alone for this long, but for at most a tenth of the time limit.
const HEAD_START: Duration = Duration::from_secs(1);
/// After a round that finds no route, the proof runs this many times as long. The puzzle may be
/// unsolvable, or within reach of the proof, and then every round is wasted.
const PROOF_TIME_PER_ROUTE_TIME: u32 = 20;
/// If a proof ends early, as when memory runs out, the route search spends at most this effort.
const MAX_EFFORT: u32 = 4;

pub struct Bounding<'a> {
    puzzle: &'a Puzzle,
    metric: Metric,
    search: RouteSearch<'a>,
    resources: &'a Resources,
    /// The reading of the clock before which the route search does not run again.
    next_turn: Duration,
    /// The rounds of the first unit of effort, which find most routes, do not wait beyond this
    /// reading. It is a third of the way to the time limit.
    latest_turn: Duration,
    findings: &'a mut Findings,
    on_update: &'a mut dyn FnMut(&Findings),
}

impl<'a> Bounding<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        metric: Metric,
        resources: &'a Resources,
        budget: &Budget,
        findings: &'a mut Findings,
        on_update: &'a mut dyn FnMut(&Findings),
    ) -> Self {
        let head_start = budget.time_left().map_or(HEAD_START, |left| HEAD_START.min(left / 10));
        let search = RouteSearch::new(puzzle, metric).without_exact_search();
        let latest_turn = budget.time_left().map_or(Duration::MAX, |left| budget.now() + left / 3);
        Self {
            puzzle,
            metric,
            search,
            resources,
            next_turn: budget.now() + head_start,
            latest_turn,
            findings,
            on_update,
        }
    }

    /// Takes a turn between two layers of the proof, which has shown this lower bound.
    pub fn before_layer(&mut self, at_least: u32, budget: &Budget) {
        let began = budget.now();
        if began < self.next_turn {
            return;
        }
        if self.findings.bounds(self.metric).upper.is_none() {
            let outcome = self.search.run_round(self.resources, budget);
            let after_pause = budget.now() + (budget.now() - began) * PROOF_TIME_PER_ROUTE_TIME;
            self.next_turn = match outcome {
                Err(_) => Duration::MAX,
                Ok(()) if self.search.route().is_some() => began,
                Ok(()) if self.search.has_spent(1) => after_pause,
                Ok(()) => after_pause.min(self.latest_turn),
            };
        }
        self.publish(at_least);
    }

    pub fn has_route(&self) -> bool {
        self.search.route().is_some()
    }

    /// Goes on after a proof that did not finish, and that has shown this lower bound.
    pub fn finish(&mut self, at_least: u32, budget: &Budget) {
        // With no lower bound the start may be a goal, which the route search does not test.
        let is_worthwhile = at_least > 0
            && (self.search.route().is_some() || self.findings.bounds(self.metric).upper.is_none());
        let mut outcome = budget.check();
        while is_worthwhile
            && outcome.is_ok()
            && !self.search.has_spent(MAX_EFFORT)
            && self.findings.bounds(self.metric).upper != Some(at_least)
        {
            outcome = self.search.run_round(self.resources, budget);
            self.publish(at_least);
        }
    }

    fn publish(&mut self, at_least: u32) {
        let Some(route) = self.search.route() else { return };
        let bounds = Bounds { lower: at_least, upper: Some(route.length(self.metric)) };
        let answer = Answer::Solvable { bounds, route: Some(route.clone()), limit: None };
        let answer = with_checked_route(self.puzzle, self.metric, answer);
        self.findings.record_bounding_route(self.metric, &answer);
        (self.on_update)(self.findings);
    }
}
