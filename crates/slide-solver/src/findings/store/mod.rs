//! Holds everything that is known about one puzzle.

mod reuse;

use std::collections::BTreeMap;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use slide_model::{BlockId, Method, Metric, Position, Route, Statistic};

use super::inference::best_bounds;
use super::question::Question;
use crate::answer::{Answer, Bounds, UnsolvableReason};
use crate::graph::Structure;
use crate::limit::Limit;
use crate::near::Neighbours;
use crate::nearest::NearestApproach;

/// A start that is harder than the puzzle's own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HardestStart {
    pub position: Position,
    /// Its optimum in every metric that applies to the puzzle.
    pub optima: BTreeMap<Metric, u32>,
}

/// The results of the searches on one puzzle. [`search`](crate::search) adds to them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Findings {
    /// The answers to [`Question::Moves`].
    counts: BTreeMap<Metric, Answer>,
    /// Whether each estimate was completed. Its bounds are in `counts` and `routes`.
    estimates: BTreeMap<Metric, Result<(), Limit>>,
    routes: BTreeMap<(Metric, Method), Answer>,
    /// The best routes that were found beside a proof. They depend on timing, so they settle no
    /// question.
    bounding_routes: BTreeMap<Metric, Answer>,
    /// By the last search with [`Method::AStar`].
    expanded_nodes: Option<u64>,
    statistics: BTreeMap<Statistic, Result<BigUint, Limit>>,
    /// Whether each overview was completed. Its figures are in `statistics`.
    overviews: BTreeMap<Metric, Result<(), Limit>>,
    /// There is none if the puzzle is unsolvable, or too large.
    structures: BTreeMap<Metric, Result<Option<Structure>, Limit>>,
    /// The answers to the questions that ask for a harder start.
    hardest_starts: BTreeMap<Question, Result<Option<HardestStart>, Limit>>,
    /// The answers to the questions that ask for neighbours.
    neighbours: BTreeMap<Question, Result<Neighbours, Limit>>,
    idle_blocks: BTreeMap<(Metric, BlockId), Result<bool, Limit>>,
    nearest_approach: Option<Result<Option<NearestApproach>, Limit>>,
}

impl Findings {
    /// Adds what another search of the same puzzle found. Settled results are kept, and the results
    /// of cancelled searches are ignored.
    pub fn merge(&mut self, other: &Self) {
        fn merge<K: Ord + Copy, V: Clone>(
            ours: &mut BTreeMap<K, V>,
            theirs: &BTreeMap<K, V>,
            limit: fn(&V) -> Option<Limit>,
        ) {
            for (&key, value) in
                theirs.iter().filter(|(_, value)| limit(value) != Some(Limit::Cancelled))
            {
                if ours.get(&key).is_none_or(|known| limit(known).is_some()) {
                    ours.insert(key, value.clone());
                }
            }
        }
        merge(&mut self.counts, &other.counts, Answer::limit);
        merge(&mut self.estimates, &other.estimates, |estimate| estimate.err());
        merge(&mut self.routes, &other.routes, Answer::limit);
        self.merge_bounding_routes(other);
        self.expanded_nodes = other.expanded_nodes.or(self.expanded_nodes);
        merge(&mut self.statistics, &other.statistics, |statistic| {
            statistic.as_ref().err().copied()
        });
        merge(&mut self.overviews, &other.overviews, |overview| overview.err());
        merge(&mut self.structures, &other.structures, |it| it.as_ref().err().copied());
        merge(&mut self.hardest_starts, &other.hardest_starts, |hardest| {
            hardest.as_ref().err().copied()
        });
        merge(&mut self.neighbours, &other.neighbours, |it| it.as_ref().err().copied());
        merge(&mut self.idle_blocks, &other.idle_blocks, |is_idle| is_idle.err());
        let theirs = other.nearest_approach.filter(|&it| it != Err(Limit::Cancelled));
        self.nearest_approach =
            self.nearest_approach.filter(Result::is_ok).or(theirs).or(self.nearest_approach);
    }

    /// Adds only the routes that a search has found beside its proof. That search may still be
    /// running, so the limits that its trial reached must not be shown.
    pub fn merge_bounding_routes(&mut self, other: &Self) {
        for (&metric, answer) in &other.bounding_routes {
            self.record_bounding_route(metric, answer);
        }
    }

    /// The steps in all the routes held, which is most of the memory that this takes.
    pub fn route_steps(&self) -> usize {
        self.answers().filter_map(|(_, answer)| answer.route()).map(|route| route.steps.len()).sum()
    }

    pub fn count(&self, metric: Metric) -> Option<&Answer> {
        self.counts.get(&metric)
    }

    pub fn route(&self, metric: Metric, method: Method) -> Option<&Answer> {
        self.routes.get(&(metric, method))
    }

    /// Of the routes that were found beside a proof in any metric, the shortest in this one.
    pub fn bounding_route(&self, metric: Metric) -> Option<&Route> {
        self.bounding_routes
            .values()
            .filter_map(Answer::route)
            .min_by_key(|route| route.length(metric))
    }

    pub fn expanded_nodes(&self) -> Option<u64> {
        self.expanded_nodes
    }

    pub fn statistic(&self, statistic: Statistic) -> Option<&BigUint> {
        self.statistics.get(&statistic)?.as_ref().ok()
    }

    pub fn structure(&self, metric: Metric) -> Option<&Structure> {
        self.structures.get(&metric)?.as_ref().ok()?.as_ref()
    }

    /// This is also `None` if the question is settled and no start is harder.
    pub fn hardest_start(&self, question: Question) -> Option<&HardestStart> {
        self.hardest_starts.get(&question)?.as_ref().ok()?.as_ref()
    }

    pub fn neighbours(&self, metric: Metric) -> Option<&Neighbours> {
        self.neighbours.get(&Question::Neighbours(metric))?.as_ref().ok()
    }

    pub fn is_idle(&self, metric: Metric, block: BlockId) -> bool {
        self.idle_blocks.get(&(metric, block)) == Some(&Ok(true))
    }

    pub fn nearest_approach(&self) -> Option<NearestApproach> {
        self.nearest_approach?.ok()?
    }

    pub fn is_solvable(&self) -> bool {
        self.answers().any(|(_, answer)| answer.is_solvable())
    }

    pub fn unsolvable(&self) -> Option<&UnsolvableReason> {
        self.answers().find_map(|(_, answer)| match answer {
            Answer::Unsolvable(reason) => Some(reason),
            _ => None,
        })
    }

    /// The best bounds on the optimum, given what is known in every metric and by every method.
    pub fn bounds(&self, metric: Metric) -> Bounds {
        best_bounds(metric, self.answers())
    }

    /// The limit that stopped the last search for this question.
    pub fn limit(&self, question: Question) -> Option<Limit> {
        self.outcome(question)?.err()
    }

    /// Whether a larger budget would change nothing.
    pub fn is_settled(&self, question: Question) -> bool {
        self.outcome(question) == Some(Ok(()))
    }

    /// `None` if the question has not been searched for.
    fn outcome(&self, question: Question) -> Option<Result<(), Limit>> {
        let limit = match question {
            Question::Verdict(_) if self.is_solvable() || self.unsolvable().is_some() => None,
            Question::Verdict(metric) | Question::Moves(metric) => self.count(metric)?.limit(),
            Question::Estimate(metric) if self.is_settled(Question::Moves(metric)) => None,
            Question::Estimate(metric) => self.estimates.get(&metric)?.err(),
            Question::Route(metric, method) => self.route(metric, method)?.limit(),
            Question::Plan(metric) if self.is_settled(Question::Route(metric, Method::Quick)) => {
                None
            }
            Question::Plan(metric) => self.route(metric, Method::Optimal)?.limit(),
            Question::Statistic(statistic) => {
                self.statistics.get(&statistic)?.as_ref().err().copied()
            }
            Question::Overview(metric) => self.overviews.get(&metric)?.err(),
            Question::Structure(metric) => self.structures.get(&metric)?.as_ref().err().copied(),
            Question::HardestStart(_)
            | Question::HardestStartIfCheap(_)
            | Question::HardestArrangement(_) => {
                self.hardest_starts.get(&question)?.as_ref().err().copied()
            }
            Question::Neighbours(_) | Question::NeighboursIfCheap(_) => {
                self.neighbours.get(&question)?.as_ref().err().copied()
            }
            Question::Idle(metric, block) => self.idle_blocks.get(&(metric, block))?.err(),
            Question::NearestApproach if self.is_solvable() => None,
            Question::NearestApproach => self.nearest_approach?.err(),
        };
        Some(limit.map_or(Ok(()), Err))
    }

    fn answers(&self) -> impl Iterator<Item = (Metric, &Answer)> {
        let counts = self
            .counts
            .iter()
            .chain(&self.bounding_routes)
            .map(|(&metric, answer)| (metric, answer));
        counts.chain(self.routes.iter().map(|(&(metric, _), answer)| (metric, answer)))
    }
}

/// How searches store their results.
impl Findings {
    /// Keeps the answer, without an optimal route, unless a settled answer or a better lower bound
    /// is known already.
    pub(super) fn record_count(&mut self, metric: Metric, answer: &Answer) {
        let count = match *answer {
            Answer::Optimal { length, .. } => Answer::Optimal { length, route: None },
            ref other => other.clone(),
        };
        let lower = |answer: &Answer| answer.bounds().map(|bounds| bounds.lower);
        let replaces = |known: &Answer| {
            known.limit().is_some() && (count.limit().is_none() || lower(&count) >= lower(known))
        };
        if self.counts.get(&metric).is_none_or(replaces) {
            self.counts.insert(metric, count);
        }
    }

    pub(super) fn record_estimate(&mut self, metric: Metric, outcome: Result<(), Limit>) {
        self.estimates.insert(metric, outcome);
    }

    pub(super) fn record_route(&mut self, metric: Metric, method: Method, answer: Answer) {
        self.routes.insert((metric, method), answer);
    }

    /// Keeps the shorter route and the higher lower bound.
    pub(super) fn record_bounding_route(&mut self, metric: Metric, answer: &Answer) {
        let known = self.bounding_routes.entry(metric).or_insert_with(|| answer.clone());
        let bounds = best_bounds(metric, [(metric, &*known), (metric, answer)].into_iter());
        let route = known
            .route()
            .into_iter()
            .chain(answer.route())
            .min_by_key(|route| route.length(metric));
        *known = Answer::Solvable { bounds, route: route.cloned(), limit: None };
    }

    pub(super) fn record_expanded_nodes(&mut self, count: u64) {
        self.expanded_nodes = Some(count);
    }

    pub(super) fn record_statistic(&mut self, statistic: Statistic, value: Result<BigUint, Limit>) {
        self.statistics.insert(statistic, value);
    }

    pub(super) fn record_overview(&mut self, metric: Metric, outcome: Result<(), Limit>) {
        self.overviews.insert(metric, outcome);
    }

    pub(super) fn record_structure(
        &mut self,
        metric: Metric,
        structure: Result<Option<Structure>, Limit>,
    ) {
        self.structures.insert(metric, structure);
    }

    pub(super) fn record_hardest_start(
        &mut self,
        question: Question,
        hardest: Result<Option<HardestStart>, Limit>,
    ) {
        self.hardest_starts.insert(question, hardest);
    }

    pub(super) fn record_neighbours(
        &mut self,
        question: Question,
        neighbours: Result<Neighbours, Limit>,
    ) {
        self.neighbours.insert(question, neighbours);
    }

    pub(super) fn record_idle(
        &mut self,
        metric: Metric,
        block: BlockId,
        is_idle: Result<bool, Limit>,
    ) {
        self.idle_blocks.insert((metric, block), is_idle);
    }

    pub(super) fn record_nearest_approach(
        &mut self,
        nearest: Result<Option<NearestApproach>, Limit>,
    ) {
        self.nearest_approach = Some(nearest);
    }
}
