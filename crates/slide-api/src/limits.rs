//! What searches may spend.

use std::path::PathBuf;
use std::time::Duration;

/// No search can do anything useful with less.
const MIN_MEMORY_BYTES: usize = 1 << 20;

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
    pub(crate) work_folder: Option<PathBuf>,
    pub(crate) always_prove: bool,
    pub(crate) remembers: bool,
}

impl Limits {
    /// The time limit unless another is set.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(60);

    /// The most threads that a solver uses.
    pub const MAX_THREADS: u16 = 1024;

    /// Reads a time limit in seconds, where 0 stands for none.
    ///
    /// # Errors
    ///
    /// If the number is negative, or is not finite.
    pub fn time_from_seconds(seconds: f64) -> Result<Option<Duration>, &'static str> {
        let time = Duration::try_from_secs_f64(seconds);
        let time = time.map_err(|_| "a time limit is a number of seconds, or 0 for none")?;
        Ok(Some(time).filter(|time| !time.is_zero()))
    }

    /// Reads a memory limit such as `512M` or `1.5 GiB`, in bytes. Every unit is a power of 1024.
    ///
    /// # Errors
    ///
    /// If the text is no size, or is less than `1M`.
    pub fn memory_from_text(text: &str) -> Result<usize, &'static str> {
        // The leading zero lets the number be written `.5` or `+1`.
        let text = format!("0{}", text.trim().trim_start_matches('+'));
        let bytes = parse_size::Config::new().with_binary().parse_size(text);
        match bytes.map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX)) {
            Ok(..MIN_MEMORY_BYTES) => Err("the least is 1M; a number without a unit counts bytes"),
            Ok(bytes) => Ok(bytes),
            Err(parse_size::Error::PosOverflow) => Ok(usize::MAX),
            Err(_) => Err("expected a size such as 512M or 8G"),
        }
    }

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

    /// Where a large proof may keep its layers, so that it can outgrow the memory limit and be resumed by
    /// the same call. By default, or with `None`, no search writes its states to disk.
    #[must_use]
    pub fn work_folder(self, folder: impl Into<Option<PathBuf>>) -> Self {
        Self { work_folder: folder.into(), ..self }
    }

    /// Whether to spend the whole time limit on proving the optimum of a large tile puzzle. By
    /// default such a puzzle gets bounds within seconds, unless an `expect` needs the optimum.
    #[must_use]
    pub fn always_prove(self, always_prove: bool) -> Self {
        Self { always_prove, ..self }
    }

    /// Whether to keep the results of searches beside the pattern databases, and to use those that
    /// are there, as the `slidec` command does. By default nothing is remembered.
    #[must_use]
    pub fn remember(self, remembers: bool) -> Self {
        Self { remembers, ..self }
    }
}

impl Default for Limits {
    fn default() -> Self {
        let time = Some(Self::DEFAULT_TIME);
        Self {
            time,
            memory: None,
            threads: None,
            table_folder: None,
            work_folder: None,
            always_prove: false,
            remembers: false,
        }
    }
}

/// The part of a memory limit that searches may reserve. The rest is for the program itself, and
/// for what the allocator has not yet returned to the system.
pub(crate) fn memory_for_searches(limit: usize) -> usize {
    limit.max(MIN_MEMORY_BYTES) / 8 * 7
}
