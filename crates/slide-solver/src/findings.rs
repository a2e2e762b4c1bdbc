//! Everything that is known about one puzzle, and the way to learn more.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use slide_model::{Figure, Method, Metric, Puzzle};

use crate::{Answer, Bounds, Budget, Limit, Reason, Resources, graph, solve};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Question {
    /// The optimal count. The puzzle must have a target, as for `Route`.
    Moves(Metric),
    Route(Metric, Method),
    Figure(Figure),
}

#[derive(Clone, Debug, Default)]
pub struct Findings {
    counts: BTreeMap<Metric, Answer>,
    routes: BTreeMap<(Metric, Method), Answer>,
    figures: BTreeMap<Figure, Result<BigUint, Limit>>,
}

impl Findings {
    /// Searches for the answer, unless it is settled already.
    pub fn pursue(
        &mut self,
        puzzle: &Puzzle,
        question: Question,
        resources: &Resources,
        budget: &Budget,
    ) {
        if self.is_settled(question) {
            return;
        }
        match question {
            Question::Moves(metric) => {
                let answer = self.inferred(puzzle, metric);
                let answer =
                    answer.unwrap_or_else(|| solve::count(puzzle, metric, resources, budget));
                self.record_count(metric, answer);
            }
            Question::Route(metric, method) => {
                let answer = match self.unsolvable() {
                    Some(reason) => Answer::Unsolvable(reason.clone()),
                    None => solve::route(puzzle, metric, method, resources, budget),
                };
                if !matches!(answer, Answer::Solvable { limit: None, .. }) {
                    self.record_count(metric, answer.clone());
                }
                self.routes.insert((metric, method), answer);
            }
            Question::Figure(figure) => match (figure, self.unsolvable()) {
                (Figure::States, Some(&Reason::Exhausted { states: Some(states) })) => {
                    self.figures.insert(figure, Ok(states.into()));
                }
                _ => match graph::measure(puzzle, figure, resources, budget) {
                    Ok(found) => {
                        self.figures.extend(found.into_iter().map(|(f, value)| (f, Ok(value))));
                    }
                    Err(limit) => drop(self.figures.insert(figure, Err(limit))),
                },
            },
        }
    }

    /// Takes on what another search of the same puzzle found, but nothing that was cancelled.
    pub fn absorb(&mut self, other: &Self) {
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
        merge(&mut self.routes, &other.routes, Answer::limit);
        merge(&mut self.figures, &other.figures, |figure| figure.as_ref().err().copied());
    }

    /// The steps in all the routes held, which is most of the memory that this takes.
    pub fn route_steps(&self) -> usize {
        self.counts
            .values()
            .chain(self.routes.values())
            .filter_map(Answer::route)
            .map(|route| route.steps.len())
            .sum()
    }

    pub fn count(&self, metric: Metric) -> Option<&Answer> {
        self.counts.get(&metric)
    }

    pub fn route(&self, metric: Metric, method: Method) -> Option<&Answer> {
        self.routes.get(&(metric, method))
    }

    pub fn figure(&self, figure: Figure) -> Option<&BigUint> {
        self.figures.get(&figure)?.as_ref().ok()
    }

    pub fn is_solvable(&self) -> bool {
        self.counts.values().chain(self.routes.values()).any(Answer::is_solvable)
    }

    pub fn unsolvable(&self) -> Option<&Reason> {
        self.counts.values().find_map(|answer| match answer {
            Answer::Unsolvable(reason) => Some(reason),
            _ => None,
        })
    }

    /// The best bounds on the optimum, given what is known in every metric.
    pub fn bounds(&self, metric: Metric) -> Bounds {
        let mut best = Bounds::default();
        for (&other, answer) in &self.counts {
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
            Question::Route(metric, method) => self.route(metric, method)?.limit(),
            Question::Figure(figure) => self.figures.get(&figure)?.as_ref().err().copied(),
        };
        Some(limit.map_or(Ok(()), Err))
    }

    /// An answer that follows from those in other metrics.
    fn inferred(&self, puzzle: &Puzzle, metric: Metric) -> Option<Answer> {
        if let Some(reason) = self.unsolvable() {
            return Some(Answer::Unsolvable(reason.clone()));
        }
        // With one gap a tile can only take one step, so these three metrics agree.
        let agree = |other: Metric| metric != Metric::Multi && other != Metric::Multi;
        let settled =
            self.counts.iter().find(|(other, answer)| agree(**other) && answer.limit().is_none());
        settled.filter(|_| puzzle.is_tile_puzzle()).map(|(_, answer)| answer.clone())
    }

    fn record_count(&mut self, metric: Metric, answer: Answer) {
        if !self.is_settled(Question::Moves(metric)) {
            self.counts.insert(metric, answer);
        }
    }
}
