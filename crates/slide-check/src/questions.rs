//! Which searches are needed to check an entry.

use slide_model::{Claim, Game, Interval, Method, Metric, Statistic};
use slide_solver::Question;

use crate::distinct::distinct;
use crate::entry::{Entry, Expectation};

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

/// The fewest questions that give the same diagnostics as those of [`for_check`].
pub fn for_problems(entry: &Entry, count_states: bool) -> Vec<Question> {
    let mut questions = for_check(entry, count_states);
    // The count of a puzzle that starts solved costs nothing, and is what shows that it does.
    if entry.puzzle.as_ref().is_none_or(|it| it.target().is_none() || Game::new(it).is_solved()) {
        return questions;
    }
    let solving = || entry.solutions.iter().filter(|solution| solution.solves);
    let is_claimed = |metric: Metric| {
        let written = solving().map(|solution| solution.route.length(metric).into()).min();
        let known = Interval { least: 0_u32.into(), most: written };
        let is_in_doubt = |it: &Expectation| matches!(&it.claim, Claim::Moves(own, claimed) if *own == metric && claimed.holds_for(&known) != Some(true));
        entry.expectations.iter().any(is_in_doubt)
            || solving().any(|it| it.metric == metric && it.method == Some(Method::Optimal))
    };
    let metric_of = |question: &Question| match *question {
        Question::Moves(metric) | Question::Estimate(metric) => Some(metric),
        _ => None,
    };
    let cheapest = questions.iter().find_map(metric_of);
    questions.retain(|question| metric_of(question).is_none_or(is_claimed));
    if solving().next().is_some() {
        questions.retain(|&question| question != Question::NearestApproach);
    } else if questions.iter().find_map(metric_of) != cheapest {
        questions.splice(..0, cheapest.map(Question::Verdict));
    }
    questions
}

/// The questions of [`for_check`] that ask for an optimal number of moves.
pub fn for_counts(entry: &Entry) -> Vec<Question> {
    let mut questions = for_check(entry, false);
    questions.retain(|question| matches!(question, Question::Moves(_) | Question::Estimate(_)));
    questions
}
