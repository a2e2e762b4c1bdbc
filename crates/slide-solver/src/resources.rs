//! The threads, memory and tables that searches draw on.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Limit;
use crate::memory::MemoryPool;
use crate::tables::TableStore;
use crate::tiles::optimal::Kits;

/// The stack that a searching thread needs. Some searches recurse once for each block.
pub const STACK_BYTES: usize = 16 << 20;

#[derive(Clone)]
pub struct Resources {
    threads: usize,
    /// More than `threads` if this is a share.
    all_threads: usize,
    pub(crate) memory: Arc<MemoryPool>,
    pub(crate) tables: Arc<TableStore>,
    pub(crate) kits: Arc<Kits>,
    /// Started by the first search that is wide enough to share. `None` if the system refuses.
    helpers: Arc<OnceLock<Option<ThreadPool>>>,
}

impl Resources {
    pub fn new(threads: usize, memory_bytes: usize) -> Self {
        let (threads, memory) = (threads.max(1), Arc::new(MemoryPool::new(memory_bytes)));
        let (tables, kits, helpers) = Default::default();
        Self { threads, all_threads: threads, memory, tables, kits, helpers }
    }

    /// Without a folder, pattern tables last only as long as these resources.
    pub fn with_table_folder(self, folder: Option<PathBuf>) -> Self {
        Self { tables: Arc::new(TableStore::new(folder)), ..self }
    }

    pub fn tables(&self) -> &TableStore {
        &self.tables
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn memory_bytes(&self) -> usize {
        self.memory.limit()
    }

    /// One thread, and its part of the memory.
    pub fn share(&self) -> Self {
        let memory = Arc::new(self.memory.part(self.memory.limit() / self.threads));
        Self { threads: 1, memory, ..self.clone() }
    }

    /// What this is a share of, for work that serves every search.
    pub(crate) fn whole(&self) -> Self {
        Self { threads: self.all_threads, memory: self.memory.whole(), ..self.clone() }
    }

    /// Runs the work once for each worker, side by side. The calling thread takes the first.
    pub(crate) fn on_each<W: Send>(
        &self,
        workers: &mut [W],
        work: impl Fn(&mut W) -> Result<(), Limit> + Sync,
    ) -> Result<(), Limit> {
        let [first, others @ ..] = workers else { return Ok(()) };
        let Some(helpers) = (!others.is_empty()).then(|| self.helpers()).flatten() else {
            return workers.iter_mut().try_for_each(work);
        };
        let failure = Mutex::new(Ok(()));
        let attempt = |worker: &mut W| {
            if let Err(limit) = work(worker) {
                *failure.lock().unwrap_or_else(PoisonError::into_inner) = Err(limit);
            }
        };
        helpers.in_place_scope(|scope| {
            others.iter_mut().for_each(|worker| scope.spawn(|_| attempt(worker)));
            attempt(first);
        });
        failure.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Shares the tasks among the workers, each taking the next when it is free.
    pub(crate) fn share_out<W: Send, T>(
        &self,
        workers: &mut [W],
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut W, T) -> Result<(), Limit> + Sync,
    ) -> Result<(), Limit> {
        let tasks = Mutex::new(tasks);
        let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
        self.on_each(workers, |worker| {
            std::iter::from_fn(next).try_for_each(|task| work(worker, task))
        })
    }

    fn helpers(&self) -> Option<&ThreadPool> {
        let builder = || ThreadPoolBuilder::new().num_threads((self.all_threads - 1).max(1));
        self.helpers.get_or_init(|| builder().stack_size(STACK_BYTES).build().ok()).as_ref()
    }
}
