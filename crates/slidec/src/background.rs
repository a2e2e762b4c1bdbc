//! Long work that the user can watch and interrupt.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use signal_hook::consts::SIGINT;
use slide_solver::Budget;

/// The first Ctrl-C sets the flag, so that what is known gets reported. The second ends the process.
pub fn interrupt_flag() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&flag))?;
    signal_hook::flag::register(SIGINT, Arc::clone(&flag))?;
    Ok(flag)
}

/// Does the work on another thread, and calls `on_tick` on this one until it ends. An error from
/// that cancels the work's budget.
pub fn watch<T: Send>(
    budget: &Budget,
    work: impl FnOnce() -> T + Send,
    on_tick: impl FnMut() -> io::Result<()>,
) -> io::Result<T> {
    slide_native::threads::run_with_ticks(work, on_tick, || budget.cancel.store(true, Relaxed))
}
