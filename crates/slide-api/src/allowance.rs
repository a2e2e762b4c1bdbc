//! The limits that a search has had.
#![allow(missing_docs, reason = "this is exported only through `internal`")]

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::limits::Limits;

/// It tells whether another search could find out more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Allowance {
    pub time: Option<Duration>,
    pub memory: usize,
    pub threads: usize,
}

impl Allowance {
    pub fn limits(self) -> Limits {
        Limits::default().time(self.time).memory(self.memory).threads(self.threads)
    }

    pub(crate) fn exceeds(self, earlier: Self) -> bool {
        let time = |allowance: Self| allowance.time.unwrap_or(Duration::MAX);
        time(self) > time(earlier) || self.memory > earlier.memory || self.threads > earlier.threads
    }
}
