//! Puts the clock, the thread pool and the table folder together for the solver.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use slide_solver::{Host, Resources};

use crate::tables::TableFolder;
use crate::threads::ThreadPool;

static ALLOCATOR_TRIM: OnceLock<fn()> = OnceLock::new();

/// Names the function that makes the allocator return freed memory to the system. Tuning the
/// allocator affects the whole process, so it is left to the binary.
pub fn set_allocator_trim(trim: fn()) {
    let _ = ALLOCATOR_TRIM.set(trim);
}

pub struct NativeHost {
    pool: Arc<ThreadPool>,
    pub tables: Arc<TableFolder>,
}

impl NativeHost {
    /// Without a folder, pattern databases are not kept between runs.
    pub fn new(threads: usize, table_folder: Option<PathBuf>) -> Self {
        let pool = Arc::new(ThreadPool::new(threads));
        Self { tables: Arc::new(TableFolder::new(table_folder, Arc::clone(&pool))), pool }
    }

    pub fn resources(&self, memory_bytes: usize) -> Resources {
        let start = Instant::now();
        let host = Host {
            clock: Arc::new(move || start.elapsed()),
            executor: self.pool.clone(),
            tables: self.tables.clone(),
            trim_allocator: ALLOCATOR_TRIM.get().copied().unwrap_or(|| {}),
        };
        Resources::new(host, memory_bytes)
    }
}
