//! Pattern databases: for a few tiles, the exact cost of bringing them home from every placement.
//! IDA* uses that cost as an admissible heuristic.

mod abstract_graph;
mod build;
mod database;
mod pattern;
mod ranking;
mod regions;

pub use self::build::build;
pub use self::database::PatternDatabase;
pub use self::pattern::{CostModel, MAX_CELLS, Pattern};
pub use self::ranking::{FACTORIALS, MAX_TILES, SetRanks, order_rank};
pub use self::regions::RegionRanks;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;

/// The databases of these patterns, loaded from the host's cache, or else built and offered to it.
pub fn load_or_build(
    patterns: &[Pattern],
    resources: &Resources,
    budget: &Budget,
) -> Result<Vec<PatternDatabase>, Limit> {
    let set_bytes: u64 = patterns.iter().map(|pattern| pattern.bytes()).sum();
    if set_bytes > resources.memory.available() as u64 {
        return Err(Limit::Memory);
    }
    let cache = &resources.host.tables;
    let obtain = |&pattern: &Pattern| {
        let id = pattern.table_id();
        if let Some(database) = PatternDatabase::load(&id, resources)? {
            return Ok(database);
        }
        let database = build(pattern, resources, budget)?;
        cache.store(&id, database.entries(), set_bytes);
        Ok(database)
    };
    patterns.iter().map(obtain).collect()
}
