//! The search for a shortest route. It is bidirectional if every goal places every block, and then
//! always advances the smaller frontier. Otherwise it runs from the start alone.

use std::collections::BTreeSet;

use slide_model::Route;

use super::frontier::{Frontier, Layer};
use super::parallel::ParallelBfs;
use super::recovery::{RouteRecovery, filter_memory_fractions};
use crate::answer::{Answer, Bounds, UnsolvableReason, Wanted};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::next_layer::{BeforeLayer, NextLayer};
use crate::proofs::Reversible;
use crate::resources::Resources;
use crate::space::goal_test::GoalTest;
use crate::space::goals::PlacedGoal;
use crate::space::key::Key;
use crate::space::layout::Layout;
use crate::space::place::PlaceId;
use crate::space::route::route_along;
use crate::space::state_space::StateSpace;

/// A search of fewer states is so quick to repeat that it keeps no route unless one is asked for.
const MIN_STATES_FOR_A_CHEAP_ROUTE: u64 = 30_000;
/// Such a route needs the filters from here on. The few before it are rebuilt.
const MIN_STATES_FOR_CHEAP_FILTERS: u64 = 5_000;

pub fn search<const N: usize>(
    space: Reversible<StateSpace>,
    goals: &[PlacedGoal],
    wanted: Wanted,
    resources: &Resources,
    budget: &Budget,
    before_layer: BeforeLayer,
) -> Result<Answer, Limit> {
    let layout = space.layout;
    let _goal_memory = resources.memory.reserve(goals.len() * GoalTest::<N>::BYTES)?;
    let mut bfs = ParallelBfs::<N>::new(space, resources, budget)?;
    let start = canonical_keys(&mut bfs, layout, &[&layout.start]);
    let mode = if goals.iter().all(|goal| goal.required.len() == layout.start.len()) {
        let states: Vec<&[PlaceId]> = goals.iter().map(|goal| &goal.required[..]).collect();
        Mode::Bidirectional(canonical_keys(&mut bfs, layout, &states))
    } else {
        Mode::Forward(goals.iter().map(|goal| GoalTest::new(layout, goal)).collect())
    };

    let mut search =
        Search { space: *space, bfs, start: &start, mode: &mode, at_least: 0, length: None };
    let mut outcome = Err(Limit::Memory);
    for fraction in filter_memory_fractions(wanted) {
        outcome =
            search.run(wanted, (resources.memory_bytes() as f64 * fraction) as usize, before_layer);
        if outcome != Err(Limit::Memory) {
            break;
        }
        search.bfs.release_bins();
    }
    Ok(outcome.unwrap_or_else(|limit| match search.length {
        Some(length) => {
            let bounds = Bounds { lower: length, upper: Some(length) };
            Answer::Solvable { bounds, route: None, limit: Some(limit) }
        }
        None => Answer::Undecided { at_least: search.at_least, limit },
    }))
}

/// The canonical keys of the states, sorted and without duplicates.
fn canonical_keys<const N: usize>(
    bfs: &mut ParallelBfs<N>,
    layout: &Layout,
    states: &[&[PlaceId]],
) -> Vec<Key<N>> {
    // Sorting the words on the heap keeps wide keys off the stack.
    let mut sorted = BTreeSet::new();
    for state in states {
        let mut key = layout.packing.pack(state);
        bfs.generator().canonicalize(&mut key);
        sorted.insert(key.0.to_vec());
    }
    let mut keys = vec![Key::NONE; sorted.len()];
    for (key, words) in keys.iter_mut().zip(sorted) {
        key.0.copy_from_slice(&words);
    }
    keys
}

enum Mode<'a, const N: usize> {
    /// Each goal is a single state, and these are the roots of the backward search.
    Bidirectional(Vec<Key<N>>),
    Forward(Vec<GoalTest<'a, N>>),
}

struct Search<'a, 's, const N: usize> {
    space: StateSpace<'a>,
    bfs: ParallelBfs<'a, N>,
    start: &'s [Key<N>],
    mode: &'s Mode<'s, N>,
    /// The lower bound and the optimal length, as far as they are proved. They are the answer if
    /// the search reaches a limit.
    at_least: u32,
    length: Option<u32>,
}

impl<'a, const N: usize> Search<'a, '_, N> {
    fn run(
        &mut self,
        wanted: Wanted,
        filter_bytes: usize,
        before_layer: BeforeLayer,
    ) -> Result<Answer, Limit> {
        // Each list has an entry for the forward search, and may have one for the backward search.
        let roots = match self.mode {
            Mode::Bidirectional(goals) => vec![self.start, goals],
            Mode::Forward(_) => vec![self.start],
        };
        let (mut frontiers, mut recoveries) = (Vec::new(), Vec::new());
        for side in &roots {
            frontiers.push(self.bfs.start(side)?);
            recoveries.push(RouteRecovery::new(side, filter_bytes / roots.len()));
        }

        let end = loop {
            if let Some(end) = self.end_state(&frontiers)? {
                break *end;
            }
            let depth: u32 = frontiers.iter().map(|frontier| frontier.depth).sum();
            self.at_least = self.at_least.max(depth + 1);
            let states: u64 = frontiers.iter().map(|frontier| frontier.states).sum();
            self.bfs.budget.progress.report(depth, states);

            let sides = 0..frontiers.len();
            let side = sides.min_by_key(|&side| frontiers[side].current.len()).unwrap_or(0);
            let [previous, current] = [&frontiers[side].previous, &frontiers[side].current]
                .map(|layer| layer.len() as u64);
            let expected_states = states + current.saturating_mul(current) / previous.max(1);
            let work = expected_states.saturating_mul(self.space.layout.start.len() as u64);
            before_layer(NextLayer { at_least: self.at_least, work })?;
            let is_worthwhile = wanted == Wanted::Route
                || states >= MIN_STATES_FOR_CHEAP_FILTERS && !recoveries[side].has_dropped_filters;
            if filter_bytes > 0 && is_worthwhile {
                recoveries[side].record_layer(&mut self.bfs, &frontiers[side])?;
            }
            self.bfs.advance(&mut frontiers[side])?;
            if frontiers[side].is_empty() {
                let saw_every_reachable_state = side == 0 && self.space.symmetries.is_empty();
                return Ok(Answer::Unsolvable(UnsolvableReason::Exhausted {
                    states: saw_every_reachable_state.then_some(frontiers[0].states),
                }));
            }
        };

        let states: u64 = frontiers.iter().map(|frontier| frontier.states).sum();
        let depths: Vec<u32> = frontiers.into_iter().map(|frontier| frontier.depth).collect();
        let length = *self.length.insert(depths.iter().sum());
        let is_cheap = states >= MIN_STATES_FOR_A_CHEAP_ROUTE
            && recoveries.iter().all(|recovery| !recovery.has_dropped_filters);
        let route = match wanted {
            Wanted::Route => Some(self.route_to(&end, recoveries, depths)?),
            Wanted::CountAndCheapRoute if is_cheap => self.route_to(&end, recoveries, depths).ok(),
            _ => None,
        };
        Ok(Answer::Optimal { length, route })
    }

    fn route_to(
        &mut self,
        end: &Key<N>,
        recoveries: Vec<RouteRecovery<'a, '_, N>>,
        depths: Vec<u32>,
    ) -> Result<Route, Limit> {
        let mut path = Vec::new();
        for (mut recovery, depth) in recoveries.into_iter().zip(depths) {
            let half = recovery.path_back(&mut self.bfs, end, depth)?;
            if path.is_empty() {
                path = half;
                path.reverse();
            } else {
                path.extend_from_slice(&half[1..]);
            }
        }
        let (memory, budget) = (&self.bfs.resources.memory, self.bfs.budget);
        route_along(&path, self.space, self.bfs.generator(), memory, budget)
    }

    /// A state of the forward frontier that meets a goal or is in the backward frontier too. The
    /// smallest is chosen, so that the route does not depend on timing.
    fn end_state<'f>(
        &mut self,
        frontiers: &'f [Frontier<'a, N>],
    ) -> Result<Option<&'f Key<N>>, Limit> {
        let (layout, forward) = (self.space.layout, &frontiers[0].current);
        let budget = self.bfs.budget;
        let found = match self.mode {
            Mode::Bidirectional(_) => shared_states(&mut self.bfs, forward, &frontiers[1].current)?,
            Mode::Forward(tests) => {
                self.bfs.filter_map_shards(forward.shards.len(), |_, shard| {
                    let (keys, mut smallest) = (&forward.shards[shard], None);
                    for chunk in tests.chunks(16) {
                        budget.check()?;
                        let matches = chunk.iter().filter_map(|test| test.min_match(layout, keys));
                        smallest = matches.chain(smallest).min();
                    }
                    Ok(smallest)
                })?
            }
        };
        Ok(found.into_iter().min())
    }
}

/// For each shard, the smallest state that is in both layers.
fn shared_states<'f, const N: usize>(
    bfs: &mut ParallelBfs<N>,
    a: &'f Layer<'f, N>,
    b: &'f Layer<'f, N>,
) -> Result<Vec<&'f Key<N>>, Limit> {
    let (coarse, fine) = if a.shards.len() <= b.shards.len() { (a, b) } else { (b, a) };
    let ratio = fine.shards.len() / coarse.shards.len();
    bfs.filter_map_shards(coarse.shards.len(), |set, shard| {
        set.reset(coarse.shards[shard].len(), 0)?;
        set.insert_all(&coarse.shards[shard]);
        let keys = fine.shards[shard * ratio..][..ratio].iter().flat_map(|shard| shard.iter());
        Ok(keys.filter(|key| set.contains(key)).min())
    })
}
