//! The tables of distances that a solver keeps for the puzzles that are asked about again and again.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Weak};

use slide_model::{BlockId, Metric, Position, Puzzle, PuzzleKey};
use slide_solver::Limit;
use slide_solver::graph::DistanceTable;

const MAX_TABLES: usize = 64;
const MAX_COUNTED_PUZZLES: usize = 4096;
/// A table may have so many states for each search that it would have saved, so one that turns out too large
/// has cost about as much as those searches.
const STATES_PER_SEARCH: usize = 125_000;

#[derive(Default)]
pub struct DistanceTables {
    /// The latest to be used comes first.
    kept: VecDeque<(Metric, Arc<DistanceTable>)>,
    demand: HashMap<(PuzzleKey, Metric), Demand>,
}

struct Demand {
    searches: usize,
    /// A table is tried once there have been so many. One question alone is answered sooner without.
    next_attempt: usize,
}

/// A table as one puzzle sees it. The table may have been made for another start.
#[derive(Clone, Debug, Default)]
pub struct Lookup {
    table: Weak<DistanceTable>,
    /// For each of the table's blocks, its number in the puzzle.
    numbers: Vec<BlockId>,
}

impl Lookup {
    /// The outer `None` says that no table has the position, and the inner one that the target is lost.
    pub fn distance(&self, position: &Position) -> Option<Option<u32>> {
        self.table.upgrade()?.distance(|block| position[self.numbers[block]])
    }
}

impl DistanceTables {
    pub fn find(&mut self, puzzle: &Puzzle, metric: Metric) -> Option<Lookup> {
        let (index, lookup) = self.kept.iter().enumerate().find_map(|(index, (own, table))| {
            let numbers = (*own == metric).then(|| table.puzzle().numbers_in(puzzle))??;
            let lookup = Lookup { table: Arc::downgrade(table), numbers };
            lookup.distance(puzzle.start()).map(|_| (index, lookup))
        })?;
        self.kept.make_contiguous()[..=index].rotate_right(1);
        Some(lookup)
    }

    /// Counts a search that a table would save. If it is time to try one, it returns how many states that may have.
    pub fn count_search(&mut self, puzzle: &Puzzle, metric: Metric) -> Option<usize> {
        if self.demand.len() > MAX_COUNTED_PUZZLES {
            self.demand.clear();
        }
        let demand = self
            .demand
            .entry((puzzle.key(), metric))
            .or_insert(Demand { searches: 0, next_attempt: 2 });
        demand.searches += 1;
        (demand.searches >= demand.next_attempt)
            .then(|| demand.searches.saturating_mul(STATES_PER_SEARCH))
    }

    /// `attempt` is the outcome for a table of up to `max_states`, and all tables together may have `capacity`.
    pub fn record(
        &mut self,
        puzzle: &Puzzle,
        metric: Metric,
        attempt: Result<DistanceTable, Limit>,
        max_states: usize,
        capacity: usize,
    ) -> Option<Lookup> {
        let table = match attempt {
            Ok(table) => Arc::new(table),
            Err(Limit::Cancelled) => return None,
            Err(_) => {
                let demand = self.demand.get_mut(&(puzzle.key(), metric))?;
                demand.next_attempt =
                    if max_states < capacity { 4 * demand.searches } else { usize::MAX };
                return None;
            }
        };
        let lookup =
            Lookup { table: Arc::downgrade(&table), numbers: (0..puzzle.blocks().len()).collect() };
        self.kept.push_front((metric, table));
        while self.kept.len() > MAX_TABLES
            || self.kept.iter().map(|(_, it)| it.states()).sum::<usize>() > capacity
        {
            self.kept.pop_back();
        }
        Some(lookup)
    }
}
