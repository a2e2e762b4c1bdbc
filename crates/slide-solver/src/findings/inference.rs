//! What an answer in one metric implies about the optimum in another.

use slide_model::{Metric, Puzzle};

use crate::answer::{Answer, Bounds};

/// The tightest bounds on the optimum in `metric` that follow from these answers.
///
/// If one metric never counts more moves than another, its lower bounds hold for the other, and
/// the other's upper bounds hold for it. Any route gives an upper bound in every metric.
pub fn best_bounds<'a>(
    metric: Metric,
    answers: impl Iterator<Item = (Metric, &'a Answer)>,
) -> Bounds {
    let mut best = Bounds::default();
    for (other, answer) in answers {
        let Some(bounds) = answer.bounds() else { continue };
        if other.never_exceeds(metric) {
            best.lower = best.lower.max(bounds.lower);
        }
        let implied = bounds.upper.filter(|_| metric.never_exceeds(other));
        let measured = answer.route().map(|route| route.length(metric));
        best.upper = [best.upper, implied, measured].into_iter().flatten().min();
    }
    best
}

/// The metrics that have the same optimum as this one, itself included. With one gap a tile can
/// take only one step at a time, so every metric but `multi` counts steps.
pub fn equivalent_metrics(puzzle: &Puzzle, metric: Metric) -> Vec<Metric> {
    match metric != Metric::Multi && puzzle.is_tile_puzzle() {
        true => vec![Metric::Unit, Metric::Straight, Metric::Finger],
        false => vec![metric],
    }
}
