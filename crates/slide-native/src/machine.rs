//! What the machine has: cores, memory, address space and a cache folder.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use sysinfo::{
    MemoryRefreshKind, Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate,
    RefreshKind, System,
};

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
    let allowed = |mut system: System| {
        // The process's own cgroup may be below the root, and have a tighter limit.
        let own = process(&mut system, std::process::id()).and_then(Process::cgroup_limits);
        let cgroups = [own, system.cgroup_limits()];
        cgroups
            .into_iter()
            .flatten()
            .map(|cgroup| cgroup.total_memory)
            .fold(system.total_memory(), u64::min)
    };
    let allowed = system.ok().map(allowed).filter(|&bytes| bytes > 0).unwrap_or(IF_UNKNOWN);
    usize::try_from(allowed / 2).unwrap_or(usize::MAX)
}

/// Whether a process with this id can be seen, and has not ended.
pub fn is_running(id: u32) -> bool {
    let is_alive = |process: &Process| process.status() != ProcessStatus::Zombie;
    System::new().is_ok_and(|mut system| process(&mut system, id).is_some_and(is_alive))
}

fn process(system: &mut System, id: u32) -> Option<&Process> {
    let (pid, nothing) = (Pid::from_u32(id), ProcessRefreshKind::nothing().without_tasks());
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
    system.process(pid)
}

/// Where pattern databases and remembered results are kept unless the caller chooses another folder.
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
