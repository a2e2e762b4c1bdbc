//! What a caller may choose about an import.

use slide_import::TileGoal;
use slide_write::conversion::Naming;

use crate::enums::{ExtraNumber, ImportFormat, TileTarget};

/// How [`import`](crate::import()) reads a text.
#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    name: Option<String>,
    pub(super) is_bare: bool,
    pub(super) core: slide_import::Options,
}

impl ImportOptions {
    /// What to call the puzzles, which are numbered if there are several. By default they keep the
    /// names that the text gives them, or else take the file's name, or else "Puzzle".
    #[must_use]
    pub fn name(self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..self }
    }

    /// The name of the text's file, without its extension. It gives an Amsterdam board its size.
    #[must_use]
    pub fn file_stem(mut self, name: &str) -> Self {
        self.core.file_name = Some(name.to_owned());
        self
    }

    /// The format of the text. By default it is detected.
    #[must_use]
    pub fn format(mut self, format: impl Into<Option<ImportFormat>>) -> Self {
        self.core.format = format.into().map(Into::into);
        self
    }

    /// Where numbered tiles are to go. The default depends on the format.
    #[must_use]
    pub fn target(mut self, target: impl Into<Option<TileTarget>>) -> Self {
        self.core.tile_goal = target.into().map(|target| TileGoal::Named(target.into()));
        self
    }

    /// As [`Self::target`], but with the target's name or with a board, such as `1 2 3/8 0 4/7 6 5`.
    #[must_use]
    pub fn target_from_text(mut self, target: &str) -> Self {
        let named = target.parse::<TileTarget>().map(|named| TileGoal::Named(named.into()));
        self.core.tile_goal = Some(named.unwrap_or_else(|_| TileGoal::Board(target.to_owned())));
        self
    }

    /// The text of the second file, which holds the goal of a Berkeley tray.
    #[must_use]
    pub fn target_file_text(mut self, text: &str) -> Self {
        self.core.target_text = Some(text.to_owned());
        self
    }

    /// The car that must leave a Rush Hour board. By default it is `X`, or else the one along the exit row.
    #[must_use]
    pub fn car(mut self, name: &str) -> Self {
        self.core.car = Some(name.to_owned());
        self
    }

    /// What the one number too many on a line of tiles is, where the text does not show it.
    #[must_use]
    pub fn extra_number(mut self, meaning: impl Into<Option<ExtraNumber>>) -> Self {
        self.core.extra_number = meaning.into().map(Into::into);
        self
    }

    /// Whether to import the good puzzles of a collection although others have errors.
    #[must_use]
    pub fn skip_bad(mut self, skip_bad: bool) -> Self {
        self.core.skip_bad = skip_bad;
        self
    }

    /// Whether to leave out the `allow` and `expect` lines that make the puzzles pass a check, so that
    /// solving one reports what is wrong with it.
    #[must_use]
    pub fn bare(self, is_bare: bool) -> Self {
        Self { is_bare, ..self }
    }

    pub(super) fn naming(&self) -> Naming<'_> {
        let default = Naming::ByDefault(self.core.file_name.as_deref().unwrap_or("Puzzle"));
        self.name.as_deref().map_or(default, Naming::Always)
    }
}
