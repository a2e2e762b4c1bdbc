//! Everything that is known about one puzzle, and the way to learn more.

mod inquiry;

use std::collections::BTreeMap;

use num_bigint::BigUint;
use slide_model::{Method, Metric, Position, Puzzle, Statistic};

use self::inquiry::Inquiry;
use crate::tiles::ida::Kits;
use crate::{Answer, Bounds, Budget, Limit, Resources, UnsolvableReason, solve};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Question {
    /// The optimal count. The puzzle must have a target, as for `Route`.
    Moves(Metric),
    /// The same, but bounds will do if a proof does not come at once.
    Estimate(Metric),
    Route(Metric, Method),
    Statistic(Statistic),
    /// The configurations, the components and the diameter, as far as they come cheap.
    Overview(Metric),
    /// The farthest from the target that the start can get. The puzzle must have a target.
    HardestStart(Metric),
}

impl Question {
    /// How to ask for a count that nobody insists on.
    pub fn count_or_estimate(puzzle: &Puzzle, metric: Metric) -> Self {
        if solve::is_too_big_for_a_proof(puzzle) {
            Self::Estimate(metric)
        } else {
            Self::Moves(metric)
        }
    }

    pub fn exact(self) -> Self {
        match self {
            Self::Estimate(metric) => Self::Moves(metric),
            other => other,
        }
    }
}

/// A start that is harder than the puzzle's own.
#[derive(Clone, Debug)]
pub struct HardestStart {
    pub position: Position,
    /// In every metric that suits the puzzle.
    pub optima: BTreeMap<Metric, u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Findings {
    counts: BTreeMap<Metric, Answer>,
    estimates: BTreeMap<Metric, Result<(), Limit>>,
    routes: BTreeMap<(Metric, Method), Answer>,
    statistics: BTreeMap<Statistic, Result<BigUint, Limit>>,
    overviews: BTreeMap<Metric, Result<(), Limit>>,
    hardest: BTreeMap<Metric, Result<Option<HardestStart>, Limit>>,
}

/// Searches for the answer to the question and adds it to the findings, unless it is settled.
pub fn search(
    puzzle: &Puzzle,
    question: Question,
    findings: &mut Findings,
    resources: &Resources,
    budget: &Budget,
) {
    if findings.is_settled(question) {
        return;
    }
    let mut inquiry = Inquiry { findings, puzzle, resources, budget };
    inquiry.pursue(question);
    // Tables that were kept for other puzzles must not cost this one its answer.
    if inquiry.findings.limit(question) == Some(Limit::Memory)
        && !budget.is_trial
        && resources.cache::<Kits>().release_idle()
    {
        inquiry.pursue(question);
    }
}

impl Findings {
    /// Takes on what another search of the same puzzle found, but nothing that was cancelled.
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
        merge(&mut self.statistics, &other.statistics, |statistic| {
            statistic.as_ref().err().copied()
        });
        merge(&mut self.overviews, &other.overviews, |overview| overview.err());
        merge(&mut self.hardest, &other.hardest, |hardest| hardest.as_ref().err().copied());
    }

    /// The steps in all the routes held, which is most of the memory that this takes.
    pub fn route_steps(&self) -> usize {
        self.routes.values().filter_map(Answer::route).map(|route| route.steps.len()).sum()
    }

    pub fn count(&self, metric: Metric) -> Option<&Answer> {
        self.counts.get(&metric)
    }

    pub fn route(&self, metric: Metric, method: Method) -> Option<&Answer> {
        self.routes.get(&(metric, method))
    }

    pub fn statistic(&self, statistic: Statistic) -> Option<&BigUint> {
        self.statistics.get(&statistic)?.as_ref().ok()
    }

    /// `None` too if the question is settled, and no start is harder.
    pub fn hardest_start(&self, metric: Metric) -> Option<&HardestStart> {
        self.hardest.get(&metric)?.as_ref().ok()?.as_ref()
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
        let mut best = Bounds::default();
        for (other, answer) in self.answers() {
            let Some(bounds) = answer.bounds() else { continue };
            if other.never_exceeds(metric) {
                best.lower = best.lower.max(bounds.lower);
            }
            let ceiling = bounds.upper.filter(|_| metric.never_exceeds(other));
            let measured = answer.route().map(|route| route.length(metric));
            best.upper = [best.upper, ceiling, measured].into_iter().flatten().min();
        }
        best
    }

    /// What ran out when this was last pursued.
    pub fn limit(&self, question: Question) -> Option<Limit> {
        self.outcome(question)?.err()
    }

    /// Whether a larger budget would change nothing.
    pub fn is_settled(&self, question: Question) -> bool {
        self.outcome(question) == Some(Ok(()))
    }

    fn outcome(&self, question: Question) -> Option<Result<(), Limit>> {
        let limit = match question {
            Question::Moves(metric) => self.count(metric)?.limit(),
            Question::Estimate(metric) if self.is_settled(Question::Moves(metric)) => None,
            Question::Estimate(metric) => self.estimates.get(&metric)?.err(),
            Question::Route(metric, method) => self.route(metric, method)?.limit(),
            Question::Statistic(statistic) => {
                self.statistics.get(&statistic)?.as_ref().err().copied()
            }
            Question::Overview(metric) => self.overviews.get(&metric)?.err(),
            Question::HardestStart(metric) => self.hardest.get(&metric)?.as_ref().err().copied(),
        };
        Some(limit.map_or(Ok(()), Err))
    }

    fn answers(&self) -> impl Iterator<Item = (Metric, &Answer)> {
        let counts = self.counts.iter().map(|(&metric, answer)| (metric, answer));
        counts.chain(self.routes.iter().map(|(&(metric, _), answer)| (metric, answer)))
    }
}
