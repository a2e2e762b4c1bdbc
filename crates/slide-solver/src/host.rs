//! What the solver needs from the system that it runs on.
//!
//! The solver reads no clock, starts no thread and opens no file itself, so it also runs in a
//! browser. `slide-native` implements these traits for an operating system.

use std::sync::Arc;
use std::time::Duration;

use crate::limit::Limit;
use crate::memory::try_reserve;
use crate::work_folder::WorkFolder;

/// The services of one system.
#[derive(Clone)]
pub struct Host {
    pub clock: Arc<dyn Clock>,
    pub executor: Arc<dyn Executor>,
    pub tables: Arc<dyn TableCache>,
    /// Without one, no search writes its states to disk.
    pub work_folder: Option<Arc<dyn WorkFolder>>,
    /// Asks the allocator to return freed memory to the system.
    pub trim_allocator: fn(),
}

impl Host {
    /// A host that has only the calling thread, and keeps no table between runs.
    pub fn single_threaded(clock: impl Clock + 'static) -> Self {
        Self {
            clock: Arc::new(clock),
            executor: Arc::new(CallingThread),
            tables: Arc::new(NoTableCache),
            work_folder: None,
            trim_allocator: || {},
        }
    }
}

/// A monotonic clock.
pub trait Clock: Send + Sync {
    /// The time since some fixed moment. Searches call this every few microseconds.
    fn now(&self) -> Duration;
}

impl<F: Fn() -> Duration + Send + Sync> Clock for F {
    fn now(&self) -> Duration {
        self()
    }
}

/// Runs work in parallel.
pub trait Executor: Send + Sync {
    /// How many workers can run at once. It is at least 1.
    fn threads(&self) -> usize;

    /// Calls `work` once with each number below `workers`, and returns when all calls have ended.
    /// The calls may run one after another, so none may wait for another.
    fn run(&self, workers: usize, work: &(dyn Fn(usize) + Sync));

    /// Lets other threads run for about this long.
    fn sleep(&self, time: Duration);
}

struct CallingThread;

impl Executor for CallingThread {
    fn threads(&self) -> usize {
        1
    }

    fn run(&self, workers: usize, work: &(dyn Fn(usize) + Sync)) {
        (0..workers).for_each(work);
    }

    fn sleep(&self, _: Duration) {}
}

/// Identifies one table of a pattern database.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableId {
    /// Two tables have the same name only if they have the same entries. It can be a file name.
    pub name: String,
    pub bytes: u64,
}

/// The entries of a table, which may be owned or mapped from a file.
pub type TableBytes = Box<dyn AsRef<[u8]> + Send + Sync>;

/// Memory in which a table is built.
pub trait TableBuffer: AsRef<[u8]> + AsMut<[u8]> + Send + Sync {}

impl<T: AsRef<[u8]> + AsMut<[u8]> + Send + Sync> TableBuffer for T {}

/// Keeps pattern databases between runs. Whatever it lacks is built again.
pub trait TableCache: Send + Sync {
    /// Whether [`Self::load`] is likely to find the table.
    fn contains(&self, table: &TableId) -> bool;

    /// Exactly the entries that were stored, or `None` if they are missing or damaged.
    fn load(&self, table: &TableId) -> Result<Option<TableBytes>, Limit>;

    /// Offers a new table, which the cache may decline. It is one of a set of `set_bytes` in all,
    /// and is of use only together with the others.
    fn store(&self, table: &TableId, entries: &[u8], set_bytes: u64);

    /// Zeroed memory for a new table.
    fn allocate(&self, bytes: usize) -> Result<Box<dyn TableBuffer>, Limit> {
        let mut entries = Vec::new();
        try_reserve(&mut entries, bytes)?;
        entries.resize(bytes, 0_u8);
        Ok(Box::new(entries))
    }
}

struct NoTableCache;

impl TableCache for NoTableCache {
    fn contains(&self, _: &TableId) -> bool {
        false
    }

    fn load(&self, _: &TableId) -> Result<Option<TableBytes>, Limit> {
        Ok(None)
    }

    fn store(&self, _: &TableId, _: &[u8], _: u64) {}
}
