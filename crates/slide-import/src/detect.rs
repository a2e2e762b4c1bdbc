//! Reads a text in each format that it may be in, and keeps the readings that survive.
//!
//! A reading survives if it accounts for every line without a mistake, even if it leaves a question
//! open. If several survive, the caller must choose.

use crate::cars::{amsterdam, itb, jams, rush};
use crate::context::{ImportContext, NameTest};
use crate::format::Format;
use crate::line_message::LineMessage;
use crate::lines::{Line, mark_walls, split_lines};
use crate::options::Options;
use crate::outcome::{Import, ImportError, Outcome};
use crate::outline::{Outline, Part};
use crate::tiles::npuzzle;
use crate::{berkeley, gnome, grid, hrd, jimslide, sokoban, table, tiles, toronto};

type Test = fn(&[Line]) -> bool;

/// These formats have marks of their own. A text with such a mark and a mistake must get its error,
/// and not be read as one of the looser formats below.
const SIGNATURES: [(Format, Test); 7] = [
    (Format::Jimslide, jimslide::has_signature),
    (Format::Amsterdam, amsterdam::has_signature),
    (Format::Jams, jams::has_signature),
    (Format::Itb, itb::has_signature),
    (Format::Berkeley, berkeley::has_signature),
    (Format::Toronto, toronto::has_signature),
    (Format::Npuzzle, npuzzle::has_signature),
];

/// If no reading survives, the errors are those of the first format that the text resembles.
const RESEMBLANCES: [(Format, Test); 5] = [
    (Format::Rush, rush::resembles),
    (Format::Gnome, gnome::resembles),
    (Format::Tiles, tiles::resembles),
    (Format::Hrd, hrd::resembles),
    (Format::Grid, grid::resembles),
];

pub fn import(text: &str, options: &Options, is_name: NameTest) -> Result<Import, ImportError> {
    let mut lines = split_lines(text);
    table::remove_borders(&mut lines);
    mark_walls(&mut lines);
    if lines.iter().all(Line::is_blank) {
        return Err(ImportError::Empty);
    }
    let text = Input { outline: Outline::of(&lines), lines };
    let read = |format| text.read(format, ImportContext::new(options, is_name));
    let import = match options.format {
        Some(format) => read(format),
        None => only_reading(text.candidates().into_iter().map(read).collect(), options)?,
    };
    match import.errors.is_empty() || options.skip_bad && !import.puzzles.is_empty() {
        true => Ok(import),
        false => Err(ImportError::Invalid { format: import.format, errors: import.errors }),
    }
}

fn only_reading(readings: Vec<Import>, options: &Options) -> Result<Import, ImportError> {
    let (mut survivors, failed): (Vec<Import>, Vec<Import>) =
        readings.into_iter().partition(|it| it.errors.iter().all(LineMessage::is_question));
    // To choose a red car, or a goal for tiles, is also to say what kind of puzzle this is.
    let suits = |import: &Import| options.inapplicable_to(import.format).is_none();
    if survivors.iter().any(suits) {
        survivors.retain(suits);
    }
    // Numbered tiles are a grid too, but there the spaces that align them would be cells.
    if survivors.iter().any(|import| import.format == Format::Tiles) {
        survivors.retain(|import| import.format != Format::Grid);
    }
    if survivors.len() > 1 {
        return Err(ImportError::Ambiguous(survivors.iter().map(|it| it.format).collect()));
    }
    survivors.into_iter().chain(failed).next().ok_or(ImportError::Unrecognized)
}

struct Input {
    lines: Vec<Line>,
    outline: Option<Outline>,
}

impl Input {
    fn candidates(&self) -> Vec<Format> {
        // Its boxes must not be taken for blocks that slide by themselves.
        if sokoban::has_signature(&self.lines) {
            return vec![Format::Sokoban];
        }
        let unlabelled = self.outline.as_ref().map(Outline::boards);
        let lines = unlabelled.as_ref().unwrap_or(&self.lines);
        let passing = |tests: &[(Format, Test)]| {
            Vec::from_iter(tests.iter().filter(|(_, test)| test(lines)).map(|&(format, _)| format))
        };
        let signed = passing(&SIGNATURES);
        if signed.is_empty() { passing(&RESEMBLANCES) } else { signed }
    }

    fn read(&self, format: Format, mut context: ImportContext) -> Import {
        let outcomes = self.outcomes(format, &mut context);
        let (mut puzzles, mut errors) = (Vec::new(), context.unread);
        for (number, outcome) in (1..).zip(outcomes) {
            outcome.map_or_else(|error| errors.push(error), |found| puzzles.push((number, found)));
        }
        if puzzles.is_empty() && errors.is_empty() {
            errors.push(LineMessage::new(1, "there is no puzzle here"));
        }
        Import { format, puzzles, notes: context.notes, errors }
    }

    fn outcomes(&self, format: Format, context: &mut ImportContext) -> Vec<Outcome> {
        let lines = &self.lines;
        match format {
            Format::Rush => self.each_part(context, rush::read),
            Format::Tiles => self.each_part(context, tiles::read),
            Format::Npuzzle => self.each_part(context, npuzzle::read),
            Format::Grid => self.each_part(context, |part, it| vec![grid::read(part, it)]),
            Format::Toronto => self.each_part(context, |part, it| vec![toronto::read(part, it)]),
            Format::Jimslide => vec![jimslide::read(lines, context)],
            Format::Gnome => vec![gnome::read(lines, context)],
            Format::Hrd => hrd::read(lines, context),
            Format::Itb => vec![itb::read(lines, context)],
            Format::Amsterdam => vec![amsterdam::read(lines, context)],
            Format::Jams => jams::read(lines, context),
            Format::Sokoban => sokoban::read(lines, context),
            Format::Berkeley => vec![berkeley::read(lines, context)],
        }
    }

    /// Reads a format in which a goal may be drawn, and so boards may have labels.
    fn each_part(
        &self,
        context: &mut ImportContext,
        read: fn(Part, &mut ImportContext) -> Vec<Outcome>,
    ) -> Vec<Outcome> {
        let Some(outline) = &self.outline else {
            return read(Part { lines: &self.lines, goal: None }, context);
        };
        outline.titles.iter().for_each(|title| context.skip_title(title));
        match outline.parts() {
            Ok(parts) => parts.into_iter().flat_map(|part| read(part, context)).collect(),
            Err(error) => vec![Err(error)],
        }
    }
}
