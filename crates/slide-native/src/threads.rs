//! The one place that starts threads.

use std::io;
use std::sync::OnceLock;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread::{Builder, JoinHandle, Scope, ScopedJoinHandle};
use std::time::Duration;

use rayon_core::ThreadPoolBuilder;
use slide_solver::Executor;

/// How often a thread that waits for others gets a chance to show their progress.
pub(crate) const TICK: Duration = Duration::from_millis(100);

fn builder(name: &str) -> Builder {
    Builder::new().name(name.to_owned())
}

/// Unlike [`std::thread::spawn`], this returns an error if the system refuses a thread.
pub fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<JoinHandle<T>> {
    builder(name).spawn(work)
}

/// Lets the program's other threads go before this one and those that it starts. Only Linux gives
/// each thread a niceness of its own.
pub fn lower_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}

pub(crate) fn spawn_scoped<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    builder("search").spawn_scoped(scope, work)
}

/// Does the work on another thread, and calls `on_tick` on this one until the work ends. If
/// `on_tick` fails, `cancel` is called to end the work, and the error is returned.
pub fn run_with_ticks<T: Send>(
    work: impl FnOnce() -> T + Send,
    mut on_tick: impl FnMut() -> io::Result<()>,
    cancel: impl Fn(),
) -> io::Result<T> {
    std::thread::scope(|scope| {
        let (sender, outcome) = channel();
        spawn_scoped(scope, move || drop(sender.send(work())))?;
        loop {
            match outcome.recv_timeout(TICK) {
                Err(RecvTimeoutError::Timeout) => on_tick().inspect_err(|_| cancel())?,
                ended => return ended.map_err(io::Error::other),
            }
        }
    })
}

/// The solver's executor. The calling thread is always one of its workers.
pub(crate) struct ThreadPool {
    threads: usize,
    /// Started by the first search that is large enough to need it. `None` if the system refuses.
    others: OnceLock<Option<rayon_core::ThreadPool>>,
}

impl ThreadPool {
    pub fn new(threads: usize) -> Self {
        Self { threads: threads.max(1), others: OnceLock::new() }
    }

    fn others(&self) -> Option<&rayon_core::ThreadPool> {
        let start = || {
            ThreadPoolBuilder::new()
                .num_threads((self.threads - 1).max(1))
                .spawn_handler(|worker| spawn("worker", || worker.run()).map(drop))
                .build()
        };
        self.others.get_or_init(|| start().ok()).as_ref()
    }
}

impl Executor for ThreadPool {
    fn threads(&self) -> usize {
        self.threads
    }

    fn run(&self, workers: usize, work: &(dyn Fn(usize) + Sync)) {
        let Some(others) = (workers > 1).then(|| self.others()).flatten() else {
            return (0..workers).for_each(work);
        };
        others.in_place_scope(|scope| {
            (1..workers).for_each(|worker| scope.spawn(move |_| work(worker)));
            work(0);
        });
    }

    fn sleep(&self, time: Duration) {
        std::thread::sleep(time);
    }
}
