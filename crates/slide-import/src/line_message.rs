//! A note or an error about one line of the input.

/// Lines count from 1.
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
