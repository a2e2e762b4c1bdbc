//! Puts the clock, the thread pool and the table folder together for the solver.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use slide_solver::{Host, Resources};

use crate::tables::TableFolder;
use crate::threads::ThreadPool;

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
            trim_allocator: crate::allocator::trim,
        };
        let resources = Resources::new(host, memory_bytes);
        // This switch is for tests, which check the general engine against the known answers.
        match std::env::var_os("SLIDEC_GENERAL_ENGINE") {
            Some(_) => resources.without_shortcuts(),
            None => resources,
        }
    }
}
