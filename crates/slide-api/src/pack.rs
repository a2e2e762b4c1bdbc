//! Choosing, sorting, merging and splitting puzzles, as `.slide` text.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use slide_check::Code;
use slide_check::merge::{Part, merge};
use slide_syntax::{MAX_FILE_BYTES, normalized, quoted};

use crate::check::CheckOptions;
use crate::diagnostic::Diagnostic;
use crate::enums::{Metric, Verdict};
use crate::error::Error;
use crate::naming::Naming;
use crate::order::{Order, SortKey};
use crate::puzzle::Puzzle;
use crate::report::Report;
use crate::solver::Solver;

/// A file's name takes at most this many characters from its puzzle's, each of up to four bytes.
const MAX_NAME_IN_FILE_NAME: usize = 48;

/// Which puzzles to keep, in what order, and by what names. By default all are kept as they are.
#[derive(Clone, Debug, Default)]
pub struct PackOptions {
    moves: Option<RangeInclusive<u32>>,
    metric: Option<Metric>,
    order: Order,
    reverse: bool,
    unique: bool,
    naming: Naming,
}

impl PackOptions {
    /// Keeps only the puzzles whose optimum is known to be in this range.
    #[must_use]
    pub fn moves(self, moves: impl Into<Option<RangeInclusive<u32>>>) -> Self {
        Self { moves: moves.into(), ..self }
    }

    /// How moves are counted, to choose and to sort. The default is each puzzle's own metric.
    #[must_use]
    pub fn metric(self, metric: impl Into<Option<Metric>>) -> Self {
        Self { metric: metric.into(), ..self }
    }

    /// The order of the puzzles.
    #[must_use]
    pub fn sort(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// Whether to turn that order round.
    #[must_use]
    pub fn reverse(self, reverse: bool) -> Self {
        Self { reverse, ..self }
    }

    /// Whether to keep only the first of puzzles that repeat each other, unless one has `allow duplicate-puzzle`.
    #[must_use]
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Calls the puzzles by this name and their number.
    #[must_use]
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.naming.name = Some(name.into());
        self
    }

    /// What a [`Pack`] needs to know of the puzzle. It takes a search only if these options go by moves.
    pub fn measure(&self, solver: &Solver, puzzle: &Puzzle) -> Report {
        if self.moves.is_none() && !self.order.needs_counts() {
            return puzzle.unsearched_report();
        }
        solver
            .check(&puzzle.counted_only_in(self.metric), &CheckOptions::default().counts_only(true))
    }
}

/// The puzzles that [`Solver::pack`] chose.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pack {
    /// In their new order, but with their old names.
    pub puzzles: Vec<Puzzle>,
    /// Those left out as repeats.
    pub repeats: Vec<Puzzle>,
    /// Those left out because a limit ran out before it was known whether their optimum is in the range.
    pub undecided: Vec<Puzzle>,
    /// Those that were sorted by a lower bound, as their optimum is not proved.
    pub unproved: Vec<Puzzle>,
    new_names: Vec<String>,
}

impl Solver {
    /// Chooses and sorts puzzles of any documents.
    ///
    /// ```
    /// use slide_api::{Order, PackOptions, Solver, parse};
    ///
    /// let mut puzzles = parse("target A at right\npuzzle \"Far\"\nboard { A . . }")?;
    /// puzzles.extend(parse("target A at left\npuzzle \"Near\"\nboard { . A }")?);
    /// let options = PackOptions::default().sort(Order::Difficulty).name("Level");
    /// let text = Solver::default().pack(&puzzles, &options)?.text()?;
    /// assert!(text.starts_with("puzzle \"Level 1\"\ntarget A at left\nboard { . A }\n"));
    /// # Ok::<(), slide_api::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a puzzle has an error that needs no search, or a file could not hold the name.
    pub fn pack(&self, puzzles: &[Puzzle], options: &PackOptions) -> Result<Pack, Error> {
        Pack::of(puzzles.iter().map(|it| (it.clone(), options.measure(self, it))), options)
    }
}

impl Pack {
    /// As [`Solver::pack`], for puzzles that have been through [`PackOptions::measure`], perhaps on many threads.
    ///
    /// # Errors
    ///
    /// As for [`Solver::pack`].
    pub fn of(
        measured: impl IntoIterator<Item = (Puzzle, Report)>,
        options: &PackOptions,
    ) -> Result<Self, Error> {
        options.naming.check().map_err(Error::WrongOption)?;
        let (mut chosen, mut repeats, mut undecided, mut seen) =
            (Vec::new(), Vec::new(), Vec::new(), HashSet::new());
        let mut unproved = Vec::new();
        for (puzzle, report) in measured {
            refuse_errors(&puzzle)?;
            let metric = options.metric.unwrap_or(puzzle.metric());
            let may_repeat = options.unique && !puzzle.entry.allows(Code::DuplicatePuzzle);
            match options.moves.as_ref().map_or(Some(true), |it| is_within(it, &report, metric)) {
                None => undecided.push(puzzle),
                Some(false) => {}
                Some(true) if may_repeat && !seen.insert(puzzle.fingerprint()) => {
                    repeats.push(puzzle);
                }
                Some(true) => {
                    if options.order.needs_counts() && report.bounds.get(metric).is_some() {
                        unproved.push(puzzle.clone());
                    }
                    chosen.push((SortKey::new(&puzzle, &report, options.metric), puzzle));
                }
            }
        }
        options.order.sort(&mut chosen, options.reverse, |(key, _)| key);
        let numbered = |name| Vec::from_iter((1..=chosen.len()).map(|it| format!("{name} {it}")));
        let new_names = options.naming.name.as_ref().map(numbered).unwrap_or_default();
        let puzzles = chosen.into_iter().map(|(_, puzzle)| puzzle).collect();
        Ok(Self { puzzles, repeats, undecided, unproved, new_names })
    }

    /// One formatted text with all the puzzles and their comments. The defaults that all share stand once.
    ///
    /// # Errors
    ///
    /// If no file could hold it, or if a puzzle cannot do without a default that the others lack.
    pub fn text(&self) -> Result<String, Error> {
        self.text_of(0..self.puzzles.len())
    }

    /// A file name and a text for each puzzle. The names are safe on every system, and sort as the puzzles do.
    ///
    /// # Errors
    ///
    /// If no file could hold one of them.
    pub fn files(&self) -> Result<Vec<(String, String)>, Error> {
        let digits = self.puzzles.len().to_string().len();
        let file = |index: usize| {
            let name = String::from_iter(
                self.name(index).to_lowercase().chars().take(MAX_NAME_IN_FILE_NAME),
            );
            let words = name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
            let words = String::from_iter(words.flat_map(|word| ["-", word]));
            Ok((format!("{:0digits$}{words}.slide", index + 1), self.text_of(index..index + 1)?))
        };
        (0..self.puzzles.len()).map(file).collect()
    }

    /// The first name that two of the puzzles have.
    pub fn repeated_name(&self) -> Option<&str> {
        let mut seen = HashSet::new();
        (0..self.puzzles.len())
            .map(|index| self.name(index))
            .find(|name| !seen.insert(normalized(name)))
    }

    fn name(&self, index: usize) -> &str {
        self.new_names.get(index).map_or(self.puzzles[index].name(), String::as_str)
    }

    fn text_of(&self, indices: std::ops::Range<usize>) -> Result<String, Error> {
        let part = |index: usize| {
            let Puzzle { source, entry, index: own } = &self.puzzles[index];
            let new_name = self.new_names.get(index).map(String::as_str);
            Part { document: &source.document, index: *own, entry, new_name }
        };
        let text = merge(&Vec::from_iter(indices.clone().map(part))).map_err(|failed| {
            let puzzle = &self.puzzles[indices.start + failed];
            Error::Unsupported(format!(
                "{} of {} needs a default that names none of its blocks, such as a `gate` line; pack that file alone, or give the puzzle a line of its own",
                quoted(puzzle.name()),
                puzzle.path()
            ))
        })?;
        if text.len() > MAX_FILE_BYTES {
            return Err(Error::Unsupported(
                "a file may have at most 64 MiB; pack fewer puzzles".to_owned(),
            ));
        }
        Ok(text)
    }
}

fn refuse_errors(puzzle: &Puzzle) -> Result<(), Error> {
    puzzle.model()?;
    let mut errors = puzzle.source.locate(None, puzzle.source.document.default_syntax_errors());
    errors.extend(puzzle.diagnostics().into_iter().filter(Diagnostic::is_error));
    if errors.is_empty() { Ok(()) } else { Err(Error::Invalid(errors)) }
}

/// `None` if the bounds leave it open.
fn is_within(range: &RangeInclusive<u32>, report: &Report, metric: Metric) -> Option<bool> {
    let Some(bounds) = report.bounds.get(metric) else {
        return Some(report.moves.get(metric).is_some_and(|moves| range.contains(&moves)));
    };
    let (lower, upper) = (bounds.lower, bounds.upper.unwrap_or(u32::MAX));
    let is_inside =
        report.verdict == Verdict::Solvable && range.contains(&lower) && range.contains(&upper);
    (is_inside || upper < *range.start() || lower > *range.end()).then_some(is_inside)
}
