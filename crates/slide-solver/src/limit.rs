//! The reasons for which a search stops without an answer.

use serde::{Deserialize, Serialize};

/// Why a search stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Time,
    Memory,
    Cancelled,
    /// The search reached a fixed cap on its work or its states. More time or memory would not change that.
    Work,
    /// The work folder is full, or could not be used. The host knows why.
    Disk,
}
