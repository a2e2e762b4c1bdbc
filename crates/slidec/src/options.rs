//! Flags that several commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use slide_api::internal::{MAX_THREADS, native, parse_size};
use slide_check::Document;
use slide_model::{Method, Metric};
use slide_native::TableFolder;
pub use slide_native::machine::cache_folder;
use slide_native::machine::{cores, half_of_memory};
use slide_solver::{Question, Resources};
use slide_syntax::normalized;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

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
    pub fn takes(&self, document: &Document, puzzle: usize) -> bool {
        let among = |wanted: &[String], found: &str| {
            wanted.iter().any(|one| normalized(one) == normalized(found))
        };
        (self.names.is_empty() || among(&self.names, document.name(puzzle)))
            && (self.tags.is_empty()
                || document.tags(puzzle).iter().any(|tag| among(&self.tags, tag)))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// The time for each puzzle; 0 for no limit [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The memory for all searches together, such as 512M or 8G [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<usize>,
    /// How many threads to search with [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    threads: Option<u16>,
}

impl Limits {
    pub fn time(&self) -> Option<Duration> {
        Some(self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT)).filter(|time| !time.is_zero())
    }

    /// Whoever gives a time limit wants it spent on a proof, even where that looks hopeless.
    pub fn deepen(&self, question: Question) -> Question {
        if self.time_limit.is_some() { question.exact() } else { question }
    }

    /// The limit that the user gave, if any, with no default.
    pub fn chosen_time(&self) -> Option<Duration> {
        self.time_limit.and(self.time())
    }

    pub fn resources(&self) -> Resources {
        self.resources_and_tables().0
    }

    pub fn resources_and_tables(&self) -> (Resources, std::sync::Arc<TableFolder>) {
        native::resources(
            self.threads.map_or_else(cores, usize::from),
            self.memory_limit.unwrap_or_else(half_of_memory),
            cache_folder(),
        )
    }
}

#[derive(Args)]
pub struct Destination {
    /// Write the results to this file instead of standard output
    #[arg(long, short, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(text_file))]
    pub output: Option<PathBuf>,
}

impl Destination {
    /// The format that was asked for, or else the one that the file's name suggests.
    pub fn format<F: ValueEnum>(&self, asked: Option<F>) -> Option<F> {
        asked.or_else(|| match extension(self.output.as_ref()?).as_str() {
            "md" => F::from_str("markdown", false).ok(),
            "htm" => F::from_str("html", false).ok(),
            "jsonl" => F::from_str("json", false).ok(),
            "gv" => F::from_str("dot", false).ok(),
            other => F::from_str(other, false).ok(),
        })
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn text_file(path: PathBuf) -> Result<PathBuf, String> {
    match extension(&path).as_str() {
        kind @ ("png" | "jpg" | "jpeg" | "gif" | "webp" | "pdf") => Err(format!(
            "slidec writes no {}; write a .svg file, and convert it or print it from a browser",
            kind.to_uppercase()
        )),
        _ => Ok(path),
    }
}

/// Takes one of these values by its name.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    all: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.map(name))
        .try_map(move |word| all.into_iter().find(|&value| name(value) == word).ok_or("unknown"))
}

pub fn metric() -> impl TypedValueParser<Value = Metric> {
    one_of(Metric::ALL, Metric::name)
}

pub fn method() -> impl TypedValueParser<Value = Method> {
    one_of(Method::ALL, Method::name)
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.strip_suffix('s').unwrap_or(text).parse().ok();
    number
        .and_then(|number| Duration::try_from_secs_f64(number).ok())
        .ok_or("expected seconds, such as 10 or 0.5")
}
