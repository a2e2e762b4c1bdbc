//! How long a search may run, and how it says what it is doing.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Why a search stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time,
    Memory,
    Cancelled,
    /// The quick search did its fixed amount of work. No larger budget changes that.
    Work,
}

#[derive(Clone, Debug, Default)]
pub struct Budget {
    pub deadline: Option<Instant>,
    pub cancel: Arc<AtomicBool>,
    pub progress: Arc<Progress>,
    /// A larger budget follows if this one runs out, so there is no point in settling for bounds.
    pub is_trial: bool,
}

impl Budget {
    /// The same cancel flag and progress, with a clock that starts now.
    pub fn with_time(&self, time: Option<Duration>) -> Self {
        Self { deadline: time.and_then(|time| Instant::now().checked_add(time)), ..self.clone() }
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn at_most(&self, time: Duration) -> Self {
        self.with_time(Some(self.time_left().map_or(time, |left| left.min(time))))
    }

    /// Cheap enough to call every few microseconds.
    pub fn check(&self) -> Result<(), Limit> {
        if self.cancel.load(Relaxed) {
            Err(Limit::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }
}

/// Written by a search and polled by whoever shows it.
#[derive(Debug, Default)]
pub struct Progress {
    depth: AtomicU32,
    states: AtomicU64,
}

impl Progress {
    pub fn depth(&self) -> u32 {
        self.depth.load(Relaxed)
    }

    pub fn states(&self) -> u64 {
        self.states.load(Relaxed)
    }

    pub(crate) fn report(&self, depth: u32, states: u64) {
        self.depth.store(depth, Relaxed);
        self.states.store(states, Relaxed);
    }
}
