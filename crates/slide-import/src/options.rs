//! What the caller may choose about an import.

use crate::format::Format;
use crate::tile_target::TileTarget;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// `None` detects the format from the text.
    pub format: Option<Format>,
    /// The target for numbered tiles. `None` uses the text's own, or else the format's default.
    pub tile_goal: Option<TileGoal>,
    /// The name of the car that must leave a Rush Hour board.
    pub car: Option<String>,
    pub extra_number: Option<ExtraNumber>,
    /// The contents of the second file, which holds the goal of a Berkeley tray.
    pub target_text: Option<String>,
    /// The file's name, which gives the size of an Amsterdam board.
    pub file_name: Option<String>,
    /// Whether the good puzzles of a collection are returned although others have errors.
    pub skip_bad: bool,
}

/// An option that a message points to. Each front end has its own name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    TileGoal,
    Car,
    TargetText,
}

impl Options {
    /// An option that was given, but means nothing in this format.
    pub fn inapplicable_to(&self, format: Format) -> Option<Setting> {
        let settings = [
            (Setting::TileGoal, self.tile_goal.is_some(), &[Format::Tiles, Format::Npuzzle][..]),
            (Setting::Car, self.car.is_some(), &[Format::Rush, Format::Amsterdam]),
            (Setting::TargetText, self.target_text.is_some(), &[Format::Berkeley]),
        ];
        let mut given = settings.into_iter().filter(|&(_, is_given, _)| is_given);
        given.find(|(.., formats)| !formats.contains(&format)).map(|(setting, ..)| setting)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TileGoal {
    Named(TileTarget),
    /// A board on one line, such as `1 2 3/8 0 4/7 6 5`.
    Board(String),
}

/// What the one number too many on a line of tiles is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExtraNumber {
    /// The first number counts the lines.
    Index,
    /// The last number is the length of a solution.
    Length,
}
