//! When to move up to larger tables: once the searches on a kind of board have cost about as much
//! as getting those tables would. So easy work never waits for a table, and hard work not long.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use super::automaton::{Automaton, BYTES_PER_RUN};
use super::frame::Frame;
use super::ladder::rungs;
use crate::tiles::pdb::{self, Costs, MOST_CELLS, Pattern, Table};
use crate::{Budget, Limit, Resources};

/// Prices are in nodes searched. They are set low, since work that has begun tends to go on.
const BYTES_READ_PER_NODE: u64 = 4000;
const NODES_PER_SET: u64 = 20;
/// Roughly what a build takes on one thread for each node of its price.
const BUILD_TIME_PER_NODE: Duration = Duration::from_nanos(40);
/// The work after which an automaton of each size pays for its making.
const AUTOMATON_RUNS: [(u64, usize); 4] =
    [(0, 1), (200_000, 10_000), (3_000_000, 100_000), (200_000_000, 1_000_000)];

/// What a search works with.
#[derive(Default)]
pub struct Kit {
    pub patterns: Vec<Pattern>,
    pub tables: Arc<Vec<Table>>,
    pub automaton: Arc<Automaton>,
    /// The total work at which something better becomes worth having.
    pub review_at: u64,
}

/// The progress up one ladder, shared by all puzzles of that frame.
pub struct Climb {
    frame: Frame,
    pub work: AtomicU64,
    state: Mutex<State>,
}

struct State {
    kit: Arc<Kit>,
    /// As the kit's, but counting rungs that its search had no time to get.
    review_at: u64,
    /// The rungs above the kit's that memory has not refused.
    above: Vec<Vec<Pattern>>,
    /// Memory refused one to a trial, which may only have had greedy neighbours.
    was_crowded: bool,
}

#[derive(Default)]
pub struct Kits(Mutex<HashMap<Frame, Arc<Climb>>>);

impl Kits {
    pub(super) fn climb(&self, frame: Frame) -> Arc<Climb> {
        let mut climbs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(climbs.entry(frame).or_insert_with(|| {
            let above = rungs_above(frame, &[]);
            let state = State { kit: Arc::default(), review_at: 0, above, was_crowded: false };
            Arc::new(Climb { frame, work: AtomicU64::new(0), state: Mutex::new(state) })
        }))
    }

    /// Lets go of the tables that no search is using. Returns whether there were any.
    pub fn release_idle(&self) -> bool {
        let mut climbs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        climbs.extract_if(|_, climb| Arc::strong_count(climb) == 1).count() > 0
    }
}

impl Climb {
    /// Other searches on this frame wait here during a build, so it may take every thread.
    pub fn kit(&self, resources: &Resources, budget: &Budget) -> Result<Arc<Kit>, Limit> {
        let mut state = self.wait_for_state(resources, budget)?;
        if !budget.is_trial && std::mem::take(&mut state.was_crowded) {
            (state.above, state.review_at) = (rungs_above(self.frame, &state.kit.patterns), 0);
        }
        let work = self.work.load(Relaxed);
        if work < state.review_at {
            return Ok(Arc::clone(&state.kit));
        }
        let price = |rung: &Vec<Pattern>| {
            rung.iter().map(|&pattern| price(pattern, resources)).sum::<u64>()
        };
        let time =
            budget.time_left().map(|left| left.saturating_mul(resources.whole().threads() as u32));
        let is_timely =
            |price: &u64| time.is_none_or(|time| BUILD_TIME_PER_NODE.mul_f64(*price as f64) < time);
        let (mut patterns, mut tables) =
            (state.kit.patterns.clone(), Arc::clone(&state.kit.tables));
        while let Some(best) =
            state.above.iter().map(price).rposition(|price| price <= work && is_timely(&price))
        {
            match pdb::load_or_build(&state.above[best], &resources.whole(), budget) {
                Ok(found) => {
                    tables = Arc::new(found);
                    patterns = state.above.drain(..=best).next_back().unwrap_or_default();
                }
                Err(Limit::Memory) => {
                    state.above.remove(best);
                    state.was_crowded |= budget.is_trial;
                }
                Err(limit) => return Err(limit),
            }
        }

        let prunes = self.frame.costs == Costs::Steps && self.frame.size.area() <= MOST_CELLS;
        let sizes = if prunes { &AUTOMATON_RUNS[..] } else { &[] };
        let (earned, later) = sizes.split_at(sizes.partition_point(|&(price, _)| price <= work));
        let larger = earned.iter().rev().filter(|&&(_, runs)| runs > state.kit.automaton.most_runs);
        let mut affordable = larger.filter_map(|&(_, runs)| {
            Some((runs, resources.memory.reserve((runs - 1) * BYTES_PER_RUN).ok()?))
        });
        let automaton = match affordable.next() {
            Some((runs, _memory)) if !patterns.is_empty() => {
                Arc::new(Automaton::new(self.frame, runs))
            }
            _ => Arc::clone(&state.kit.automaton),
        };
        let prices: Vec<u64> =
            state.above.iter().map(price).chain(later.iter().map(|&(price, _)| price)).collect();
        state.review_at = prices.iter().copied().min().unwrap_or(u64::MAX);
        let review_at = prices.into_iter().filter(is_timely).min().unwrap_or(u64::MAX);
        state.kit = Arc::new(Kit { patterns, tables, automaton, review_at });
        Ok(Arc::clone(&state.kit))
    }

    fn wait_for_state(
        &self,
        resources: &Resources,
        budget: &Budget,
    ) -> Result<MutexGuard<'_, State>, Limit> {
        loop {
            match self.state.try_lock() {
                Ok(state) => return Ok(state),
                Err(TryLockError::Poisoned(state)) => return Ok(state.into_inner()),
                Err(TryLockError::WouldBlock) => budget.check()?,
            }
            resources.host.executor.sleep(Duration::from_micros(100));
        }
    }
}

/// The lowest rung, with no tables, is where every climb starts.
fn rungs_above(frame: Frame, reached: &[Pattern]) -> Vec<Vec<Pattern>> {
    let mut all = rungs(frame);
    let at = all.iter().position(|rung| rung == reached).unwrap_or(0);
    all.split_off(at + 1)
}

fn price(pattern: Pattern, resources: &Resources) -> u64 {
    match resources.host.tables.contains(&pattern.table_id()) {
        true => 5000 + pattern.bytes() / BYTES_READ_PER_NODE,
        false if pattern.costs == Costs::Pushes => {
            pattern.bytes() / 8 + pattern.sets() as u64 * NODES_PER_SET
        }
        false => pattern.bytes() + pattern.sets() as u64 * NODES_PER_SET,
    }
}

#[cfg(test)]
mod tests {
    use slide_model::Size;

    use super::*;

    #[test]
    fn tables_that_a_neighbour_crowded_out_come_in_the_search_alone() {
        let resources = Resources::for_test(1, 64 << 20);
        let frame = Frame { size: Size::new(3, 3), gap_home: 0, costs: Costs::Steps };
        let climb = resources.cache::<Kits>().climb(frame);
        climb.work.store(100_000_000, Relaxed);
        let neighbour = resources.memory.reserve(64 << 20).unwrap();
        let trial = Budget::default().for_trial(true);
        assert!(climb.kit(&resources, &trial).unwrap().tables.is_empty());
        drop(neighbour);
        assert!(!climb.kit(&resources, &Budget::default()).unwrap().tables.is_empty());
    }
}
