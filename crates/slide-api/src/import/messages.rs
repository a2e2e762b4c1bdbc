//! The notes, errors and questions of an import.

use slide_import::{Choice, LineMessage, Setting};
use slide_syntax::listed;

use crate::enums::{ExtraNumber, ImportFormat, TileTarget};

/// A note, an error or a question about one line of an imported text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportMessage {
    /// The line, from 1.
    pub line: usize,
    /// What there is to say about it.
    pub message: String,
    /// The option that would change what the message describes.
    pub setting: Option<ImportSetting>,
    /// If the text is ambiguous, the ways to read it.
    pub readings: Vec<ImportReading>,
}

/// One of the [`ImportOptions`](crate::ImportOptions), which a message points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImportSetting {
    /// The target of numbered tiles.
    Target,
    /// The car that must leave.
    Car,
    /// The second file, which holds the goal.
    TargetFile,
}

impl ImportSetting {
    pub(super) fn new(setting: Setting) -> Self {
        match setting {
            Setting::TileGoal => Self::Target,
            Setting::Car => Self::Car,
            Setting::TargetText => Self::TargetFile,
        }
    }
}

/// One way to read an ambiguous text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportReading {
    /// When this reading is right, such as "if `B` is the red car".
    pub description: String,
    /// The option that selects it.
    pub choice: ImportChoice,
}

/// One of the [`ImportOptions`](crate::ImportOptions), with its value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImportChoice {
    /// The format of the text.
    Format(ImportFormat),
    /// The target of numbered tiles.
    Target(TileTarget),
    /// The car that must leave.
    Car(String),
    /// What the one number too many is.
    ExtraNumber(ExtraNumber),
    /// The target of numbered tiles, as a board such as `1 2/3 0`.
    TargetBoard(String),
}

impl ImportChoice {
    /// The name of the option, as in [`ImportOptions`](crate::ImportOptions), and its value.
    pub fn option_and_value(&self) -> (&'static str, &str) {
        match self {
            Self::Format(format) => ("format", format.name()),
            Self::Target(target) => ("target", target.name()),
            Self::TargetBoard(board) => ("target", board),
            Self::Car(name) => ("car", name),
            Self::ExtraNumber(meaning) => ("extra_number", meaning.name()),
        }
    }
}

impl ImportMessage {
    pub(super) fn all(messages: Vec<LineMessage>) -> Vec<Self> {
        messages.into_iter().map(Self::new).collect()
    }

    pub(super) fn new(LineMessage { line, message, setting, readings }: LineMessage) -> Self {
        let setting = setting.map(ImportSetting::new);
        let readings = readings.into_iter().map(|reading| ImportReading {
            description: reading.description,
            choice: match reading.choice {
                Choice::Format(format) => ImportChoice::Format(format.into()),
                Choice::Target(target) => ImportChoice::Target(target.into()),
                Choice::TargetBoard(board) => ImportChoice::TargetBoard(board),
                Choice::Car(name) => ImportChoice::Car(name),
                Choice::ExtraNumber(meaning) => ImportChoice::ExtraNumber(meaning.into()),
            },
        });
        Self { line, message, setting, readings: readings.collect() }
    }
}

impl std::fmt::Display for ImportMessage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)?;
        f.write_str(&advice(&self.readings))
    }
}

fn advice(readings: &[ImportReading]) -> String {
    let advice = readings.iter().map(|ImportReading { description, choice }| {
        let (option, value) = choice.option_and_value();
        format!("; set `{option}` to `{value}` {description}")
    });
    advice.collect()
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
    #[error(
        "this is .slide text already, which every command reads from a file or from standard input"
    )]
    AlreadySlide,
    /// The text resembles no format.
    #[error("this does not look like {}", names(ImportFormat::ALL))]
    Unrecognized,
    /// The text is valid in each of these formats.
    #[error("this could be {}{}", names(.0), advice(&self.readings()))]
    Ambiguous(Vec<ImportFormat>),
    /// An option was given that means nothing in the text's format.
    #[error("an option was given that does not apply to `{1}`")]
    Inapplicable(ImportSetting, ImportFormat),
    /// The text has mistakes, or could be read in several ways. This displays the first.
    #[error("{} (read as `{format}`)", first(.errors))]
    #[non_exhaustive]
    Invalid {
        /// The format in which it was read.
        format: ImportFormat,
        /// The mistakes, in the order of the text.
        errors: Vec<ImportMessage>,
    },
}

impl ImportError {
    /// If the text is ambiguous, the ways to settle the first question about it.
    pub fn readings(&self) -> Vec<ImportReading> {
        let reading = |&format: &ImportFormat| ImportReading {
            description: slide_import::Format::from(format).purpose().to_owned(),
            choice: ImportChoice::Format(format),
        };
        match self {
            Self::Ambiguous(formats) => formats.iter().map(reading).collect(),
            Self::Invalid { errors, .. } => {
                errors.first().map(|first| first.readings.clone()).unwrap_or_default()
            }
            _ => Vec::new(),
        }
    }
}

fn names(formats: &[ImportFormat]) -> String {
    listed(formats.iter().map(|format| format!("`{format}`")), "or")
}

fn first(errors: &[ImportMessage]) -> String {
    errors.first().map(ImportMessage::to_string).unwrap_or_default()
}
