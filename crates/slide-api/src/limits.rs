//! What searches may spend.

use std::path::PathBuf;
use std::time::Duration;

/// What the searches of a [`Solver`](crate::Solver) may spend.
///
/// ```
/// use std::time::Duration;
/// use slide_api::{Limits, Solver};
///
/// let solver = Solver::new(Limits::default().time(Duration::from_secs(5)).memory(512 << 20));
/// ```
#[derive(Clone, Debug)]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) memory: Option<usize>,
    pub(crate) threads: Option<usize>,
    /// The outer `None` is the default folder.
    #[cfg_attr(not(feature = "native"), allow(dead_code))]
    pub(crate) table_folder: Option<Option<PathBuf>>,
    pub(crate) always_prove: bool,
}

impl Limits {
    /// The time limit unless another is set.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(60);

    /// The time for each puzzle, or `None` for no limit.
    #[must_use]
    pub fn time(self, time: impl Into<Option<Duration>>) -> Self {
        Self { time: time.into(), ..self }
    }

    /// The bytes for all of the solver's searches together. The default, or `None`, is half of the machine's
    /// memory, or 1 GiB for [`Solver::with_clock`](crate::Solver::with_clock).
    #[must_use]
    pub fn memory(self, bytes: impl Into<Option<usize>>) -> Self {
        Self { memory: bytes.into(), ..self }
    }

    /// How many threads to search with, from 1 to 1024. The default, or `None`, is one for each core.
    #[must_use]
    pub fn threads(self, threads: impl Into<Option<usize>>) -> Self {
        Self { threads: threads.into(), ..self }
    }

    /// Where to cache the pattern databases of tile puzzles, or `None` to write no files. The
    /// default is the folder that the `slidec` command uses.
    #[must_use]
    pub fn table_folder(self, folder: impl Into<Option<PathBuf>>) -> Self {
        Self { table_folder: Some(folder.into()), ..self }
    }

    /// Whether to spend the whole time limit on proving the optimum of a large tile puzzle. By
    /// default such a puzzle gets bounds within seconds, unless an `expect` needs the optimum.
    #[must_use]
    pub fn always_prove(self, always_prove: bool) -> Self {
        Self { always_prove, ..self }
    }
}

impl Default for Limits {
    fn default() -> Self {
        let time = Some(Self::DEFAULT_TIME);
        Self { time, memory: None, threads: None, table_folder: None, always_prove: false }
    }
}
