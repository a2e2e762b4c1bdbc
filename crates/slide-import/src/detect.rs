//! Chooses the format of a text, and reads it.
//!
//! A format with a *signature*, which no other format has, is the only one tried, so its errors are
//! the ones reported. Otherwise every format that the text resembles is tried.

use crate::cars::{amsterdam, itb, jams, rush};
use crate::context::{ImportContext, NameTest};
use crate::format::Format;
use crate::line_message::LineMessage;
use crate::lines::{Line, normalized_lines};
use crate::options::Options;
use crate::outcome::{Import, ImportError};
use crate::tiles::npuzzle;
use crate::{berkeley, gnome, grid, hrd, jimslide, tiles, toronto};

type Test = fn(&[Line]) -> bool;

const SIGNATURES: [(Format, Test); 7] = [
    (Format::Jimslide, jimslide::has_signature),
    (Format::Amsterdam, amsterdam::has_signature),
    (Format::Jams, jams::has_signature),
    (Format::Itb, itb::has_signature),
    (Format::Berkeley, berkeley::has_signature),
    (Format::Toronto, toronto::has_signature),
    (Format::Npuzzle, npuzzle::has_signature),
];

/// If the text is valid in none of these, the errors are those of the first that it resembles.
const RESEMBLANCES: [(Format, Test); 5] = [
    (Format::Rush, rush::resembles),
    (Format::Gnome, gnome::resembles),
    (Format::Tiles, tiles::resembles),
    (Format::Hrd, hrd::resembles),
    (Format::Grid, grid::resembles),
];

pub fn import(text: &str, options: &Options, is_name: NameTest) -> Result<Import, ImportError> {
    let lines = normalized_lines(text);
    if lines.iter().all(Line::is_blank) {
        return Err(ImportError::Empty);
    }
    let read = |format| read(format, &lines, ImportContext::new(options, is_name));
    let signed = || SIGNATURES.iter().find(|(_, test)| test(&lines)).map(|&(format, _)| format);
    let import = match options.format.or_else(signed) {
        Some(format) => read(format),
        None => read_by_resemblance(&lines, &read)?,
    };
    match import.errors.is_empty() || options.skip_bad && !import.puzzles.is_empty() {
        true => Ok(import),
        false => Err(ImportError::Invalid { format: import.format, errors: import.errors }),
    }
}

fn read_by_resemblance(
    lines: &[Line],
    read: &dyn Fn(Format) -> Import,
) -> Result<Import, ImportError> {
    let likely = RESEMBLANCES.iter().filter(|(_, test)| test(lines));
    let (mut valid, invalid): (Vec<Import>, Vec<Import>) =
        likely.map(|&(format, _)| read(format)).partition(|import| import.errors.is_empty());
    // A board and a goal of one-digit tiles are also a grid, which means the same.
    if valid.iter().any(|import| import.format == Format::Tiles) {
        valid.retain(|import| import.format != Format::Grid);
    }
    match valid.len() {
        0 => invalid.into_iter().next().ok_or(ImportError::Unrecognized),
        1 => Ok(valid.remove(0)),
        _ => Err(ImportError::Ambiguous(valid.iter().map(|import| import.format).collect())),
    }
}

fn read(format: Format, lines: &[Line], mut context: ImportContext) -> Import {
    let outcomes = match format {
        Format::Jimslide => vec![jimslide::read(lines, &mut context)],
        Format::Npuzzle => vec![npuzzle::read(lines, &mut context)],
        Format::Rush => rush::read(lines, &mut context),
        Format::Gnome => vec![gnome::read(lines, &mut context)],
        Format::Tiles => tiles::read(lines, &mut context),
        Format::Hrd => hrd::read(lines, &mut context),
        Format::Grid => vec![grid::read(lines, &mut context)],
        Format::Itb => vec![itb::read(lines, &mut context)],
        Format::Amsterdam => vec![amsterdam::read(lines, &mut context)],
        Format::Jams => jams::read(lines, &mut context),
        Format::Toronto => vec![toronto::read(lines, &mut context)],
        Format::Berkeley => vec![berkeley::read(lines, &mut context)],
    };
    let (mut puzzles, mut errors) = (Vec::new(), Vec::new());
    for (number, outcome) in (1..).zip(outcomes) {
        outcome.map_or_else(|error| errors.push(error), |found| puzzles.push((number, found)));
    }
    if puzzles.is_empty() && errors.is_empty() {
        errors.push(LineMessage::new(1, "there is no puzzle here"));
    }
    Import { format, puzzles, notes: context.notes, errors }
}
