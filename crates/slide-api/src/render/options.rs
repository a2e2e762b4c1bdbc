//! How listings are drawn.

use std::num::NonZeroUsize;

/// What [`render`](crate::render()) writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RenderFormat {
    /// An SVG picture of each puzzle, which plays its solution if it has one.
    Picture,
    /// An SVG sheet to print, with a diagram for each move.
    Sheet,
    /// An HTML page that needs no other file, with a player for each puzzle.
    Html,
    /// Markdown, with an index and the moves in words.
    Markdown,
    /// Plain text, with numbered moves in words.
    Text,
    /// Plain text, with a small diagram for each move.
    Boards,
    /// Plain text, with the moves as a `solution` statement has them.
    Moves,
    /// An SVG picture of each puzzle with its map, if it comes from [`Solver::map`](crate::Solver::map).
    Map,
}

/// The format of [`render`](crate::render()), and its settings.
#[derive(Clone, Debug)]
pub struct RenderOptions {
    pub(crate) format: RenderFormat,
    pub(crate) title: Option<String>,
    pub(crate) every: Option<usize>,
    pub(crate) columns: usize,
}

impl RenderOptions {
    /// This format, with its default settings.
    pub fn new(format: RenderFormat) -> Self {
        Self { format, title: None, every: None, columns: 80 }
    }

    /// The title of a document of several puzzles. One with a single puzzle takes that one's name.
    #[must_use]
    pub fn title(self, title: &str) -> Self {
        Self { title: Some(title.to_owned()), ..self }
    }

    /// Draws the board only every so many moves. The default depends on the format and the route.
    #[must_use]
    pub fn every(self, moves: impl Into<Option<NonZeroUsize>>) -> Self {
        Self { every: moves.into().map(NonZeroUsize::get), ..self }
    }

    /// The width of plain text. The default is 80.
    #[must_use]
    pub fn columns(self, columns: u16) -> Self {
        Self { columns: columns.into(), ..self }
    }
}
