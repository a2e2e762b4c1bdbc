//! Threads, the scheduler and table files, for front ends that run searches in the background.

use std::path::PathBuf;
use std::sync::Arc;

use slide_native::NativeHost;
pub use slide_native::{
    BatchEvent, Priority, Scheduler, TableFolder, machine, set_allocator_trim, threads,
};
use slide_render::BYTES_PER_LISTED_STEP;
use slide_solver::Resources;

use super::memory;

/// What was asked for, or as much of it as `ulimit -v` leaves room for.
pub fn resources(
    threads: usize,
    memory_limit: usize,
    table_folder: Option<PathBuf>,
) -> (Resources, Arc<TableFolder>) {
    let (threads, memory_limit) = machine::fit_address_space(threads, memory_limit);
    let host = NativeHost::new(threads, table_folder);
    let resources = host.resources(memory::for_searches(memory_limit));
    (resources.with_bytes_per_route_step(BYTES_PER_LISTED_STEP), host.tables)
}
