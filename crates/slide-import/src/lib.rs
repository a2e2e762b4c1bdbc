//! Puzzles from other formats. Internal to `slidec`: nothing here is a stable interface.
//!
//! Each format has a file, which says whether a text resembles it and reads it. This crate knows
//! nothing of `.slide` text.

mod draft;
mod gnome;
mod grid;
mod hrd;
mod jimslide;
mod lines;
mod npuzzle;
mod numbered;
mod rush;
mod tiles;

use slide_model::{Claim, Metric, Puzzle};

use self::lines::Line;
pub use self::numbered::TileTarget;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Jimslide,
    Npuzzle,
    Rush,
    Gnome,
    Tiles,
    Hrd,
    Grid,
}

impl Format {
    /// The most distinctive first.
    pub const ALL: [Self; 7] = [
        Self::Jimslide,
        Self::Npuzzle,
        Self::Rush,
        Self::Gnome,
        Self::Tiles,
        Self::Hrd,
        Self::Grid,
    ];

    pub fn name(self) -> &'static str {
        ["jimslide", "npuzzle", "rush", "gnome", "tiles", "hrd", "grid"][self as usize]
    }

    fn resembles(self, lines: &[Line]) -> bool {
        match self {
            Self::Jimslide => jimslide::resembles(lines),
            Self::Npuzzle => npuzzle::resembles(lines),
            Self::Tiles => tiles::resembles(lines) && !npuzzle::resembles(lines),
            Self::Rush => rush::resembles(lines),
            Self::Gnome => gnome::resembles(lines) && !npuzzle::resembles(lines),
            Self::Hrd => hrd::resembles(lines),
            Self::Grid => grid::resembles(lines) && !jimslide::resembles(lines),
        }
    }

    fn read(self, lines: &[Line], options: &Options) -> Result<Import, ImportError> {
        let mut reader = Reader { options, notes: Vec::new() };
        let one = |found: Result<ImportedPuzzle, LineMessage>| vec![found];
        let outcomes = match self {
            Self::Jimslide => one(jimslide::read(lines, &mut reader)),
            Self::Npuzzle => one(npuzzle::read(lines, &mut reader)),
            Self::Tiles => tiles::read(lines, &mut reader),
            Self::Rush => rush::read(lines, &mut reader),
            Self::Gnome => one(gnome::read(lines, &mut reader)),
            Self::Hrd => hrd::read(lines, &mut reader),
            Self::Grid => one(grid::read(lines, &mut reader)),
        };
        let (mut puzzles, mut faults) = (Vec::new(), Vec::new());
        for outcome in outcomes {
            outcome.map_or_else(|fault| faults.push(fault), |found| puzzles.push(found));
        }
        if puzzles.is_empty() && faults.is_empty() {
            faults.push(LineMessage::new(1, "there is no puzzle here"));
        }
        match faults.is_empty() {
            true => Ok(Import { format: self, puzzles, notes: reader.notes }),
            false => Err(ImportError::Invalid { format: self, faults }),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Options {
    /// `None` has it detected.
    pub format: Option<Format>,
    /// For numbered tiles. `None` is the format's own.
    pub tile_target: Option<TileTarget>,
    /// Whether a block may be called this. Letters and digits must do.
    pub is_name: fn(&str) -> bool,
}

#[derive(Clone, Debug)]
pub struct Import {
    pub format: Format,
    /// There is at least one.
    pub puzzles: Vec<ImportedPuzzle>,
    /// What was passed over, renamed or assumed.
    pub notes: Vec<LineMessage>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImportedPuzzle {
    pub line: usize,
    pub puzzle: Puzzle,
    /// The one that the format counts in.
    pub metric: Option<Metric>,
    pub claims: Vec<Claim>,
}

/// Something said of a line, which counts from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineMessage {
    pub line: usize,
    pub message: String,
}

impl LineMessage {
    pub fn new(line: usize, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ImportError {
    Empty,
    Unrecognised,
    Ambiguous(Vec<Format>),
    Invalid { format: Format, faults: Vec<LineMessage> },
}

struct Reader<'a> {
    options: &'a Options,
    notes: Vec<LineMessage>,
}

pub fn import(text: &str, options: &Options) -> Result<Import, ImportError> {
    let lines = lines::plain(text);
    if lines.iter().all(Line::is_blank) {
        return Err(ImportError::Empty);
    }
    if let Some(format) = options.format {
        return format.read(&lines, options);
    }
    let likely = Format::ALL.into_iter().filter(|format| format.resembles(&lines));
    let (mut sound, faulty): (Vec<_>, Vec<_>) =
        likely.map(|format| format.read(&lines, options)).partition(Result::is_ok);
    match sound.len() {
        0 => faulty.into_iter().next().unwrap_or(Err(ImportError::Unrecognised)),
        1 => sound.remove(0),
        _ => Err(ImportError::Ambiguous(sound.into_iter().flatten().map(|it| it.format).collect())),
    }
}
