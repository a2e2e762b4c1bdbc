//! Random solvable tile puzzles.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;

use slide_check::describe;
use slide_model::{CanonicalForm, Claim, Interval, MAX_SIDE, Metric, Puzzle, Size};
use slide_solver::scramble::{self, GradedRequest, GradedScrambles};
use slide_syntax::{MAX_FILE_BYTES, counted};
use slide_write::PuzzleSource;

use crate::enums::Limit;
use crate::naming::Naming;
use crate::ranges::range_text;
use crate::solver::Solver;

/// Which puzzles [`Solver::scramble`] makes.
#[derive(Clone, Debug)]
pub struct ScrambleOptions {
    rows: usize,
    columns: usize,
    seed: u64,
    count: usize,
    moves: Option<RangeInclusive<u32>>,
    naming: Naming,
    excluded: HashSet<CanonicalForm>,
}

/// With this many excluded puzzles in a row, the board is taken to have no others.
const MAX_EXCLUDED_IN_A_ROW: usize = 10_000;

impl ScrambleOptions {
    /// One puzzle on a board with sides from 2 to 128. The same seed gives the same puzzles on
    /// every machine and, without [`Self::moves`], in every release.
    pub fn new(rows: usize, columns: usize, seed: u64) -> Self {
        Self {
            rows,
            columns,
            seed,
            count: 1,
            moves: None,
            naming: Naming::default(),
            excluded: HashSet::new(),
        }
    }

    /// How many puzzles to make.
    #[must_use]
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// Makes only puzzles whose optimum in unit moves is in this range, evenly spread over it. None repeats
    /// or mirrors another. By default every solvable position is equally likely.
    #[must_use]
    pub fn moves(self, moves: impl Into<Option<RangeInclusive<u32>>>) -> Self {
        Self { moves: moves.into(), ..self }
    }

    /// Calls the puzzles by this name and their number. The default is "Scramble".
    #[must_use]
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.naming.name = Some(name.into());
        self
    }

    /// Makes none of these puzzles, nor a mirror image of one. Those that are invalid are ignored.
    #[must_use]
    pub fn exclude(mut self, puzzles: impl IntoIterator<Item = crate::Puzzle>) -> Self {
        let form =
            |puzzle: crate::Puzzle| Some(CanonicalForm::of(puzzle.model().ok()?, Metric::Unit));
        self.excluded.extend(puzzles.into_iter().filter_map(form));
        self
    }

    /// Adds a tag to every puzzle.
    #[must_use]
    pub fn tag(mut self, tag: impl Into<String>) -> Self {
        self.naming.tags.push(tag.into());
        self
    }
}

/// Why [`Solver::scramble`] could not make as many puzzles as were asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScrambleError {
    /// No such puzzles exist, or a file could not hold their text.
    #[error("{0}")]
    Impossible(String),
    /// The board has fewer positions of those lengths than were asked for.
    #[error("{0}")]
    TooFew(String),
    /// Random walks found no more, although there may be some.
    #[error("{0}")]
    NotFound(String),
    /// A limit ran out. Each puzzle has the time limit to itself.
    #[error("{1}")]
    Limit(Limit, String),
}

impl Solver {
    /// Makes random solvable puzzles of numbered tiles, as formatted `.slide` text.
    ///
    /// ```
    /// use slide_api::{ScrambleOptions, Solver, parse};
    ///
    /// let options = ScrambleOptions::new(3, 3, 7).count(4).moves(10..=10);
    /// let text = Solver::default().scramble(&options)?;
    /// assert_eq!(parse(&text)?.len(), 4);
    /// assert!(text.ends_with("expect unit 10\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are not enough such puzzles, or a limit runs out.
    pub fn scramble(&self, options: &ScrambleOptions) -> Result<String, ScrambleError> {
        let mut text = String::new();
        self.scramble_onto(&mut text, options).map(|()| text)
    }

    /// As [`Self::scramble`], but appends each puzzle to `text`, where it stays after an error.
    ///
    /// # Errors
    ///
    /// As for [`Self::scramble`]. The text counts towards the size of the file.
    pub fn scramble_onto(
        &self,
        text: &mut String,
        options: &ScrambleOptions,
    ) -> Result<(), ScrambleError> {
        self.scramble_with_progress(text, options, |_| ())
    }

    /// The same, and calls `on_progress` after each puzzle with the number that have been made.
    ///
    /// # Errors
    ///
    /// As for [`Self::scramble_onto`].
    pub fn scramble_with_progress(
        &self,
        text: &mut String,
        options: &ScrambleOptions,
        on_progress: impl Fn(usize),
    ) -> Result<(), ScrambleError> {
        let (size, seed, count) = (options.size()?, options.seed, options.count);
        options.naming.check().map_err(ScrambleError::Impossible)?;
        let Some(lengths) = &options.moves else {
            let is_new = |it: &Puzzle| {
                options.excluded.is_empty()
                    || !options.excluded.contains(&CanonicalForm::of(it, Metric::Unit))
            };
            let mut puzzles = scramble::uniform(size, seed);
            for index in 0..count {
                let Some(puzzle) = puzzles.by_ref().take(MAX_EXCLUDED_IN_A_ROW).find(is_new) else {
                    return Err(ScrambleError::Impossible(format!(
                        "every {size} puzzle that was drawn is excluded"
                    )));
                };
                if self.cancel.load(Relaxed) {
                    let message = format!("made {index} of {count} before it was stopped");
                    return Err(ScrambleError::Limit(Limit::Cancelled, message));
                }
                append(text, index, options, puzzle, None)?;
                on_progress(index + 1);
            }
            return Ok(());
        };
        if lengths.is_empty() {
            return Err(ScrambleError::Impossible("the range of moves is empty".to_owned()));
        }
        self.tracked("scramble", |budget| {
            let (resources, time) = (self.backend.resources(), self.limits.time);
            let error = |cause, found| error(cause, size, lengths, found, count);
            let request = GradedRequest {
                size,
                seed,
                lengths: lengths.clone(),
                count,
                excluded: options.excluded.clone(),
            };
            let all = GradedScrambles::draw(request, resources, budget, time);
            for (index, drawn) in all.map_err(|cause| error(cause, 0))?.enumerate() {
                let (puzzle, optimum) = drawn.map_err(|cause| error(cause, index))?;
                append(text, index, options, puzzle, Some(optimum))?;
                on_progress(index + 1);
            }
            Ok(())
        })
    }
}

impl ScrambleOptions {
    /// The command that makes the same puzzles, apart from the flags that name files.
    pub fn command_line(&self) -> String {
        let Self { rows, columns, seed, count, moves, naming, excluded: _ } = self;
        let moves = moves.as_ref().map(|lengths| format!(" --moves {}", range_text(lengths)));
        format!("slidec scramble --rows {rows} --columns {columns} --count {count} --seed {seed}")
            + &moves.unwrap_or_default()
            + &naming.flags()
    }

    fn size(&self) -> Result<Size, ScrambleError> {
        if [self.rows, self.columns].iter().all(|side| (2..=MAX_SIDE).contains(side)) {
            return Ok(Size::new(self.rows as i16, self.columns as i16));
        }
        Err(ScrambleError::Impossible(format!("a board has from 2 to {MAX_SIDE} rows and columns")))
    }
}

fn append(
    text: &mut String,
    index: usize,
    options: &ScrambleOptions,
    puzzle: Puzzle,
    optimum: Option<u32>,
) -> Result<(), ScrambleError> {
    let claim = optimum.map(|length| Claim::Moves(Metric::Unit, Interval::exactly(length)));
    let source = options.naming.source("Scramble", index, puzzle);
    let one = PuzzleSource { claims: Vec::from_iter(claim), ..source }.text();
    if !text.is_empty() {
        text.push('\n');
    }
    *text += &one;
    // The later puzzles are about as long as this one, so the total is known before they are made.
    let room = MAX_FILE_BYTES.checked_sub(text.len()).map(|left| left / one.len());
    let most = room.map_or(index, |more| index + 1 + more);
    if options.count > most {
        let most = counted(most, "puzzle");
        return Err(ScrambleError::Impossible(format!(
            "only about {most} fit in a file of 64 MiB"
        )));
    }
    Ok(())
}

fn error(
    cause: scramble::ScrambleError,
    size: Size,
    lengths: &RangeInclusive<u32>,
    found: usize,
    count: usize,
) -> ScrambleError {
    use scramble::ScrambleError as Cause;

    let length = format!("an optimal length of {}", range_text(lengths));
    let progress = format!("found {found} of {count} {size} puzzles with {length}");
    match cause {
        Cause::TooLong { greatest } => ScrambleError::Impossible(format!(
            "no {size} puzzle has {length}: the hardest takes {greatest} moves"
        )),
        Cause::TooFew { positions } => ScrambleError::TooFew(format!(
            "a {size} board has only {} with {length}{}",
            counted(positions, "position"),
            if size.rows == size.columns { ", apart from mirror images" } else { "" }
        )),
        Cause::NotFound => ScrambleError::NotFound(format!("{progress}, and there may be no more")),
        Cause::Limit(limit) => ScrambleError::Limit(
            limit.into(),
            format!("{progress} before {}", describe::limit(limit)),
        ),
    }
}
