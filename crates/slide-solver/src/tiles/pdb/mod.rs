//! Pattern databases: for a few tiles, the exact cost of bringing them home from wherever they are.

mod build;
mod graph;
mod index;
mod pattern;
mod table;

pub use self::build::build;
pub use self::index::{FACTORIALS, SetRanks, cells_of, order_rank};
pub use self::pattern::{Costs, MOST_CELLS, MOST_TILES, Pattern};
pub use self::table::Table;
use crate::{Budget, Limit, Resources};

/// The tables of these patterns, loaded from the host's cache or else built and offered to it.
pub fn load_or_build(
    patterns: &[Pattern],
    resources: &Resources,
    budget: &Budget,
) -> Result<Vec<Table>, Limit> {
    let set_bytes: u64 = patterns.iter().map(|pattern| pattern.bytes()).sum();
    if set_bytes > resources.memory.available() as u64 {
        return Err(Limit::Memory);
    }
    let cache = &resources.host.tables;
    let obtain = |&pattern: &Pattern| {
        let id = pattern.table_id();
        if let Some(table) = Table::load(&id, resources)? {
            return Ok(table);
        }
        let table = build(pattern, resources, budget)?;
        cache.store(&id, table.entries(), set_bytes);
        Ok(table)
    };
    patterns.iter().map(obtain).collect()
}
