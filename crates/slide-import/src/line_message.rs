//! A note, an error or a question about one line of the input.

use crate::format::Format;
use crate::options::{ExtraNumber, Setting};
use crate::tile_target::TileTarget;

/// Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineMessage {
    pub line: usize,
    pub message: String,
    /// The option that would change what the message describes.
    pub setting: Option<Setting>,
    /// If the text is ambiguous, the ways to read it.
    pub readings: Vec<Reading>,
}

/// One way to read an ambiguous text, and the choice that selects it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub description: String,
    pub choice: Choice,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    Format(Format),
    Target(TileTarget),
    /// A goal for tiles, written on one line.
    TargetBoard(String),
    Car(String),
    ExtraNumber(ExtraNumber),
}

impl LineMessage {
    pub fn new(line: usize, message: impl Into<String>) -> Self {
        Self { line, message: message.into(), setting: None, readings: Vec::new() }
    }

    /// The error for a second board under one goal's label.
    pub(crate) fn after_goal(line: usize) -> Self {
        Self::new(line, "another board follows the goal; write `Start:` above it if it is a puzzle")
    }

    /// Whether this is no mistake, but something that an option can settle.
    pub fn is_question(&self) -> bool {
        !self.readings.is_empty()
    }

    pub fn changed_by(self, setting: Setting) -> Self {
        Self { setting: Some(setting), ..self }
    }

    pub fn reading(mut self, description: impl Into<String>, choice: Choice) -> Self {
        self.readings.push(Reading { description: description.into(), choice });
        self
    }
}
