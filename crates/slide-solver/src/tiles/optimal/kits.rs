//! When to move up to larger tables: once the searches on a kind of board have cost about as much
//! as getting those tables would. So easy work never waits for a table, and hard work not long.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::automaton::Automaton;
use super::frame::Frame;
use super::ladder::rungs;
use crate::tables::{Costs, MOST_CELLS, Pattern, Table};
use crate::{Budget, Limit, Resources};

/// Prices are in nodes searched. They are set low, since work that has begun tends to go on.
const BYTES_READ_PER_NODE: u64 = 4000;
const NODES_PER_SET: u64 = 20;
/// The work after which each depth of automaton pays for its making.
const AUTOMATON_DEPTHS: [(u64, usize); 4] =
    [(0, 2), (200_000, 8), (3_000_000, 11), (100_000_000, 14)];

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
    /// The rungs above the kit's that memory has not refused.
    above: Vec<Vec<Pattern>>,
}

#[derive(Default)]
pub struct Kits(Mutex<HashMap<Frame, Arc<Climb>>>);

impl Kits {
    pub(super) fn climb(&self, frame: Frame) -> Arc<Climb> {
        let mut climbs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(climbs.entry(frame).or_insert_with(|| {
            let state = State { kit: Arc::default(), above: rungs(frame).split_off(1) };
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
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let work = self.work.load(Relaxed);
        if work < state.kit.review_at {
            return Ok(Arc::clone(&state.kit));
        }
        let price = |rung: &Vec<Pattern>| {
            rung.iter().map(|&pattern| price(pattern, resources)).sum::<u64>()
        };
        let (mut patterns, mut tables) =
            (state.kit.patterns.clone(), Arc::clone(&state.kit.tables));
        while let Some(best) = state.above.iter().rposition(|rung| price(rung) <= work) {
            match resources.tables.obtain(&state.above[best], &resources.whole(), budget) {
                Ok(found) => {
                    tables = Arc::new(found);
                    patterns = state.above.drain(..=best).next_back().unwrap_or_default();
                }
                Err(Limit::Memory) => drop(state.above.remove(best)),
                Err(limit) => return Err(limit),
            }
        }

        let prunes = self.frame.costs == Costs::Steps && self.frame.size.area() <= MOST_CELLS;
        let depths = if prunes { &AUTOMATON_DEPTHS[..] } else { &[] };
        let (earned, later) = depths.split_at(depths.partition_point(|&(price, _)| price <= work));
        let automaton = match earned.last() {
            Some(&(_, depth)) if depth > state.kit.automaton.depth && !patterns.is_empty() => {
                Arc::new(Automaton::new(self.frame, depth))
            }
            _ => Arc::clone(&state.kit.automaton),
        };
        let review_at =
            state.above.iter().map(price).chain(later.iter().map(|&(price, _)| price)).min();
        state.kit =
            Arc::new(Kit { patterns, tables, automaton, review_at: review_at.unwrap_or(u64::MAX) });
        Ok(Arc::clone(&state.kit))
    }
}

fn price(pattern: Pattern, resources: &Resources) -> u64 {
    match resources.tables.holds(pattern) {
        true => 5000 + pattern.bytes() / BYTES_READ_PER_NODE,
        false if pattern.costs == Costs::Pushes => {
            pattern.bytes() / 8 + pattern.sets() as u64 * NODES_PER_SET
        }
        false => pattern.bytes() + pattern.sets() as u64 * NODES_PER_SET,
    }
}
