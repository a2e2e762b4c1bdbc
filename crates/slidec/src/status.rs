//! Exit codes.

use slide_api::Limit;

use crate::interrupt::stop_signal;

pub const HELP: &str = "\
Exit codes:
  0  no error, though there may be warnings
  1  a file has an error
  2  an argument is wrong, or a file could not be read or written
  3  a limit ran out before the answer was known";

/// When several apply, the greatest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success,
    LimitReached,
    FileError,
    Failed,
    PipeClosed,
    Interrupted,
}

impl Status {
    /// The status of a search that this limit has stopped.
    pub fn stopped_by(limit: Limit) -> Self {
        if limit == Limit::Cancelled { Self::Interrupted } else { Self::LimitReached }
    }

    pub fn exit_code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::FileError => 1,
            Self::Failed => 2,
            Self::LimitReached => 3,
            // Shells report these for SIGPIPE and for the signal, which is SIGINT unless another was caught.
            Self::PipeClosed => 141,
            Self::Interrupted => 128 + stop_signal().unwrap_or(2),
        }
    }
}
