//! How long a search may run, how it is cancelled, and how it reports progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::host::Clock;
use crate::limit::Limit;
use crate::work_folder::SearchId;

#[derive(Clone)]
pub struct Budget {
    clock: Arc<dyn Clock>,
    /// The reading of the clock at which time runs out.
    deadline: Option<Duration>,
    /// The reading of the clock at which the search cancels itself. Unlike the deadline, this does not
    /// change how it spends its time.
    cancel_at: Option<Duration>,
    pub cancel: Arc<AtomicBool>,
    pub progress: Arc<Progress>,
    /// Whether this is a short trial run. A larger budget follows if a trial runs out, so it spends
    /// no time on finding bounds.
    pub is_trial: bool,
    /// How many units of its schedule the quick method runs.
    pub effort: u32,
    /// What the A* method multiplies its heuristic by, in thousandths. It is at least 1,000.
    pub weight_per_mille: u32,
    /// Whether the findings will be kept, so that a proof of a count should keep its route as well.
    pub keeps_routes: bool,
    /// It is set for the one proof that a question asks for, which may then use the work folder.
    pub(crate) resumable_as: Option<SearchId>,
}

impl Budget {
    pub(crate) fn unlimited(clock: Arc<dyn Clock>) -> Self {
        let (cancel, progress) = Default::default();
        Self {
            clock,
            deadline: None,
            cancel_at: None,
            cancel,
            progress,
            is_trial: false,
            effort: 1,
            weight_per_mille: 1000,
            keeps_routes: false,
            resumable_as: None,
        }
    }

    /// The same cancel flag and progress, with a time limit that starts now.
    pub fn with_time(&self, time: Option<Duration>) -> Self {
        Self { deadline: time.and_then(|time| self.clock.now().checked_add(time)), ..self.clone() }
    }

    pub fn with_cancel(self, cancel: Arc<AtomicBool>) -> Self {
        Self { cancel, ..self }
    }

    pub fn cancelled_after(self, time: Option<Duration>) -> Self {
        Self { cancel_at: time.map(|time| self.clock.now() + time), ..self }
    }

    /// A budget that starts afresh, whether or not this one has been cancelled or has run out.
    pub(crate) fn renewed(&self, time: Duration) -> Self {
        self.with_time(Some(time)).with_cancel(Arc::default())
    }

    pub fn for_trial(self, is_trial: bool) -> Self {
        Self { is_trial, ..self }
    }

    pub fn now(&self) -> Duration {
        self.clock.now()
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_sub(self.clock.now()))
    }

    /// The same budget, shortened to this much time if it has more left.
    pub(crate) fn at_most(&self, time: Duration) -> Self {
        self.with_time(Some(self.time_left().map_or(time, |left| left.min(time))))
    }

    /// Fails if the search must stop. It is cheap enough to call every few microseconds.
    pub fn check(&self) -> Result<(), Limit> {
        if self.cancel_at.is_some_and(|time| self.clock.now() >= time) {
            self.cancel.store(true, Relaxed);
        }
        if self.cancel.load(Relaxed) {
            Err(Limit::Cancelled)
        } else if self.deadline.is_some_and(|deadline| self.clock.now() >= deadline) {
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
    /// It is 0 until a route is known.
    route_length: AtomicU32,
}

impl Progress {
    pub fn depth(&self) -> u32 {
        self.depth.load(Relaxed)
    }

    pub fn states(&self) -> u64 {
        self.states.load(Relaxed)
    }

    /// The number of moves in the best route so far.
    pub fn route_length(&self) -> Option<u32> {
        Some(self.route_length.load(Relaxed)).filter(|&length| length > 0)
    }

    pub(crate) fn report_route(&self, length: u32) {
        self.route_length.store(length, Relaxed);
    }

    pub(crate) fn report(&self, depth: u32, states: u64) {
        self.depth.store(depth, Relaxed);
        self.states.store(states, Relaxed);
    }
}
