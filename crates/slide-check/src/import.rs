//! Other formats as `.slide` text.

use std::collections::HashSet;

pub use slide_import::{Format, ImportError, TileTarget};
use slide_import::{ImportedPuzzle, LineMessage, Options};
use slide_model::{Claim, Game, Interval, Metric};

use crate::canonical_form::CanonicalForm;
use crate::code::Code;
use crate::remedy::Remedy;
use crate::write::PuzzleSource;

pub struct Conversion {
    pub format: Format,
    pub notes: Vec<Note>,
    /// Each with the line that it came from.
    sheets: Vec<(usize, PuzzleSource)>,
}

/// Something that was skipped, renamed or assumed on a line, which counts from 1.
pub struct Note {
    pub line: usize,
    pub message: String,
    pub remedy: Option<Remedy>,
}

impl From<LineMessage> for Note {
    fn from(LineMessage { line, message }: LineMessage) -> Self {
        Self { line, message, remedy: None }
    }
}

impl Conversion {
    /// The puzzles are called `name`, and numbered if there are several.
    pub fn of(
        text: &str,
        name: &str,
        format: Option<Format>,
        tile_target: Option<TileTarget>,
    ) -> Result<Self, ImportError> {
        let options = Options { format, tile_target, is_name: slide_syntax::is_name };
        let import = slide_import::import(text, &options)?;
        let (name, is_alone) = (slide_syntax::printable(name), import.puzzles.len() == 1);
        let sheet =
            |(number, ImportedPuzzle { line, puzzle, metric, claims }): (usize, ImportedPuzzle)| {
                let name = if is_alone { name.to_string() } else { format!("{name} {number}") };
                (
                    line,
                    PuzzleSource {
                        metrics: Vec::from_iter(metric),
                        claims,
                        ..PuzzleSource::new(name, puzzle)
                    },
                )
            };
        let sheets = (1..).zip(import.puzzles).map(sheet).collect();
        Ok(Self {
            format: import.format,
            notes: import.notes.into_iter().map(Note::from).collect(),
            sheets,
        })
    }

    /// Adds the `allow` and `expect` lines that make the puzzles pass `check`, with a note for each.
    pub fn add_allowances(&mut self) {
        let mut seen = HashSet::new();
        for (line, sheet) in &mut self.sheets {
            let mut note = |message: &str, remedy| {
                self.notes.push(Note { line: *line, message: message.to_owned(), remedy });
            };
            let metric = sheet.metrics.first().copied().unwrap_or(Metric::Unit);
            if !seen.insert(CanonicalForm::of(&sheet.puzzle, metric)) {
                note("this puzzle repeats an earlier one", None);
                sheet.allowed.push(Code::DuplicatePuzzle);
            }
            let has_count = sheet.claims.iter().any(|claim| matches!(claim, Claim::Moves(..)));
            if sheet.puzzle.target().is_none() {
                note("this puzzle has no target", None);
                sheet.allowed.push(Code::NoTarget);
            } else if !has_count && Game::new(&sheet.puzzle).is_solved() {
                note("this puzzle starts solved", None);
                sheet.claims.push(Claim::Moves(metric, Interval::exactly(0_u8)));
            } else if sheet.claims.is_empty()
                && slide_solver::is_unsolvable_in_theory(&sheet.puzzle)
            {
                note(
                    "this puzzle cannot be solved, and now expects that",
                    Some(Remedy::ChooseTileTarget),
                );
                sheet.claims.push(Claim::Unsolvable);
            }
        }
        self.notes.sort_by_key(|note| note.line);
    }

    pub fn sheets(&self) -> impl ExactSizeIterator<Item = &PuzzleSource> {
        self.sheets.iter().map(|(_, sheet)| sheet)
    }

    pub fn text(&self) -> String {
        self.sheets().map(PuzzleSource::text).collect::<Vec<String>>().join("\n")
    }
}
