//! The limits that users set, read the same way on the command line and in an editor.

use std::num::NonZeroUsize;

use slide_solver::{Resources, STACK_BYTES};

pub const MOST_THREADS: u16 = 1024;
/// Its stack, and the range of addresses that the allocator sets aside for it.
const SPACE_PER_THREAD: usize = STACK_BYTES + (128 << 20);
const LEAST_MEMORY: usize = 1 << 20;

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// What was asked for, or as much of it as `ulimit -v` leaves room for.
pub fn resources(threads: usize, memory: usize) -> Resources {
    let space = address_space().unwrap_or(usize::MAX);
    let threads = threads.min(space / 2 / SPACE_PER_THREAD);
    // The rest is for the program itself, and for what the allocator has yet to hand back.
    Resources::new(threads, memory.min(space / 3).max(LEAST_MEMORY) / 8 * 7)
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

/// Bytes, from `512M`, `1.5 GiB` and the like.
pub fn parse_size(text: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str = "expected a size such as 512M or 8G";
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_ascii_uppercase();
    let prefix = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(&unit);
    let power =
        ["", "K", "M", "G", "T"].iter().position(|known| *known == prefix).ok_or(EXPECTED)?;
    let bytes = (number.trim().parse::<f64>().map_err(|_| EXPECTED)? * 1024_f64.powi(power as i32))
        as usize;
    if bytes < LEAST_MEMORY {
        Err("the least is 1M; a number without a unit counts bytes")
    } else {
        Ok(bytes)
    }
}
