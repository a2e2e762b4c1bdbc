//! What the parser reports.

use crate::edit::Fix;
use crate::span::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyntaxErrorKind {
    ReservedCharacter,
    BadString,
    UnknownStatement,
    UnclosedBrace,
    UnexpectedToken,
    BadCell,
    BadMove,
    NotAPuzzleFile,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub kind: SyntaxErrorKind,
    pub span: Span,
    pub message: String,
    /// A few words to put under the span.
    pub label: String,
    pub help: String,
    pub fixes: Vec<Fix>,
}

impl SyntaxError {
    pub(crate) fn new(kind: SyntaxErrorKind, span: Span, message: impl Into<String>) -> Self {
        let (label, help) = (String::new(), String::new());
        Self { kind, span, message: message.into(), label, help, fixes: Vec::new() }
    }

    pub(crate) fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub(crate) fn fix(mut self, fix: Fix) -> Self {
        self.fixes.push(fix);
        self
    }
}
