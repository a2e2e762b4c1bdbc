//! Other programs' formats as `.slide` text.

use slide_check::import::{Conversion, Note};
use slide_syntax::{decode, listed};

use crate::diagnostic::Remedy;
use crate::enums::{ImportFormat, TileTarget};

/// How [`import`] reads a text.
#[derive(Clone, Debug)]
pub struct ImportOptions {
    name: String,
    format: Option<ImportFormat>,
    target: Option<TileTarget>,
}

impl ImportOptions {
    /// What to call the puzzles, which are numbered if there are several. The default is "Puzzle".
    #[must_use]
    pub fn name(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// The format of the text. By default it is detected.
    #[must_use]
    pub fn format(self, format: impl Into<Option<ImportFormat>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Where numbered tiles are to go. The default depends on the format.
    #[must_use]
    pub fn target(self, target: impl Into<Option<TileTarget>>) -> Self {
        Self { target: target.into(), ..self }
    }
}

impl Default for ImportOptions {
    fn default() -> Self {
        Self { name: "Puzzle".to_owned(), format: None, target: None }
    }
}

/// The result of [`import`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The format that was read.
    pub format: ImportFormat,
    /// The puzzles, as formatted `.slide` text.
    pub text: String,
    /// What was skipped, renamed or assumed.
    pub notes: Vec<ImportMessage>,
}

/// A note or an error about one line of an imported text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportMessage {
    /// The line, from 1.
    pub line: usize,
    /// What there is to say about it.
    pub message: String,
    /// What the user might do about it.
    pub remedy: Option<Remedy>,
}

/// Why a text could not be imported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImportError {
    /// The bytes are not text, or are too many.
    #[error("{0}")]
    Unreadable(String),
    /// The text is blank.
    #[error("there is no puzzle here")]
    Empty,
    /// The text needs no import.
    #[error("this is .slide text already")]
    AlreadySlide,
    /// The text resembles no format.
    #[error("this does not look like {}", names(ImportFormat::ALL))]
    Unrecognised,
    /// The text is valid in each of these formats.
    #[error("this could be {}", names(.0))]
    Ambiguous(Vec<ImportFormat>),
    /// A tile target was given, but the text is in this format, which has its own target.
    #[error("a tile target is for numbered tiles, and this is `{0}`")]
    NotTiles(ImportFormat),
    /// The text has mistakes. This displays the first.
    #[error("{} (read as `{format}`)", first(.errors))]
    #[non_exhaustive]
    Invalid {
        /// The format in which it was read.
        format: ImportFormat,
        /// The mistakes, in the order of the text.
        errors: Vec<ImportMessage>,
    },
}

fn names(formats: &[ImportFormat]) -> String {
    listed(formats.iter().map(|format| format!("`{format}`")), "or")
}

fn first(errors: &[ImportMessage]) -> String {
    errors.first().map(|it| format!("line {}: {}", it.line, it.message)).unwrap_or_default()
}

/// Turns the contents of a file in another format into `.slide` text. The text has the `allow` and
/// `expect` lines that it needs to pass a check, and there is a note for each.
///
/// ```
/// use slide_api::{ImportFormat, ImportOptions, import, parse};
///
/// let imported = import("[[4,1,2],[5,0,3]]", &ImportOptions::default().name("Six"))?;
/// assert_eq!(imported.format, ImportFormat::Tiles);
/// assert_eq!(parse(&imported.text)?[0].name(), "Six");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the format cannot be told for certain, or the text has a mistake.
pub fn import(
    contents: impl AsRef<[u8]>,
    options: &ImportOptions,
) -> Result<Imported, ImportError> {
    let mut conversion = convert(contents.as_ref(), options)?;
    conversion.add_allowances();
    Ok(Imported::new(conversion))
}

/// As [`import`], but without those lines, so that solving the puzzle reports what is wrong with it.
pub fn import_position(text: &str, options: &ImportOptions) -> Result<Imported, ImportError> {
    convert(text.as_bytes(), options).map(Imported::new)
}

fn convert(bytes: &[u8], options: &ImportOptions) -> Result<Conversion, ImportError> {
    use slide_import::ImportError as Core;

    let (text, _) = decode(bytes).map_err(|error| ImportError::Unreadable(error.to_string()))?;
    let is_slide = || {
        let document = slide_check::Document::new(text.clone(), "");
        document.puzzle_count() > 0 && document.tree().errors.is_empty()
    };
    let (format, target) = (options.format.map(Into::into), options.target.map(Into::into));
    let conversion = Conversion::of(&text, &options.name, format, target);
    let conversion = conversion.map_err(|error| match error {
        Core::Empty => ImportError::Empty,
        _ if is_slide() => ImportError::AlreadySlide,
        Core::Unrecognised => ImportError::Unrecognised,
        Core::Ambiguous(all) => ImportError::Ambiguous(all.into_iter().map(Into::into).collect()),
        Core::Invalid { format, errors } => ImportError::Invalid {
            format: format.into(),
            errors: errors.into_iter().map(|it| ImportMessage::new(it.into())).collect(),
        },
    })?;
    match conversion.format.into() {
        ImportFormat::Tiles | ImportFormat::Npuzzle => Ok(conversion),
        format if target.is_some() => Err(ImportError::NotTiles(format)),
        _ => Ok(conversion),
    }
}

impl Imported {
    fn new(conversion: Conversion) -> Self {
        let (format, text) = (conversion.format.into(), conversion.text());
        Self { format, text, notes: conversion.notes.into_iter().map(ImportMessage::new).collect() }
    }
}

impl ImportMessage {
    fn new(Note { line, message, remedy }: Note) -> Self {
        Self { line, message, remedy: remedy.map(Remedy::new) }
    }
}
