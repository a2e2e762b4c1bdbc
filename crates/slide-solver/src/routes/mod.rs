//! The quick search for block puzzles: it finds some route in a fixed amount of work, with no proof
//! that the route is shortest.
//!
//! It is a breadth-first search at first, and then a greedy best-first search with a bucket queue.
//! The way to a goal often leads away from it, so the greedy search does not just take the state
//! with the best heuristic value. It expands states from many buckets in each round, and more from
//! the better ones.

mod bucket_queue;
mod heuristic;
mod search;
#[cfg(test)]
mod tests;
mod tree;

use slide_model::{Metric, Puzzle};

use self::search::{DEFAULT_WORK, solve_within};
use crate::answer::Answer;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;

/// The puzzle must have a target.
pub fn solve(
    puzzle: &Puzzle,
    metric: Metric,
    resources: &Resources,
    budget: &Budget,
) -> Result<Answer, Limit> {
    solve_within(DEFAULT_WORK, puzzle, metric, resources, budget)
}
