//! The general engine: exact search for any puzzle, whatever its rules.
//!
//! A move may lead back to a state of any earlier layer, so every visited state is kept, and the
//! search runs from the start alone. It is A*, with a consistent heuristic where one block moves at a
//! time, and otherwise with none. States are expanded in batches of a fixed size, so the route depends
//! neither on the threads nor on the memory.

mod astar;
mod lower_bound;
mod open_list;
mod visited;

use slide_model::{Metric, Route};

use self::astar::AStar;
use self::lower_bound::LowerBound;
pub use self::lower_bound::may_leave_at_once;
use crate::answer::{Answer, UnsolvableReason, Wanted};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::next_layer::{BeforeLayer, NextLayer};
use crate::resources::Resources;
use crate::space::goals::PlacedGoal;
use crate::space::state_space::StateSpace;

pub fn search<const N: usize>(
    space: StateSpace,
    goals: &[PlacedGoal],
    wanted: Wanted,
    resources: &Resources,
    budget: &Budget,
    before_layer: BeforeLayer,
) -> Result<Answer, Limit> {
    let bound = LowerBound::new(space, goals, &resources.memory, budget)?;
    let mut search = AStar::<N>::new(space, &bound, 1, resources, budget)?;
    let (mut at_least, mut next_report) = (0, 0);
    let mut run = || {
        while let Some(batch) = search.take_batch() {
            if let Some(end) = search.find_goal(&batch, goals)? {
                let route = match wanted {
                    Wanted::Count => None,
                    Wanted::CountAndCheapRoute => search.route_to(end).ok(),
                    Wanted::Route => Some(search.route_to(end)?),
                };
                return Ok(Answer::Optimal { length: batch.depth, route });
            }
            // The start is in the first batch, and is no goal. Only in `pushes` can it be left at no cost.
            let estimate = batch.estimate().max((space.metric != Metric::Pushes).into());
            let has_risen = estimate > std::mem::replace(&mut at_least, estimate);
            let states = search.visited_states();
            budget.progress.report(at_least.saturating_sub(1), states);
            // Batches are far smaller than layers, so only some of them are reported.
            if has_risen || states >= next_report {
                next_report = states + states / 4;
                before_layer(NextLayer {
                    at_least,
                    work: states * space.layout.start.len() as u64,
                })?;
            }
            search.expand(&batch)?;
        }
        let states = search.has_pruned_nothing().then(|| search.visited_states());
        Ok(Answer::Unsolvable(UnsolvableReason::Exhausted { states }))
    };
    Ok(run().unwrap_or_else(|limit| Answer::Undecided { at_least, limit }))
}

/// Weighted A*: a route that need not be the shortest, or `None` if there is none. It fails with
/// [`Limit::Work`] after so many states times blocks.
pub fn find_route<const N: usize>(
    space: StateSpace,
    goals: &[PlacedGoal],
    weight: u32,
    max_work: u64,
    resources: &Resources,
    budget: &Budget,
) -> Result<Option<Route>, Limit> {
    let bound = LowerBound::new(space, goals, &resources.memory, budget)?;
    let mut search = AStar::<N>::new(space, &bound, weight, resources, budget)?;
    while let Some(batch) = search.take_batch() {
        if let Some(end) = search.find_goal(&batch, goals)? {
            return search.route_to(end).map(Some);
        }
        if search.visited_states() * space.layout.start.len() as u64 > max_work {
            return Err(Limit::Work);
        }
        search.expand(&batch)?;
    }
    Ok(None)
}

/// With no goal to guide it, A* is a breadth-first search that prunes nothing.
pub fn count_states<const N: usize>(
    space: StateSpace,
    resources: &Resources,
    budget: &Budget,
) -> Result<u64, Limit> {
    let bound = LowerBound::new(space, &[], &resources.memory, budget)?;
    let mut search = AStar::<N>::new(space, &bound, 1, resources, budget)?;
    while let Some(batch) = search.take_batch() {
        search.expand(&batch)?;
        budget.progress.report(batch.depth, search.visited_states());
    }
    Ok(search.visited_states())
}
