//! Reading and formatting `.slide` text.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use slide_check::SeenDiagnostics;

use crate::diagnostic::Diagnostic;
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::source::Source;

/// The puzzles of a `.slide` text that has no error.
///
/// ```
/// let puzzles = slide_api::parse("puzzle \"Tiny\"\nboard { 1 2 / . 3 }\ntarget ordered")?;
/// assert_eq!(puzzles[0].name(), "Tiny");
///
/// let error = slide_api::parse("board { 1 2 / 3 }").unwrap_err();
/// assert!(error.to_string().starts_with("<text>:1:15: error[ragged-row]"));
/// # Ok::<(), slide_api::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Invalid`], with every error that can be found without a search.
pub fn parse(text: &str) -> Result<Vec<Puzzle>, Error> {
    Document::without_path(text).valid_puzzles()
}

/// The text in its canonical layout, as `slidec fmt` writes it.
///
/// ```
/// assert_eq!(slide_api::format("TARGET   A at 1,2")?, "target A at 1, 2\n");
/// # Ok::<(), slide_api::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Invalid`] if the text has syntax errors.
pub fn format(text: &str) -> Result<String, Error> {
    Document::without_path(text).format()
}

/// A `.slide` file, which may have mistakes. A mistake in one puzzle does not affect the others.
/// Clones are cheap.
///
/// ```
/// use slide_api::Document;
///
/// let text = "puzzle \"Bad\"\nboard { A A / B }\n\npuzzle \"Good\"\nboard { A . }";
/// let document = Document::new("levels.slide", text);
/// let valid: Vec<bool> = document.puzzles().map(|puzzle| puzzle.is_valid()).collect();
/// assert_eq!(valid, [false, true]);
/// ```
#[derive(Clone)]
pub struct Document {
    pub(crate) source: Arc<Source>,
}

impl Document {
    /// Parses the contents of a file: UTF-8, or UTF-16 with a byte order mark. The path is only
    /// shown in results, and names a puzzle that has no name of its own.
    pub fn new(path: &str, contents: impl AsRef<[u8]>) -> Self {
        let stem = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
        Self::with_default_name(path, &stem, contents.as_ref())
    }

    /// As [`Self::new`], for text that has no file name to call an unnamed puzzle by.
    pub fn with_default_name(path: &str, default_name: &str, bytes: &[u8]) -> Self {
        Self { source: Arc::new(Source::new(path, default_name, bytes)) }
    }

    fn without_path(text: &str) -> Self {
        Self::with_default_name("<text>", "Puzzle", text.as_bytes())
    }

    /// The path that it was given.
    pub fn path(&self) -> &str {
        &self.source.path
    }

    /// The text, without a byte order mark.
    pub fn text(&self) -> &str {
        self.source.document.text()
    }

    /// How many puzzles it has, valid or not.
    pub fn puzzle_count(&self) -> usize {
        self.source.document.puzzle_count()
    }

    /// Each line of the text, without its line end.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        let (text, lines) = (self.text(), self.source.document.lines());
        (0..=lines.line_of(text.len() as u32)).map(move |line| &text[lines.line(text, line)])
    }

    /// The name of the puzzle with this index, which must be below [`Self::puzzle_count`]. This is much
    /// cheaper than making the [`Puzzle`].
    pub fn puzzle_name(&self, index: usize) -> &str {
        self.source.document.name(index)
    }

    /// Likewise, its tags.
    pub fn puzzle_tags(&self, index: usize) -> Vec<String> {
        self.source.document.tags(index)
    }

    /// The index of the puzzle on this line, which counts from 1.
    pub fn puzzle_on_line(&self, line: u32) -> Option<usize> {
        let document = &self.source.document;
        document.puzzle_at(document.lines().line(self.text(), line.saturating_sub(1)).end)
    }

    /// The puzzle with this index, which counts from 0.
    pub fn puzzle(&self, index: usize) -> Option<Puzzle> {
        (index < self.puzzle_count()).then(|| Puzzle::new(&self.source, index))
    }

    /// Every puzzle, valid or not, in the order of the text.
    pub fn puzzles(&self) -> impl ExactSizeIterator<Item = Puzzle> {
        (0..self.puzzle_count()).map(|index| Puzzle::new(&self.source, index))
    }

    /// Every puzzle, as [`parse`] gives them.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`], with every error that can be found without a search.
    pub fn valid_puzzles(&self) -> Result<Vec<Puzzle>, Error> {
        let puzzles: Vec<Puzzle> = self.puzzles().collect();
        let (mut errors, mut seen) = (self.diagnostics(), SeenDiagnostics::default());
        errors.retain(|it| seen.is_new(None, &it.core));
        for puzzle in &puzzles {
            let own = puzzle.diagnostics().into_iter();
            errors.extend(own.filter(|it| seen.is_new(Some(&puzzle.entry), &it.core)));
        }
        errors.retain(Diagnostic::is_error);
        if errors.is_empty() { Ok(puzzles) } else { Err(Error::Invalid(errors)) }
    }

    /// The diagnostics that belong to no one puzzle. For the rest, see [`Puzzle::diagnostics`].
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.source.locate(None, self.source.document.file_diagnostics())
    }

    /// The text in its canonical layout.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the text has syntax errors.
    pub fn format(&self) -> Result<String, Error> {
        let document = &self.source.document;
        let errors = document.all_syntax_errors();
        let formatted = slide_syntax::format(document.text(), document.tree());
        formatted
            .filter(|_| errors.is_empty())
            .ok_or_else(|| Error::Invalid(self.source.locate(None, errors)))
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").field("path", &self.path()).finish_non_exhaustive()
    }
}
