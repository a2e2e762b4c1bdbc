//! IDA* for the shortest route of a tile puzzle. The [`heuristics`] are Manhattan distance with
//! linear conflicts, and pattern databases. A search starts with the first, and moves up to larger
//! and larger databases as it proves to need them.
//!
//! Of all shortest routes it returns the first, in a fixed order of the gap's moves. No admissible
//! heuristic can change which that is, so the route depends on neither the databases nor the threads.

mod canonical;
mod deepening;
mod heuristics;
mod move_pruning;
mod node_counter;
mod pdb_cache;
mod pdb_set;
#[cfg(test)]
mod tests;
mod tiers;
mod tree;

use slide_model::{Cell, Metric, Size};

use self::canonical::{CanonicalBoard, Problem};
use self::deepening::IterativeDeepening;
use self::heuristics::additive_pdb::AdditivePdbTree;
use self::heuristics::manhattan::ManhattanTree;
use self::heuristics::max_pdb::MaxPdbTree;
use self::node_counter::Interruption;
pub use self::pdb_cache::PdbCaches;
use self::pdb_set::PdbSet;
use self::tree::SearchTree;
use super::arrangement::Arrangement;
use super::pdb::{CostModel, Pattern};
use crate::answer::Wanted;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;

pub struct IdaOutcome {
    /// No route is shorter. If the search finished, this is the optimum.
    pub at_least: u32,
    /// The gap's cell after each move. It is empty if no route was wanted.
    pub gap_path: Result<Vec<Cell>, Limit>,
}

/// The arrangement must be solvable.
pub fn solve(
    arrangement: &Arrangement,
    metric: Metric,
    wanted: Wanted,
    resources: &Resources,
    budget: &Budget,
) -> IdaOutcome {
    let problem = Problem::new(arrangement, cost_model(metric));
    let cache = resources.cache::<PdbCaches>().for_board(problem.board);
    let at_least = lower_bound(arrangement, metric);
    let mut search =
        IterativeDeepening::new(at_least, problem.board.costs, wanted, &cache, resources, budget);
    let gap_path = loop {
        let pdbs = cache.best_set(resources, budget).map_err(Interruption::Limit);
        match pdbs.and_then(|pdbs| run(&mut search, &problem, &pdbs)) {
            Ok(path) => break Ok(path.into_iter().map(|gap| problem.original_cell(gap)).collect()),
            Err(Interruption::Limit(limit)) => break Err(limit),
            // The search goes on from the same bound, with a better heuristic.
            Err(Interruption::Superseded) => {}
        }
    };
    IdaOutcome { at_least: search.bound, gap_path }
}

/// A lower bound on the optimum that needs no search and no pattern database.
pub fn lower_bound(arrangement: &Arrangement, metric: Metric) -> u32 {
    ManhattanTree::new(&Problem::new(arrangement, cost_model(metric))).start_heuristic()
}

/// The patterns of the largest databases that a search on this board would use.
pub fn largest_patterns(size: Size, gap_home: Cell, metric: Metric) -> Vec<Pattern> {
    let (board, _) = CanonicalBoard::new(size, gap_home, cost_model(metric));
    tiers::tiers(board).pop().unwrap_or_default()
}

fn cost_model(metric: Metric) -> CostModel {
    if metric == Metric::Multi { CostModel::Pushes } else { CostModel::Steps }
}

/// Runs the search with the heuristic that suits the metric and the databases.
fn run(
    search: &mut IterativeDeepening,
    problem: &Problem,
    pdbs: &PdbSet,
) -> Result<Vec<usize>, Interruption> {
    search.upgrade_at = pdbs.upgrade_at;
    match (problem.board.costs, pdbs.patterns.len(), problem.board.has_diagonal_symmetry()) {
        (_, 0, _) => search.run(&ManhattanTree::new(problem)),
        (CostModel::Pushes, ..) => search.run(&MaxPdbTree::new(problem, pdbs)),
        (CostModel::Steps, ..=2, true) => search.run(&AdditivePdbTree::<2, 2>::new(problem, pdbs)),
        (CostModel::Steps, ..=4, true) => search.run(&AdditivePdbTree::<4, 2>::new(problem, pdbs)),
        (CostModel::Steps, _, true) => search.run(&AdditivePdbTree::<8, 2>::new(problem, pdbs)),
        (CostModel::Steps, ..=4, false) => search.run(&AdditivePdbTree::<4, 1>::new(problem, pdbs)),
        (CostModel::Steps, _, false) => search.run(&AdditivePdbTree::<8, 1>::new(problem, pdbs)),
    }
}
