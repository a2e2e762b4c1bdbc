//! Other formats as `.slide` text.

use std::collections::HashSet;

pub use slide_import::{Format, ImportError, LineMessage, TileTarget};
use slide_import::{ImportedPuzzle, Options};
use slide_model::{Claim, Game, Interval, Metric};

use crate::write::PuzzleSource;
use crate::{CanonicalForm, Code};

pub struct Conversion {
    pub format: Format,
    pub notes: Vec<LineMessage>,
    /// Each with the line that it came from.
    sheets: Vec<(usize, PuzzleSource)>,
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
        Ok(Self { format: import.format, notes: import.notes, sheets })
    }

    /// Has the text own up to whatever `check` would fault without a search, with a note of each.
    pub fn declare_oddities(&mut self) {
        let mut met = HashSet::new();
        for (line, sheet) in &mut self.sheets {
            let mut note = |message: &str| self.notes.push(LineMessage::new(*line, message));
            let metric = sheet.metrics.first().copied().unwrap_or(Metric::Unit);
            if !met.insert(CanonicalForm::of(&sheet.puzzle, metric)) {
                note("this puzzle repeats an earlier one");
                sheet.allowed.push(Code::DuplicatePuzzle);
            }
            let has_count = sheet.claims.iter().any(|claim| matches!(claim, Claim::Moves(..)));
            if sheet.puzzle.target().is_none() {
                note("this puzzle has no target");
                sheet.allowed.push(Code::NoTarget);
            } else if !has_count && Game::new(&sheet.puzzle).is_solved() {
                note("this puzzle starts solved");
                sheet.claims.push(Claim::Moves(metric, Interval::exactly(0_u8)));
            } else if sheet.claims.is_empty()
                && slide_solver::is_unsolvable_in_theory(&sheet.puzzle)
            {
                note(
                    "this puzzle cannot be solved, and now expects that; `--target` chooses another target",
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
