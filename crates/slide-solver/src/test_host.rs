//! Real threads and a real clock for the unit tests, which cannot use `slide-native` because it
//! depends on this crate.
#![expect(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "this stands in for a host"
)]

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use crate::budget::Budget;
use crate::host::{Executor, Host};
use crate::resources::Resources;

fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

struct ScopedThreads(usize);

impl Executor for ScopedThreads {
    fn threads(&self) -> usize {
        self.0
    }

    fn run(&self, workers: usize, work: &(dyn Fn(usize) + Sync)) {
        std::thread::scope(|scope| {
            for worker in 0..workers {
                scope.spawn(move || work(worker));
            }
        });
    }

    fn sleep(&self, time: Duration) {
        std::thread::sleep(time);
    }
}

impl Resources {
    pub(crate) fn for_test(threads: usize, memory_bytes: usize) -> Self {
        let executor = Arc::new(ScopedThreads(threads));
        Self::new(Host { executor, ..Host::single_threaded(now) }, memory_bytes)
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::unlimited(Arc::new(now))
    }
}
