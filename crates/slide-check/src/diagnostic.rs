//! The one kind of message that feeds the terminal, JSON and editors.

use slide_syntax::{DecodeError, Fix, Span, SyntaxError, SyntaxErrorKind};

use crate::code::{Code, Severity};
use crate::remedy::Remedy;

/// More labels than this would make a diagnostic hard to read.
const MAX_LABELS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: Code,
    pub message: String,
    /// The first label is the primary one, and shows where the mistake is.
    pub labels: Vec<SpanLabel>,
    pub note: Option<String>,
    pub help: Option<String>,
    /// What the help asks for, if a front end may word it in its own way.
    pub remedy: Option<Remedy>,
    /// Alternatives, the likeliest first.
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpanLabel {
    pub span: Span,
    pub text: String,
}

impl Diagnostic {
    pub fn new(
        code: Code,
        message: impl Into<String>,
        span: Span,
        label: impl Into<String>,
    ) -> Self {
        let labels = vec![SpanLabel { span, text: label.into() }];
        Self {
            code,
            message: message.into(),
            labels,
            note: None,
            help: None,
            remedy: None,
            fixes: Vec::new(),
        }
    }

    pub fn span(&self) -> Span {
        self.labels[0].span
    }

    pub fn is_error(&self) -> bool {
        self.code.severity() == Severity::Error
    }

    pub fn also(mut self, span: Span, text: impl Into<String>) -> Self {
        if self.labels.len() < MAX_LABELS {
            self.labels.push(SpanLabel { span, text: text.into() });
        }
        self
    }

    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn remedy(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self.help(remedy.help()) }
    }

    pub fn fix(self, fix: Fix) -> Self {
        self.fixes([fix])
    }

    pub fn fixes(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }

    /// Adds the span and the fixes of another occurrence of the same mistake.
    pub(crate) fn merge(&mut self, repeat: Self) {
        if self.labels.len() < MAX_LABELS {
            self.labels.push(SpanLabel { span: repeat.span(), text: "also here".to_owned() });
        }
        for (fix, more) in self.fixes.iter_mut().zip(repeat.fixes) {
            fix.edits.extend(more.edits);
        }
    }

    /// Suggests this word as a replacement for the primary span.
    pub fn did_you_mean(self, word: &str) -> Self {
        let span = self.span();
        self.help(format!("did you mean `{word}`?")).fix(Fix::write(span, word))
    }
}

impl From<&SyntaxError> for Diagnostic {
    fn from(error: &SyntaxError) -> Self {
        let code = match error.kind {
            SyntaxErrorKind::ReservedCharacter => Code::ReservedCharacter,
            SyntaxErrorKind::BadString => Code::BadString,
            SyntaxErrorKind::UnknownStatement => Code::UnknownStatement,
            SyntaxErrorKind::UnclosedBrace => Code::UnclosedBrace,
            SyntaxErrorKind::UnexpectedToken => Code::UnexpectedToken,
            SyntaxErrorKind::BadCell => Code::BadCell,
            SyntaxErrorKind::BadMove => Code::BadMove,
            SyntaxErrorKind::NotAPuzzleFile => Code::NotAPuzzle,
        };
        Self::new(code, &error.message, error.span, &error.label)
            .help(&error.help)
            .fixes(error.fixes.clone())
    }
}

impl From<&DecodeError> for Diagnostic {
    fn from(error: &DecodeError) -> Self {
        let (code, help) = match error {
            DecodeError::TooLarge => (Code::TooLarge, "split the collection into several files"),
            DecodeError::Binary => (Code::BadEncoding, "a `.slide` file is plain text, in UTF-8"),
            _ => (Code::BadEncoding, "save the file as UTF-8"),
        };
        let offset = match error {
            DecodeError::NotUtf8 { before, .. } => before.len() as u32,
            _ => 0,
        };
        Self::new(code, error.to_string(), Span::at(offset), "the next byte").help(help)
    }
}
