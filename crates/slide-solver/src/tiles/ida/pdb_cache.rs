//! Caches the pattern databases of each board, and decides when to move up to a larger tier.
//!
//! That happens once the searches on the board have cost about as much as loading or building the
//! tier would. An easy search thus never waits for a database, and a hard one does not wait long.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use super::canonical::CanonicalBoard;
use super::move_pruning::{BYTES_PER_SEQUENCE, PruningAutomaton};
use super::pdb_set::PdbSet;
use super::tiers::tiers;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::lock::lock;
use crate::resources::Resources;
use crate::tiles::pdb::{self, CostModel, MAX_CELLS, Pattern, RegionRanks};

/// Costs are measured in nodes searched. They are set low, because a search that has run for a
/// while tends to go on.
const BYTES_READ_PER_NODE: u64 = 4000;
const BYTES_COPIED_PER_NODE: u64 = 16;
/// Smaller databases gain little from large pages.
const MIN_COPIED_BYTES: u64 = 100_000_000;
const NODES_PER_SET: u64 = 20;
/// Roughly how long a build takes on one thread, for each node of its cost.
const BUILD_TIME_PER_NODE: Duration = Duration::from_nanos(40);
/// For each size of pruning automaton: the nodes searched after which it is worth building, and the
/// number of sequences that it examines.
const AUTOMATON_SIZES: [(u64, usize); 4] =
    [(0, 1), (200_000, 10_000), (3_000_000, 100_000), (200_000_000, 1_000_000)];

/// The pattern databases in use for one canonical board, shared by all puzzles on that board.
pub struct PdbCache {
    board: CanonicalBoard,
    /// The total over all searches on this board.
    pub nodes_searched: AtomicU64,
    state: Mutex<CacheState>,
}

struct CacheState {
    pdbs: Arc<PdbSet>,
    /// Like the current set's `upgrade_at`, but it also counts the tiers that the last search had
    /// no time to build.
    upgrade_at: u64,
    /// The tiers above the current one, except those that did not fit in memory.
    higher_tiers: Vec<Vec<Pattern>>,
    /// A short trial run may be refused memory because other searches hold it, so the refused tiers
    /// are tried again by the next search that is not a trial.
    was_refused_in_trial: bool,
}

/// The cache of each canonical board.
#[derive(Default)]
pub struct PdbCaches(Mutex<HashMap<CanonicalBoard, Arc<PdbCache>>>);

impl PdbCaches {
    pub(super) fn for_board(&self, board: CanonicalBoard) -> Arc<PdbCache> {
        let mut caches = lock(&self.0);
        Arc::clone(caches.entry(board).or_insert_with(|| {
            let higher_tiers = tiers_above(board, &[]);
            let state = CacheState {
                pdbs: Arc::default(),
                upgrade_at: 0,
                higher_tiers,
                was_refused_in_trial: false,
            };
            Arc::new(PdbCache {
                board,
                nodes_searched: AtomicU64::new(0),
                state: Mutex::new(state),
            })
        }))
    }

    /// Frees the databases that no search is using. Returns whether there were any.
    pub fn release_idle(&self) -> bool {
        let mut caches = lock(&self.0);
        caches.extract_if(|_, cache| Arc::strong_count(cache) == 1).count() > 0
    }
}

impl PdbCache {
    /// The best set that is worth its cost by now, which is loaded or built if need be. Other
    /// searches on this board wait here during a build, so the build may use every thread.
    pub fn best_set(&self, resources: &Resources, budget: &Budget) -> Result<Arc<PdbSet>, Limit> {
        let mut state = self.wait_for_state(resources, budget)?;
        if !budget.is_trial && std::mem::take(&mut state.was_refused_in_trial) {
            (state.higher_tiers, state.upgrade_at) =
                (tiers_above(self.board, &state.pdbs.patterns), 0);
        }
        let nodes_searched = self.nodes_searched.load(Relaxed);
        if nodes_searched < state.upgrade_at {
            return Ok(Arc::clone(&state.pdbs));
        }
        let tier_cost = |tier: &Vec<Pattern>| {
            tier.iter().map(|&pattern| cost_in_nodes(pattern, resources)).sum::<u64>()
        };
        let time =
            budget.time_left().map(|left| left.saturating_mul(resources.whole().threads() as u32));
        let fits_in_time =
            |cost: &u64| time.is_none_or(|time| BUILD_TIME_PER_NODE.mul_f64(*cost as f64) < time);
        let (mut patterns, mut databases) =
            (state.pdbs.patterns.clone(), Arc::clone(&state.pdbs.databases));
        while let Some(best) = state
            .higher_tiers
            .iter()
            .map(tier_cost)
            .rposition(|cost| cost <= nodes_searched && fits_in_time(&cost))
        {
            match pdb::load_or_build(&state.higher_tiers[best], &resources.whole(), budget) {
                Ok(found) => {
                    databases = Arc::new(found);
                    patterns = state.higher_tiers.drain(..=best).next_back().unwrap_or_default();
                }
                Err(Limit::Memory) => {
                    state.higher_tiers.remove(best);
                    state.was_refused_in_trial |= budget.is_trial;
                }
                Err(limit) => return Err(limit),
            }
        }

        let loaded = databases.iter().filter(|database| database.is_loaded);
        let loaded_bytes: u64 = loaded.map(|database| database.entries().len() as u64).sum();
        let mut copy_cost =
            (loaded_bytes >= MIN_COPIED_BYTES).then_some(loaded_bytes / BYTES_COPIED_PER_NODE);
        if copy_cost.take_if(|cost| *cost <= nodes_searched).is_some() {
            let copies = databases.iter().map(|database| database.copy(&resources.whole()));
            // Without memory for the copies, the search goes on with what it has.
            databases = copies.collect::<Result<_, _>>().map_or(databases, Arc::new);
        }

        let prunes = self.board.costs == CostModel::Steps && self.board.size.area() <= MAX_CELLS;
        let sizes = if prunes { &AUTOMATON_SIZES[..] } else { &[] };
        let (worthwhile, later) =
            sizes.split_at(sizes.partition_point(|&(cost, _)| cost <= nodes_searched));
        let larger = worthwhile
            .iter()
            .rev()
            .filter(|&&(_, sequences)| sequences > state.pdbs.automaton.max_sequences);
        let mut affordable = larger.filter_map(|&(_, sequences)| {
            Some((sequences, resources.memory.reserve((sequences - 1) * BYTES_PER_SEQUENCE).ok()?))
        });
        let automaton = match affordable.next() {
            Some((sequences, _memory)) if !patterns.is_empty() => {
                Arc::new(PruningAutomaton::new(self.board, sequences))
            }
            _ => Arc::clone(&state.pdbs.automaton),
        };
        let costs: Vec<u64> = state
            .higher_tiers
            .iter()
            .map(tier_cost)
            .chain(copy_cost)
            .chain(later.iter().map(|&(cost, _)| cost))
            .collect();
        state.upgrade_at = costs.iter().copied().min().unwrap_or(u64::MAX);
        let upgrade_at = costs.into_iter().filter(fits_in_time).min().unwrap_or(u64::MAX);
        let regions = match patterns.first().filter(|first| first.zero_aware_regions.is_some()) {
            Some(_) if patterns == state.pdbs.patterns => state.pdbs.regions.clone(),
            Some(first) => Some(Arc::new(RegionRanks::new(first.size, first.tiles())?)),
            None => None,
        };
        state.pdbs = Arc::new(PdbSet { patterns, databases, regions, automaton, upgrade_at });
        Ok(Arc::clone(&state.pdbs))
    }

    fn wait_for_state(
        &self,
        resources: &Resources,
        budget: &Budget,
    ) -> Result<MutexGuard<'_, CacheState>, Limit> {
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

/// The tiers above the one reached. Every board starts on the lowest, which has no databases.
fn tiers_above(board: CanonicalBoard, reached: &[Pattern]) -> Vec<Vec<Pattern>> {
    let mut all = tiers(board);
    let at = all.iter().position(|tier| tier == reached).unwrap_or(0);
    all.split_off(at + 1)
}

/// What it costs to load or build a pattern's database.
fn cost_in_nodes(pattern: Pattern, resources: &Resources) -> u64 {
    match resources.host.tables.contains(&pattern.table_id()) {
        true => 5000 + pattern.bytes() / BYTES_READ_PER_NODE,
        false if pattern.costs == CostModel::Pushes => {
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
    fn a_tier_that_was_refused_memory_in_a_trial_is_built_for_the_full_search() {
        let resources = Resources::for_test(1, 64 << 20);
        let board = CanonicalBoard { size: Size::new(3, 3), gap_home: 0, costs: CostModel::Steps };
        let cache = resources.cache::<PdbCaches>().for_board(board);
        cache.nodes_searched.store(100_000_000, Relaxed);
        let other_search = resources.memory.reserve(64 << 20).unwrap();
        let trial = Budget::default().for_trial(true);
        assert!(cache.best_set(&resources, &trial).unwrap().databases.is_empty());
        drop(other_search);
        assert!(!cache.best_set(&resources, &Budget::default()).unwrap().databases.is_empty());
    }
}
