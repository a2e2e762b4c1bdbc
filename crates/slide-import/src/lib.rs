//! Puzzles from other formats. Internal to `slidec`: nothing here is a stable interface.
//!
//! Each format has a module with two functions: `resembles` detects the format, and `read` parses
//! it. This crate knows nothing of `.slide` text.

mod builder;
mod context;
mod format;
mod gnome;
mod grid;
mod hrd;
mod jimslide;
mod line_message;
mod lines;
mod npuzzle;
mod numbered;
mod options;
mod outcome;
mod rush;
mod tile_target;
mod tiles;

use self::context::ImportContext;
pub use self::format::Format;
pub use self::line_message::LineMessage;
use self::lines::Line;
pub use self::options::Options;
pub use self::outcome::{Import, ImportError, ImportedPuzzle};
pub use self::tile_target::TileTarget;

/// Reads the text in the chosen format, or else in the one format that it resembles and is valid in.
pub fn import(text: &str, options: &Options) -> Result<Import, ImportError> {
    let lines = lines::normalized_lines(text);
    if lines.iter().all(Line::is_blank) {
        return Err(ImportError::Empty);
    }
    if let Some(format) = options.format {
        return read(format, &lines, options);
    }
    let likely = Format::ALL.into_iter().filter(|&format| resembles(format, &lines));
    let (mut valid, invalid): (Vec<_>, Vec<_>) =
        likely.map(|format| read(format, &lines, options)).partition(Result::is_ok);
    match valid.len() {
        0 => invalid.into_iter().next().unwrap_or(Err(ImportError::Unrecognised)),
        1 => valid.remove(0),
        _ => Err(ImportError::Ambiguous(valid.into_iter().flatten().map(|it| it.format).collect())),
    }
}

fn resembles(format: Format, lines: &[Line]) -> bool {
    match format {
        Format::Jimslide => jimslide::resembles(lines),
        Format::Npuzzle => npuzzle::resembles(lines),
        Format::Tiles => tiles::resembles(lines) && !npuzzle::resembles(lines),
        Format::Rush => rush::resembles(lines),
        Format::Gnome => gnome::resembles(lines) && !npuzzle::resembles(lines),
        Format::Hrd => hrd::resembles(lines),
        Format::Grid => grid::resembles(lines) && !jimslide::resembles(lines),
    }
}

fn read(format: Format, lines: &[Line], options: &Options) -> Result<Import, ImportError> {
    let mut context = ImportContext { options, notes: Vec::new() };
    let one = |found: Result<ImportedPuzzle, LineMessage>| vec![found];
    let outcomes = match format {
        Format::Jimslide => one(jimslide::read(lines, &mut context)),
        Format::Npuzzle => one(npuzzle::read(lines, &mut context)),
        Format::Tiles => tiles::read(lines, &mut context),
        Format::Rush => rush::read(lines, &mut context),
        Format::Gnome => one(gnome::read(lines, &mut context)),
        Format::Hrd => hrd::read(lines, &mut context),
        Format::Grid => one(grid::read(lines, &mut context)),
    };
    let (mut puzzles, mut errors) = (Vec::new(), Vec::new());
    for outcome in outcomes {
        outcome.map_or_else(|error| errors.push(error), |found| puzzles.push(found));
    }
    if puzzles.is_empty() && errors.is_empty() {
        errors.push(LineMessage::new(1, "there is no puzzle here"));
    }
    match errors.is_empty() {
        true => Ok(Import { format, puzzles, notes: context.notes }),
        false => Err(ImportError::Invalid { format, errors }),
    }
}
