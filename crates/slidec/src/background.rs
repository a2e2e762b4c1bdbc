//! Long work that the user can watch and interrupt.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use signal_hook::consts::SIGINT;
use slide_solver::{Budget, STACK_BYTES};

const TICK: Duration = Duration::from_millis(100);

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
    mut on_tick: impl FnMut() -> io::Result<()>,
) -> io::Result<T> {
    std::thread::scope(|scope| {
        let (sender, outcome) = channel();
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn_scoped(scope, move || drop(sender.send(work())))?;
        loop {
            match outcome.recv_timeout(TICK) {
                Err(RecvTimeoutError::Timeout) => {
                    on_tick().inspect_err(|_| budget.cancel.store(true, Relaxed))?;
                }
                ended => return ended.map_err(io::Error::other),
            }
        }
    })
}
