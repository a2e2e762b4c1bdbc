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
}

impl ImportChoice {
    /// The name of the option, as in [`ImportOptions`](crate::ImportOptions), and its value.
    pub fn option_and_value(&self) -> (&'static str, &str) {
        match self {
            Self::Format(format) => ("format", format.name()),
            Self::Target(target) => ("target", target.name()),
            Self::Car(name) => ("car", name),
            Self::ExtraNumber(meaning) => ("extra_number", meaning.name()),
        }
    }
}

impl ImportMessage {
    pub(super) fn all(messages: Vec<LineMessage>) -> Vec<Self> {
        messages.into_iter().map(Self::new).collect()
    }

    fn new(LineMessage { line, message, setting, readings }: LineMessage) -> Self {
        let setting = setting.map(|setting| match setting {
            Setting::TileGoal => ImportSetting::Target,
            Setting::Car => ImportSetting::Car,
            Setting::TargetText => ImportSetting::TargetFile,
        });
        let readings = readings.into_iter().map(|reading| ImportReading {
            description: reading.description,
            choice: match reading.choice {
                Choice::Format(format) => ImportChoice::Format(format.into()),
                Choice::Target(target) => ImportChoice::Target(target.into()),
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
        self.readings.iter().try_for_each(|ImportReading { description, choice }| {
            let (option, value) = choice.option_and_value();
            write!(f, "; set `{option}` to `{value}` {description}")
        })
    }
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
    #[error("this could be {}", names(.0))]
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

fn names(formats: &[ImportFormat]) -> String {
    listed(formats.iter().map(|format| format!("`{format}`")), "or")
}

fn first(errors: &[ImportMessage]) -> String {
    errors.first().map(ImportMessage::to_string).unwrap_or_default()
}
