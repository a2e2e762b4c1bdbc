//! Pattern tables: for a few tiles, the exact cost of bringing them home from wherever they are.

mod build;
mod file;
mod graph;
mod index;
mod pattern;
mod store;

use memmap2::Mmap;

pub use self::index::{FACTORIALS, SetRanks, cells_of, order_rank};
pub use self::pattern::{Costs, MOST_CELLS, MOST_TILES, Pattern};
pub use self::store::{TableFile, TableStore};
use crate::memory::OwnedLease;

pub struct Table {
    /// Laid out as [`Costs`] says. A file's trailer may follow.
    pub entries: Mmap,
    _memory: OwnedLease,
}
