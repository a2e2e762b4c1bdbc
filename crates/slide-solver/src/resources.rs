//! The threads, memory and caches that searches share.

use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use slide_model::{Puzzle, Step};

use crate::budget::Budget;
use crate::host::Host;
use crate::limit::Limit;
use crate::lock::{into_inner, lock};
use crate::memory::MemoryPool;

/// All of a machine's threads and memory, or one thread's share of them. Clones share everything.
#[derive(Clone)]
pub struct Resources {
    pub(crate) host: Host,
    /// Fewer than the executor has if this is a share.
    threads: usize,
    pub(crate) memory: Arc<MemoryPool>,
    bytes_per_route_step: usize,
    uses_shortcuts: bool,
    pub(crate) thresholds: Thresholds,
    /// Stored by type, so that this module need not import the engines that own them.
    caches: Arc<Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>>,
}

/// The sizes from which a search takes measures that pay only on large puzzles.
#[derive(Clone, Copy)]
pub struct Thresholds {
    /// The states after which a frontier search looks ahead.
    pub states_for_lookahead: u64,
    /// It then builds a pattern database of this size even if little is at stake.
    pub states_of_a_free_table: u64,
    /// The states after which it starts again on disk, if it has a work folder.
    pub states_for_disk: u64,
    /// The blocks from which a proof is first tried with only a few of them.
    pub many_blocks: usize,
}

impl Thresholds {
    pub const USUAL: Self = Self {
        states_for_lookahead: 500_000,
        states_of_a_free_table: 10_000,
        states_for_disk: 100_000,
        many_blocks: 48,
    };
}

impl Resources {
    pub fn new(host: Host, memory_bytes: usize) -> Self {
        Self {
            threads: host.executor.threads(),
            memory: Arc::new(MemoryPool::new(memory_bytes).with_trim(host.trim_allocator)),
            bytes_per_route_step: size_of::<Step>(),
            uses_shortcuts: true,
            thresholds: Thresholds::USUAL,
            caches: Arc::default(),
            host,
        }
    }

    /// Says how much memory the caller will spend on each step of a route that it is given. A route
    /// that would pass the memory limit that way is not returned; only its length is.
    pub fn with_bytes_per_route_step(self, bytes_per_route_step: usize) -> Self {
        Self { bytes_per_route_step, ..self }
    }

    /// Has every proof made by the general engine, so that tests can compare it with the others.
    pub fn without_shortcuts(self) -> Self {
        Self { uses_shortcuts: false, ..self }
    }

    /// Tests lower them, so that small puzzles can be compared with plain search.
    pub fn with_thresholds(self, thresholds: Thresholds) -> Self {
        Self { thresholds, ..self }
    }

    /// The puzzle as the engines are to see it.
    pub(crate) fn view_of<'a>(&self, puzzle: &'a Puzzle) -> Cow<'a, Puzzle> {
        match self.uses_shortcuts {
            true => Cow::Borrowed(puzzle),
            false => Cow::Owned(puzzle.clone().without_shortcuts()),
        }
    }

    /// A new budget on the host's clock, with no time limit.
    pub fn budget(&self) -> Budget {
        Budget::unlimited(Arc::clone(&self.host.clock))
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

    /// The same memory, for no more than this many threads.
    pub(crate) fn with_max_threads(&self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, self.threads), ..self.clone() }
    }

    /// All the resources that this is a share of, for work that serves every search.
    pub(crate) fn whole(&self) -> Self {
        Self { threads: self.host.executor.threads(), memory: self.memory.whole(), ..self.clone() }
    }

    pub(crate) fn max_route_steps(&self) -> usize {
        self.memory_bytes() / self.bytes_per_route_step
    }

    /// The one value of this type that all searches on these resources share.
    pub(crate) fn cache<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        let mut caches = lock(&self.caches);
        let cache = caches.entry(TypeId::of::<T>()).or_insert_with(|| Arc::new(T::default()));
        Arc::clone(cache).downcast().expect("each cache is stored under its own type")
    }

    /// Runs the work once for each worker, in parallel.
    pub(crate) fn run_workers<W: Send>(
        &self,
        workers: &mut [W],
        work: impl Fn(&mut W) -> Result<(), Limit> + Sync,
    ) -> Result<(), Limit> {
        if let [only] = workers {
            return work(only);
        }
        let slots: Vec<Mutex<&mut W>> = workers.iter_mut().map(Mutex::new).collect();
        self.run_in_parallel(slots.len(), &|index| work(&mut lock(&slots[index])))
    }

    /// This is not generic, so that it is compiled once and not for every kind of worker.
    fn run_in_parallel(
        &self,
        workers: usize,
        work: &(dyn Fn(usize) -> Result<(), Limit> + Sync),
    ) -> Result<(), Limit> {
        let outcome = Mutex::new(Ok(()));
        self.host.executor.run(workers, &|index| {
            if let Err(limit) = work(index) {
                *lock(&outcome) = Err(limit);
            }
        });
        into_inner(outcome)
    }

    /// Runs the numbered tasks in parallel, and returns their results in order. A task that runs out
    /// of memory beside others runs again alone, so the results do not depend on the threads.
    pub(crate) fn map_tasks<T: Send>(
        &self,
        tasks: usize,
        work: impl Fn(usize) -> Result<T, Limit> + Sync,
    ) -> Vec<Result<T, Limit>> {
        let mut results = Vec::from_iter((0..tasks).map(|_| Err(Limit::Memory)));
        if self.threads.min(tasks) > 1 {
            let mut workers = vec![(); self.threads.min(tasks)];
            let _ = self.run_tasks(
                &mut workers,
                results.iter_mut().enumerate(),
                |(), (index, result)| {
                    *result = work(index);
                    Ok(())
                },
            );
        }
        for (index, result) in results.iter_mut().enumerate() {
            if matches!(result, Err(Limit::Memory)) {
                *result = work(index);
            }
        }
        results
    }

    /// Shares the tasks among as many threads as they can keep busy.
    pub(crate) fn for_each_task<T>(
        &self,
        tasks: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T) -> Result<(), Limit> + Sync,
    ) -> Result<(), Limit> {
        let mut workers = vec![(); tasks.len().clamp(1, self.threads)];
        self.run_tasks(&mut workers, tasks, |(), task| work(task))
    }

    /// Shares the tasks among the workers, each taking the next when it is free.
    pub(crate) fn run_tasks<W: Send, T>(
        &self,
        workers: &mut [W],
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut W, T) -> Result<(), Limit> + Sync,
    ) -> Result<(), Limit> {
        let tasks = Mutex::new(tasks);
        let next = || lock(&tasks).next();
        self.run_workers(workers, |worker| {
            std::iter::from_fn(next).try_for_each(|task| work(worker, task))
        })
    }
}
