//! Which searches are needed to check an entry.

use slide_model::{Claim, Metric, Statistic};
use slide_solver::Question;

use crate::distinct::distinct;
use crate::entry::Entry;

/// What `check` must find out. The most important come first, since they share one time limit.
pub fn for_check(entry: &Entry, count_states: bool) -> Vec<Question> {
    let count = |metric: Metric| match &entry.puzzle {
        Some(puzzle) if entry.expected_metrics().all(|expected| expected != metric) => {
            Question::count_or_estimate(puzzle, metric)
        }
        _ => Question::Moves(metric),
    };
    let own = entry.has_target().then(|| entry.own_metric());
    let needed = distinct(entry.expected_metrics().chain(own)).into_iter().map(count);
    let statistics = entry.expectations.iter().filter_map(|expectation| match expectation.claim {
        Claim::Graph(statistic, _) => Some(Question::Statistic(statistic)),
        _ => None,
    });
    let states =
        (count_states && entry.puzzle.is_some()).then_some(Question::Statistic(Statistic::States));
    let reported = entry.reported_metrics().into_iter().map(count);
    let expects_unsolvable = entry.expectations.iter().any(|it| it.claim == Claim::Unsolvable);
    let nearest = own.filter(|_| !expects_unsolvable).map(|_| Question::NearestApproach);
    let mut questions =
        distinct(needed.chain(statistics).chain(states).chain(reported).chain(nearest));
    // Pushes are much the cheapest to count, and give the verdict where steps would use up the time.
    questions.sort_by_key(|&question| question != Question::Moves(Metric::Pushes));
    questions
}

/// The questions of [`for_check`] that ask for an optimal number of moves.
pub fn for_counts(entry: &Entry) -> Vec<Question> {
    let mut questions = for_check(entry, false);
    questions.retain(|question| matches!(question, Question::Moves(_) | Question::Estimate(_)));
    questions
}
