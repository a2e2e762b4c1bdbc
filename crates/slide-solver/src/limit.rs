//! The reasons for which a search stops without an answer.

/// Why a search stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time,
    Memory,
    Cancelled,
    /// The quick search did its fixed amount of work. No larger budget changes that.
    Work,
}
