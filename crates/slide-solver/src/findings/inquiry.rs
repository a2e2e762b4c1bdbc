//! Which searches a question takes, and what to fall back on when a proof does not come.

use std::time::Duration;

use num_bigint::BigUint;
use slide_model::{Method, Metric, Puzzle, Statistic};

use super::{Findings, HardestStart, Question};
use crate::answer::Wanted;
use crate::solve;
use crate::{Answer, Budget, Limit, Resources, UnsolvableReason, check_method, graph};

/// What an estimate spends on trying for a proof.
const BRIEF_PROOF: Duration = Duration::from_millis(500);
/// What a proof leaves for finding any route at all, unless that is much of its time.
const FALLBACK: Duration = Duration::from_millis(1500);

/// What an overview spends, and the largest graph that it takes on.
const OVERVIEW: Duration = Duration::from_secs(1);
const OVERVIEW_VERTICES: usize = 500_000;

/// Findings at work on a question.
pub struct Inquiry<'a> {
    pub findings: &'a mut Findings,
    pub puzzle: &'a Puzzle,
    pub resources: &'a Resources,
    pub budget: &'a Budget,
}

impl Inquiry<'_> {
    pub fn pursue(&mut self, question: Question) {
        let budget = self.budget;
        match question {
            Question::Moves(metric) => self.prove_or_bound(metric, Wanted::Count),
            Question::Route(metric, Method::Optimal) => self.prove_or_bound(metric, Wanted::Route),
            Question::Route(metric, method) => self.find_route(metric, method, budget),
            Question::Estimate(metric) => {
                self.prove(metric, Wanted::Count, &budget.at_most(BRIEF_PROOF));
                self.find_any_route(metric);
                self.findings
                    .estimates
                    .extend(self.twins(metric).into_iter().map(|twin| (twin, budget.check())));
            }
            Question::Statistic(statistic) => self.measure(statistic),
            Question::Overview(metric) => self.take_overview(metric),
            Question::HardestStart(metric) => {
                let hardest = self.hardest_start(metric);
                self.findings.hardest.insert(metric, hardest);
            }
        }
    }

    fn prove_or_bound(&mut self, metric: Metric, wanted: Wanted) {
        let budget = self.budget;
        if budget.is_trial {
            return self.prove(metric, wanted, budget);
        }
        let for_proof = budget.time_left().map(|left| left - FALLBACK.min(left / 3));
        self.prove(metric, wanted, &budget.with_time(for_proof));
        self.find_any_route(metric);
    }

    fn prove(&mut self, metric: Metric, wanted: Wanted, budget: &Budget) {
        let answer = match self.findings.unsolvable() {
            Some(reason) => Answer::Unsolvable(reason.clone()),
            None => solve::optimal(self.puzzle, metric, wanted, self.resources, budget),
        };
        let count = match answer {
            Answer::Optimal { length, .. } => Answer::Optimal { length, route: None },
            ref other => other.clone(),
        };
        let lower = |answer: &Answer| answer.bounds().map(|bounds| bounds.lower);
        for twin in self.twins(metric) {
            let known = self.findings.counts.entry(twin).or_insert_with(|| count.clone());
            if known.limit().is_some() && (count.limit().is_none() || lower(&count) >= lower(known))
            {
                *known = count.clone();
            }
        }
        if wanted == Wanted::Route {
            self.keep_route(metric, Method::Optimal, answer);
        }
    }

    /// For an upper bound, if there is none yet.
    fn find_any_route(&mut self, metric: Metric) {
        // The human methods take time only in proportion to their routes, so they need no clock.
        for (method, budget) in [
            (Method::Quick, self.budget.at_most(FALLBACK)),
            (Method::Fringe, self.budget.with_time(None)),
        ] {
            let findings = &self.findings;
            let is_needed =
                findings.unsolvable().is_none() && findings.bounds(metric).upper.is_none();
            let is_new = findings.limit(Question::Route(metric, method)) != Some(Limit::Work);
            if is_needed
                && is_new
                && budget.check().is_ok()
                && check_method(method, self.puzzle).is_ok()
            {
                self.find_route(metric, method, &budget);
            }
        }
    }

    fn find_route(&mut self, metric: Metric, method: Method, budget: &Budget) {
        let answer = match self.findings.unsolvable() {
            Some(reason) => Answer::Unsolvable(reason.clone()),
            None => solve::by_method(self.puzzle, metric, method, self.resources, budget),
        };
        self.keep_route(metric, method, answer);
    }

    /// Of a route that memory could not show, only the length is kept.
    fn keep_route(&mut self, metric: Metric, method: Method, mut answer: Answer) {
        let most_steps = self.resources.max_route_steps();
        if answer.route().is_some_and(|route| route.steps.len() > most_steps)
            && let Some(bounds) = answer.bounds()
        {
            answer = Answer::Solvable { bounds, route: None, limit: Some(Limit::Memory) };
        }
        self.findings.routes.insert((metric, method), answer);
    }

    fn measure(&mut self, statistic: Statistic) {
        let found = match (statistic, self.findings.unsolvable()) {
            (Statistic::States, Some(&UnsolvableReason::Exhausted { states: Some(states) })) => {
                Ok(vec![(statistic, states.into())])
            }
            _ => graph::measure(self.puzzle, statistic, self.resources, self.budget),
        };
        match found {
            Ok(found) => self.note(found),
            Err(limit) => drop(self.findings.statistics.insert(statistic, Err(limit))),
        }
    }

    fn hardest_start(&self, metric: Metric) -> Result<Option<HardestStart>, Limit> {
        let goal_distances =
            graph::goal_distances(self.puzzle, metric, self.resources, self.budget)?;
        let Some(goal_distances) = goal_distances.filter(|it| it.hardest_optimum > it.optimum)
        else {
            return Ok(None);
        };
        let harder = self.puzzle.starting_from(goal_distances.hardest_start.clone());
        let optimum = |metric| {
            let answer =
                solve::optimal(&harder, metric, Wanted::Count, self.resources, self.budget);
            answer
                .optimum()
                .map(|length| (metric, length))
                .ok_or(answer.limit().unwrap_or(Limit::Time))
        };
        let optima =
            Metric::ALL.into_iter().filter(|metric| metric.applies_to(&harder)).map(optimum);
        Ok(Some(HardestStart {
            optima: optima.collect::<Result<_, _>>()?,
            position: goal_distances.hardest_start,
        }))
    }

    /// What does not come cheap is passed over, and is no failure.
    fn take_overview(&mut self, metric: Metric) {
        let (budget, memory) = (self.budget.at_most(OVERVIEW), &self.resources.memory);
        let census =
            graph::ConfigurationCount::take(self.puzzle, Some(OVERVIEW_VERTICES), memory, &budget);
        if let Ok(graph::ConfigurationCount::Exactly(count)) = census {
            if count <= OVERVIEW_VERTICES.into() {
                let found = graph::measure(
                    self.puzzle,
                    Statistic::Diameter(metric),
                    self.resources,
                    &budget,
                );
                self.note(found.unwrap_or_default());
            }
            self.note(vec![(Statistic::Configurations, count)]);
        }
        self.findings.overviews.insert(metric, self.budget.check());
    }

    fn note(&mut self, found: Vec<(Statistic, BigUint)>) {
        self.findings
            .statistics
            .extend(found.into_iter().map(|(statistic, value)| (statistic, Ok(value))));
    }

    /// The metrics with the same optimum as this one. With one gap, a tile can only take one step.
    fn twins(&self, metric: Metric) -> Vec<Metric> {
        match metric != Metric::Multi && self.puzzle.is_tile_puzzle() {
            true => vec![Metric::Unit, Metric::Straight, Metric::Finger],
            false => vec![metric],
        }
    }
}
