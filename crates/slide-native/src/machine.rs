//! What the machine has: cores, memory, address space and a cache folder.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// A thread's stack, and the range of addresses that the allocator sets aside for it.
const ADDRESS_SPACE_PER_THREAD: usize = (2 + 128) << 20;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Half of the memory that this process may use, which is the default memory limit.
pub fn half_of_memory() -> usize {
    const IF_UNKNOWN: u64 = 4 << 30;
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    let allowed = |system: System| {
        let total = system.total_memory();
        system.cgroup_limits().map_or(total, |cgroup| cgroup.total_memory.min(total))
    };
    let allowed = system.ok().map(allowed).filter(|&bytes| bytes > 0).unwrap_or(IF_UNKNOWN);
    usize::try_from(allowed / 2).unwrap_or(usize::MAX)
}

/// Where pattern databases are kept unless the caller chooses another folder.
pub fn cache_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("SLIDEC_CACHE_DIR").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("slidec")))
}

/// The threads and bytes that were asked for, or as many as `ulimit -v` leaves room for.
pub fn fit_address_space(threads: usize, memory_bytes: usize) -> (usize, usize) {
    let space = address_space().unwrap_or(usize::MAX);
    (threads.min(space / 2 / ADDRESS_SPACE_PER_THREAD), memory_bytes.min(space / 3))
}

#[cfg(unix)]
fn address_space() -> Option<usize> {
    use rustix::process::{Resource, getrlimit};
    getrlimit(Resource::As).current?.try_into().ok()
}

#[cfg(not(unix))]
fn address_space() -> Option<usize> {
    None
}
