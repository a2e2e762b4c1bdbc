//! The time, memory and threads that searches may use.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchLimits {
    pub time: Option<Duration>,
    pub memory: usize,
    pub threads: usize,
}

impl SearchLimits {
    /// Whether any limit is higher, so that a search that failed under `earlier` is worth repeating.
    pub fn exceeds(self, earlier: Self) -> bool {
        let time = |limits: Self| limits.time.unwrap_or(Duration::MAX);
        time(self) > time(earlier) || self.memory > earlier.memory || self.threads > earlier.threads
    }
}
