//! Exit codes.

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
    pub fn exit_code(self) -> u8 {
        // The last two are what shells report for SIGPIPE and for the signal, which is SIGINT unless
        // another was caught.
        [0, 3, 1, 2, 141, 128 + stop_signal().unwrap_or(2)][self as usize]
    }
}
