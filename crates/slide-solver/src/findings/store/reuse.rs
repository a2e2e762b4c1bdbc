//! What a later run may take from remembered findings.

use slide_model::{Method, Puzzle};

use super::Findings;
use crate::answer::Answer;
use crate::findings::inference::equivalent_metrics;
use crate::findings::question::Question;

impl Findings {
    /// What a search for this question alone would have found, if that is settled here and no larger budget
    /// could better it. The rest is left out, so that a result does not depend on what was asked before.
    pub fn final_answer(&self, puzzle: &Puzzle, question: Question) -> Option<Self> {
        let mut part = Self::default();
        let disproof = |metric| {
            let own = self.count(metric).filter(|it| matches!(it, Answer::Unsolvable(_)));
            own.cloned().or(self.unsolvable().cloned().map(Answer::Unsolvable))
        };
        let settled = |answer: Option<&Answer>, metric| {
            answer.filter(|it| it.limit().is_none()).cloned().or_else(|| disproof(metric))
        };
        let mut add_count = |metric, answer: &Answer| {
            equivalent_metrics(puzzle, metric)
                .into_iter()
                .for_each(|it| part.record_count(it, answer));
        };
        match question {
            Question::Verdict(metric) if settled(self.count(metric), metric).is_none() => {
                let (metric, proof) = self.answers().find(|(_, answer)| answer.is_solvable())?;
                part.record_bounding_route(metric, proof);
            }
            Question::Verdict(metric) | Question::Moves(metric) | Question::Estimate(metric) => {
                add_count(metric, &settled(self.count(metric), metric)?);
            }
            Question::Route(metric, Method::Optimal) | Question::Plan(metric) => {
                let answer = settled(self.route(metric, Method::Optimal), metric)?;
                add_count(metric, &answer);
                part.record_route(metric, Method::Optimal, answer);
            }
            // Whoever asks for A* wants to see it at work.
            Question::Route(_, Method::AStar) => return None,
            Question::Route(metric, method) => {
                part.record_route(metric, method, settled(self.route(metric, method), metric)?);
            }
            Question::Statistic(statistic) => {
                part.record_statistic(statistic, Ok(self.statistic(statistic)?.clone()));
            }
            Question::Overview(metric) => {
                part.record_overview(metric, *self.overviews.get(&metric)?);
                part.statistics
                    .extend(self.statistics.clone().into_iter().filter(|it| it.1.is_ok()));
            }
            Question::Structure(metric) => {
                part.record_structure(metric, self.structures.get(&metric)?.clone());
            }
            Question::HardestStart(metric)
            | Question::HardestStartIfCheap(metric)
            | Question::HardestArrangement(metric) => {
                for question in [question, Question::HardestStart(metric)] {
                    let found = self.hardest_starts.get(&question).filter(|it| it.is_ok());
                    part.hardest_starts.extend(found.map(|found| (question, found.clone())));
                }
            }
            // They may be only those that there was time for.
            Question::Neighbours(_) | Question::NeighboursIfCheap(_) => return None,
            Question::Idle(metric, block) => {
                part.record_idle(metric, block, *self.idle_blocks.get(&(metric, block))?);
            }
            Question::NearestApproach => part.nearest_approach = self.nearest_approach,
        }
        part.is_settled(question).then_some(part)
    }

    /// Whether every route solves the puzzle, in the number of moves that is claimed for it.
    pub fn routes_hold_for(&self, puzzle: &Puzzle) -> bool {
        let choices = Vec::from_iter(puzzle.choices());
        self.answers().all(|(metric, answer)| {
            answer.route().is_none_or(|route| {
                route.steps.iter().all(|step| choices.binary_search(&step.block).is_ok())
                    && route.replay(puzzle).is_ok()
                    && answer.bounds().and_then(|it| it.upper) == Some(route.length(metric))
            })
        })
    }
}
