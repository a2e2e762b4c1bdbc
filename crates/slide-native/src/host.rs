//! Puts the clock, the thread pool and the table folder together for the solver.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use slide_solver::{Clock, Host, Resources, WorkFolder};

use crate::tables::TableFolder;
use crate::threads::ThreadPool;
use crate::work::DiskWorkFolder;

pub struct NativeHost {
    pool: Arc<ThreadPool>,
    pub tables: Arc<TableFolder>,
    pub work_folder: Option<Arc<DiskWorkFolder>>,
}

impl NativeHost {
    /// Without a folder, pattern databases are not kept between runs.
    pub fn new(threads: usize, table_folder: Option<PathBuf>) -> Self {
        let pool = Arc::new(ThreadPool::new(threads));
        Self {
            tables: Arc::new(TableFolder::new(table_folder, Arc::clone(&pool))),
            pool,
            work_folder: None,
        }
    }

    pub fn resources(&self, memory_bytes: usize) -> Resources {
        let host = Host {
            clock: clock(),
            executor: self.pool.clone(),
            tables: self.tables.clone(),
            work_folder: self.work_folder.clone().map(|folder| folder as Arc<dyn WorkFolder>),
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

/// Tests set `SLIDEC_WORK_CLOCK`. Time then passes only when a search reads the clock, so a time limit is
/// a budget of work, and buys as much on a slow or a busy machine.
fn clock() -> Arc<dyn Clock> {
    const MICROSECONDS_PER_READING: u64 = 100;
    if std::env::var_os("SLIDEC_WORK_CLOCK").is_some() {
        let now = AtomicU64::new(0);
        return Arc::new(move || {
            Duration::from_micros(now.fetch_add(MICROSECONDS_PER_READING, Relaxed))
        });
    }
    let start = Instant::now();
    Arc::new(move || start.elapsed())
}
