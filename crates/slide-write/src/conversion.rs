//! Other formats as `.slide` text.

use std::collections::HashSet;

pub use slide_import::{Format, ImportError, Options};
use slide_import::{ImportedPuzzle, LineMessage, Setting, TileTarget};
use slide_model::{CanonicalForm, Claim, Game, Interval, Metric, Puzzle};
use slide_solver::is_unsolvable_in_theory;
use slide_syntax::{listed, normalized, printable};

use crate::puzzle_source::PuzzleSource;

pub struct Conversion {
    pub format: Format,
    /// What was skipped, renamed or assumed.
    pub notes: Vec<LineMessage>,
    /// The errors of the puzzles that were left out.
    pub errors: Vec<LineMessage>,
    /// Each with the line that it came from.
    sources: Vec<(usize, PuzzleSource)>,
}

/// What to call the imported puzzles, which are numbered if there are several.
#[derive(Clone, Copy)]
pub enum Naming<'a> {
    Always(&'a str),
    /// This name is used unless the text gives each puzzle a name of its own.
    ByDefault(&'a str),
}

impl Conversion {
    pub fn of(text: &str, naming: Naming, options: &Options) -> Result<Self, ImportError> {
        let slide_import::Import { format, puzzles, mut notes, errors } =
            slide_import::import(text, options, slide_syntax::is_name)?;
        let own_names =
            puzzles.iter().filter_map(|(_, found)| found.name.as_deref().map(normalized));
        let has_own_names = own_names.collect::<HashSet<_>>().len() == puzzles.len();
        let is_alone = puzzles.len() + errors.len() == 1;
        let mut sources = Vec::with_capacity(puzzles.len());
        for (number, found) in puzzles {
            let ImportedPuzzle {
                line,
                puzzle,
                metric,
                claims,
                name,
                author,
                has_assumed_tile_target,
            } = found;
            if has_assumed_tile_target && claims.is_empty() {
                notes.extend(other_targets_note(&puzzle, line));
            }
            let name = match (naming, name) {
                (Naming::ByDefault(_), Some(own)) if has_own_names => own,
                (Naming::Always(name) | Naming::ByDefault(name), _) if is_alone => name.to_owned(),
                (Naming::Always(name) | Naming::ByDefault(name), _) => format!("{name} {number}"),
            };
            let metrics =
                metric.into_iter().chain(puzzle.has_pushers().then_some(Metric::Pushes)).collect();
            let author = author.map(|it| printable(&it).into_owned());
            let source = PuzzleSource::new(printable(&name).into_owned(), puzzle);
            sources.push((line, PuzzleSource { metrics, claims, author, ..source }));
        }
        Ok(Self { format, notes, errors, sources })
    }

    /// Adds the `allow` and `expect` lines that make the puzzles pass `check`, with a note for each.
    pub fn add_allowances(&mut self) {
        let mut seen = HashSet::new();
        for (line, source) in &mut self.sources {
            let mut note = |message: &str| self.notes.push(LineMessage::new(*line, message));
            let metric = source.metrics.first().copied().unwrap_or(Metric::Unit);
            if !seen.insert(CanonicalForm::of(&source.puzzle, metric)) {
                note("this puzzle repeats an earlier one");
                source.allowed.push("duplicate-puzzle");
            }
            let has_count = source.claims.iter().any(|claim| matches!(claim, Claim::Moves(..)));
            if source.puzzle.target().is_none() {
                note("this puzzle has no target");
                source.allowed.push("no-target");
            } else if !has_count && Game::new(&source.puzzle).is_solved() {
                note("this puzzle starts solved");
                source.claims.push(Claim::Moves(metric, Interval::exactly(0_u8)));
            } else if source.claims.is_empty() && is_unsolvable_in_theory(&source.puzzle) {
                note("this puzzle cannot be solved, so it gets the line `expect unsolvable`");
                source.claims.push(Claim::Unsolvable);
            }
        }
        self.notes.sort_by_key(|note| note.line);
    }

    pub fn sources(&self) -> impl ExactSizeIterator<Item = &PuzzleSource> {
        self.sources.iter().map(|(_, source)| source)
    }

    pub fn text(&self) -> String {
        self.sources().map(PuzzleSource::text).collect::<Vec<String>>().join("\n")
    }
}

/// Says so if the assumed target cannot be reached but another usual one can.
fn other_targets_note(puzzle: &Puzzle, line: usize) -> Option<LineMessage> {
    if !is_unsolvable_in_theory(puzzle) {
        return None;
    }
    let reachable = TileTarget::ALL
        .into_iter()
        .filter(|target| !is_unsolvable_in_theory(&target.applied_to(puzzle)));
    let names = listed(reachable.map(|target| format!("`{}`", target.name())), "or");
    let note = format!("this board cannot reach the assumed goal, but it can reach {names}");
    (!names.is_empty()).then(|| LineMessage::new(line, note).changed_by(Setting::TileGoal))
}
