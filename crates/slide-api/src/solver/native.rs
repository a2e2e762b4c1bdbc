//! Work on the machine's threads, and the files of the cache. The hidden methods are for slidec's own front ends.

use std::hash::Hash;
use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use slide_model::{Cell, Size};
use slide_native::{BatchEvent, DiskWorkFolder, Priority, TableFolder, run_batch, threads};

use super::Solver;
use super::backend::Backend;
use super::remembered::{NOTICEABLE_TIME, Slot};
use crate::enums::{Limit, Metric};

impl Solver {
    /// The result of an earlier search on this subject, or else that of a new one, which is kept if it is settled.
    pub(crate) fn remembering<T: Serialize + DeserializeOwned>(
        &self,
        puzzle: &slide_model::Puzzle,
        subject: impl Hash,
        search: impl FnOnce() -> T,
        is_settled: impl Fn(&T) -> bool,
    ) -> T {
        let Backend::Scheduled { results: Some(folder), .. } = &self.backend else {
            return search();
        };
        let (slot, clock) = (Slot::new(folder, puzzle, subject), self.budget());
        slot.load().unwrap_or_else(|| {
            let (began, result) = (clock.now(), search());
            if is_settled(&result) && clock.now() - began >= NOTICEABLE_TIME {
                slot.store(&result);
            }
            result
        })
    }
}

#[doc(hidden)]
impl Solver {
    pub fn with_priority(&self, wanted: Priority) -> Self {
        let mut solver = self.clone();
        if let Backend::Scheduled { priority, .. } = &mut solver.backend {
            *priority = wanted;
        }
        solver
    }

    /// Calls `work` for each item on the solver's threads, with a solver whose searches share the
    /// machine with the other items' searches. Calls `on_event` on this thread, in the order of the
    /// items. An error from that cancels the solver.
    pub fn run_batch<T: Send, R: Send>(
        &self,
        wants_ticks: bool,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T, &Self) -> R + Sync,
        on_event: impl FnMut(BatchEvent<R>) -> io::Result<()>,
    ) -> io::Result<()> {
        let work = |item, priority| work(item, &self.with_priority(priority));
        let threads = self.backend.resources().threads();
        run_batch(threads, &self.cancel, wants_ticks, items, work, on_event)
    }

    /// Does the work on another thread, and calls `on_tick` on this one until the work ends. An error
    /// from that cancels the solver.
    pub fn run_with_ticks<T: Send>(
        &self,
        work: impl FnOnce() -> T + Send,
        on_tick: impl FnMut() -> io::Result<()>,
    ) -> io::Result<T> {
        threads::run_with_ticks(work, on_tick, || self.cancel.store(true, Relaxed))
    }

    /// As [`Self::run_with_ticks`], for work that is often very short. Starting a thread would take longer
    /// than that, so it is first tried on this one, and begun again if it takes more than a moment.
    pub fn run_with_ticks_if_long<T: Send>(
        &self,
        mut work: impl FnMut(&Self) -> T + Send,
        on_tick: impl FnMut() -> io::Result<()>,
    ) -> io::Result<T> {
        let mut urgent = self.with_cancel(Arc::default());
        urgent.cancel_after = Some(Duration::from_millis(10));
        let result = work(&urgent);
        if !urgent.cancel.load(Relaxed) {
            return Ok(result);
        }
        let solver = self.with_cancel(Arc::default());
        solver.run_with_ticks(|| work(&solver), on_tick)
    }

    /// `None` for a solver that writes no files.
    pub fn table_folder(&self) -> Option<&TableFolder> {
        match &self.backend {
            Backend::Scheduled { tables, .. } => Some(tables),
            Backend::Direct(_) => None,
        }
    }

    pub fn work_folder(&self) -> Option<&DiskWorkFolder> {
        match &self.backend {
            Backend::Scheduled { proofs, .. } => proofs.as_deref(),
            Backend::Direct(_) => None,
        }
    }

    /// Builds the largest pattern databases for a board, and keeps them. Returns their size in bytes.
    pub fn install_tables(
        &self,
        size: Size,
        gap_home: Cell,
        metric: Metric,
    ) -> io::Result<Result<u64, Limit>> {
        let folder =
            self.table_folder().ok_or_else(|| io::Error::other("there is no cache folder"))?;
        let patterns = slide_solver::largest_patterns(size, gap_home, metric.into());
        self.tracked(&format!("{size} tables"), |budget| {
            let (resources, budget) =
                (self.backend.resources(), budget.with_time(self.limits.time));
            for &pattern in &patterns {
                if let Err(limit) = folder.install(pattern, resources, &budget)? {
                    return Ok(Err(limit.into()));
                }
            }
            Ok(Ok(patterns.iter().map(|pattern| pattern.bytes()).sum()))
        })
    }
}
