//! Flags that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::FalseyValueParser;
use clap::{Args, ValueEnum};
use slide_api::{Document, Limits, Order};
use slide_syntax::normalized;

use crate::value_parsers::seconds;

#[derive(Args)]
#[command(next_help_heading = "Choosing puzzles")]
pub struct Selection {
    /// Only the puzzle with this name; may be repeated
    #[arg(long = "puzzle", value_name = "NAME")]
    pub names: Vec<String>,
    /// Only puzzles with this tag; if repeated, with any of them
    #[arg(long = "tag", value_name = "TAG")]
    pub tags: Vec<String>,
}

impl Selection {
    /// The indices of the puzzles that are selected.
    pub fn indices(&self, document: &Document) -> Vec<usize> {
        (0..document.puzzle_count()).filter(|&puzzle| self.includes(document, puzzle)).collect()
    }

    pub fn includes(&self, document: &Document, puzzle: usize) -> bool {
        let among = |wanted: &[String], found: &str| {
            wanted.iter().any(|one| normalized(one) == normalized(found))
        };
        (self.names.is_empty() || among(&self.names, document.puzzle_name(puzzle)))
            && (self.tags.is_empty()
                || document.puzzle_tags(puzzle).iter().any(|tag| among(&self.tags, tag)))
    }
}

#[derive(Args)]
pub struct OrderFlags {
    /// The order of the puzzles
    #[arg(long, value_enum, default_value_t)]
    sort: SortBy,
    /// Turn that order round
    #[arg(long)]
    pub reverse: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum SortBy {
    /// As they stand in the files
    #[default]
    File,
    Name,
    /// The fewest cells first
    Size,
    /// The fewest moves first
    Difficulty,
    /// For `target all out`, the fewest moves beyond one for each block first
    ExtraMoves,
}

impl OrderFlags {
    pub fn order(&self) -> Order {
        match self.sort {
            SortBy::File => Order::File,
            SortBy::Name => Order::Name,
            SortBy::Size => Order::Size,
            SortBy::Difficulty => Order::Difficulty,
            SortBy::ExtraMoves => Order::ExtraMoves,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// The time for each puzzle; 0 for no limit [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The memory for all searches together, such as 512M or 8G [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = Limits::memory_from_text)]
    memory_limit: Option<usize>,
    /// How many threads to search with [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(Limits::MAX_THREADS)))]
    threads: Option<u16>,
    #[command(flatten)]
    cache: CacheFlag,
}

#[derive(Args)]
pub struct CacheFlag {
    /// Neither use nor keep remembered results
    #[arg(long, env = "SLIDEC_NO_CACHE", hide_env_values = true, value_parser = FalseyValueParser::new())]
    pub no_cache: bool,
}

impl LimitFlags {
    /// For commands whose time limit is for each puzzle, and has a default.
    pub fn for_each_puzzle(&self) -> Limits {
        self.with_default_time(Some(Limits::DEFAULT_TIME))
    }

    /// For commands that run for as long as they need unless a time limit is given.
    pub fn for_whole_run(&self) -> Limits {
        self.with_default_time(None)
    }

    fn with_default_time(&self, default: Option<Duration>) -> Limits {
        Limits::default()
            .time(self.time_limit.or(default).filter(|time| !time.is_zero()))
            .memory(self.memory_limit)
            .threads(self.threads.map(usize::from))
            .remember(!self.cache.no_cache)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct ProofFlag {
    /// Spend the time limit on proving the optimum of a large tile puzzle, which otherwise gets bounds
    #[arg(long)]
    prove: bool,
}

impl ProofFlag {
    pub fn with(&self, limits: &LimitFlags) -> Limits {
        limits.for_each_puzzle().always_prove(self.prove)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct WorkFolderFlag {
    /// Keep the layers of a large proof in this folder, so that it can outgrow memory; the same command resumes it
    #[arg(long, value_name = "DIR")]
    work_dir: Option<PathBuf>,
}

impl WorkFolderFlag {
    pub fn with(&self, limits: Limits) -> Limits {
        limits.work_folder(self.work_dir.clone())
    }
}

/// The flags of the commands that make puzzles.
#[derive(Args)]
pub struct NewPuzzleFlags {
    /// The same seed gives the same puzzles on every machine [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Call the puzzles by this name and their number
    #[arg(long, value_name = "TEXT")]
    pub name: Option<String>,
    /// Give every puzzle this tag; may be repeated
    #[arg(long = "tag", value_name = "TAG")]
    pub tags: Vec<String>,
}

impl NewPuzzleFlags {
    /// A random seed is kept short enough to read out.
    pub fn seed_or_random(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }
}
