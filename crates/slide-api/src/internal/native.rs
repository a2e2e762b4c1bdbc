//! Searches in the background, and the table files.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use slide_model::{Cell, Size};
pub use slide_native::{
    BatchEvent, Event, Priority, Scheduler, TableFile, TableFolder, machine, threads,
};
pub use slide_solver::may_allocation_fail;

use crate::enums::{Limit, Metric};
use crate::solver::Solver;
use crate::solver::backend::Backend;
pub use crate::solver::backend::native_resources as resources;

/// Calls `work` for each item on the solver's threads, with a solver whose searches share the
/// machine with the other items' searches. Calls `on_event` on this thread, in the order of the
/// items. An error from that cancels the solver.
pub fn run_batch<T: Send, R: Send>(
    solver: &Solver,
    wants_ticks: bool,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T, &Solver) -> R + Sync,
    on_event: impl FnMut(BatchEvent<R>) -> io::Result<()>,
) -> io::Result<()> {
    let work = |item, item_priority| {
        let mut solver = solver.clone();
        if let Backend::Scheduled { priority, .. } = &mut solver.backend {
            *priority = item_priority;
        }
        work(item, &solver)
    };
    let threads = solver.backend.resources().threads();
    slide_native::run_batch(threads, &solver.cancel, wants_ticks, items, work, on_event)
}

/// Does the work on another thread, and calls `on_tick` on this one until the work ends. An error
/// from that cancels the solver.
pub fn run_with_ticks<T: Send>(
    solver: &Solver,
    work: impl FnOnce() -> T + Send,
    on_tick: impl FnMut() -> io::Result<()>,
) -> io::Result<T> {
    threads::run_with_ticks(work, on_tick, || solver.cancel.store(true, Relaxed))
}

/// As [`run_with_ticks`], for work that is often very short. Starting a thread would take longer than
/// that, so it is first tried on this one, and begun again if it takes more than a moment.
pub fn run_with_ticks_if_long<T: Send>(
    solver: &Solver,
    mut work: impl FnMut(&Solver) -> T + Send,
    on_tick: impl FnMut() -> io::Result<()>,
) -> io::Result<T> {
    let mut urgent = solver.with_cancel(Arc::default());
    urgent.cancel_after = Some(Duration::from_millis(10));
    let result = work(&urgent);
    if !urgent.cancel.load(Relaxed) {
        return Ok(result);
    }
    let solver = solver.with_cancel(Arc::default());
    run_with_ticks(&solver, || work(&solver), on_tick)
}

/// The table files that the solver's searches found damaged since the last call.
pub fn take_damaged_tables(solver: &Solver) -> Vec<PathBuf> {
    table_folder(solver).map(TableFolder::take_damaged).unwrap_or_default()
}

/// `None` for a solver that writes no files.
pub fn table_folder(solver: &Solver) -> Option<&TableFolder> {
    match &solver.backend {
        Backend::Scheduled { tables, .. } => Some(tables),
        Backend::Direct(_) => None,
    }
}

/// Builds the largest pattern databases for a board, and keeps them. Returns their size in bytes.
pub fn install_tables(
    solver: &Solver,
    size: Size,
    gap_home: Cell,
    metric: Metric,
) -> io::Result<Result<u64, Limit>> {
    let folder =
        table_folder(solver).ok_or_else(|| io::Error::other("there is no cache folder"))?;
    let patterns = slide_solver::largest_patterns(size, gap_home, metric.into());
    solver.tracked(&format!("{size} tables"), |budget| {
        let (resources, budget) = (solver.backend.resources(), budget.with_time(solver.time_limit));
        for &pattern in &patterns {
            if let Err(limit) = folder.install(pattern, resources, &budget)? {
                return Ok(Err(limit.into()));
            }
        }
        Ok(Ok(patterns.iter().map(|pattern| pattern.bytes()).sum()))
    })
}
