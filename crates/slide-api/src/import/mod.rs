//! Other programs' formats as `.slide` text.

mod messages;
mod options;

use slide_syntax::decode;
use slide_write::conversion::Conversion;

use crate::enums::ImportFormat;

pub use self::messages::{ImportChoice, ImportError, ImportMessage, ImportReading, ImportSetting};
pub use self::options::ImportOptions;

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
    /// The errors of the puzzles that [`ImportOptions::skip_bad`] left out.
    pub skipped: Vec<ImportMessage>,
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
    if !options.is_bare {
        conversion.add_allowances();
    }
    Ok(Imported::new(conversion))
}

fn convert(bytes: &[u8], options: &ImportOptions) -> Result<Conversion, ImportError> {
    use slide_import::ImportError as Core;

    let (text, _) = decode(bytes).map_err(|error| ImportError::Unreadable(error.to_string()))?;
    let is_slide = || {
        let document = slide_check::Document::new(text.clone(), "");
        document.puzzle_count() > 0 && document.tree().errors.is_empty()
    };
    let conversion = Conversion::of(&text, options.naming(), &options.core);
    let conversion = conversion.map_err(|error| match error {
        Core::Empty => ImportError::Empty,
        _ if is_slide() => ImportError::AlreadySlide,
        Core::Unrecognized => ImportError::Unrecognized,
        Core::Ambiguous(all) => ImportError::Ambiguous(all.into_iter().map(Into::into).collect()),
        Core::Invalid { format, errors } => {
            ImportError::Invalid { format: format.into(), errors: ImportMessage::all(errors) }
        }
    })?;
    match options.core.inapplicable_to(conversion.format) {
        Some(setting) => {
            Err(ImportError::Inapplicable(ImportSetting::new(setting), conversion.format.into()))
        }
        None => Ok(conversion),
    }
}

impl Imported {
    fn new(conversion: Conversion) -> Self {
        Self {
            format: conversion.format.into(),
            text: conversion.text(),
            notes: ImportMessage::all(conversion.notes),
            skipped: ImportMessage::all(conversion.errors),
        }
    }
}
