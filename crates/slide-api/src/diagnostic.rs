//! Diagnostics, with their places as lines and columns.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;
use slide_check::Entry;
use slide_syntax::{ColumnUnit, Span, printable};

use crate::enums::Severity;
use crate::record::Record;

/// An error or a warning about `.slide` text. It displays on one line, as a compiler's does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "type", rename = "diagnostic")]
#[non_exhaustive]
#[schemars(rename = "Diagnostic")]
pub struct Diagnostic {
    /// The path of its document.
    pub path: String,
    /// The name of its puzzle, or `None` if it is about the whole document.
    pub puzzle: Option<String>,
    /// Whether it is an error or a warning.
    pub severity: Severity,
    /// A stable name for this kind of diagnostic, such as `split-block`.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// What to try.
    pub help: Option<String>,
    /// Where it is.
    #[serde(flatten)]
    pub range: Range,
    /// Background. It may have several lines.
    pub note: Option<String>,
    /// Alternatives, the likeliest first.
    pub fixes: Vec<Fix>,
    /// The places that it concerns. The first is [`Self::range`].
    #[serde(skip)]
    pub labels: Vec<Label>,
    /// What the help asks for, if an application may want to say that in its own terms.
    #[serde(skip)]
    pub remedy: Option<Remedy>,
    #[serde(skip)]
    pub(crate) core: Box<slide_check::Diagnostic>,
    /// It is about one puzzle, but points at a default that others share.
    #[serde(skip)]
    is_in_defaults: bool,
}

/// A stretch of text. Lines and columns count from 1, and a column is a Unicode code point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Range {
    /// The line of the first character.
    pub line: u32,
    /// The column of the first character.
    pub column: u32,
    /// The line of the position just after the last character.
    pub end_line: u32,
    /// The column of that position.
    pub end_column: u32,
}

/// A place that a diagnostic points at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// Where it is.
    pub range: Range,
    /// A few words about it, or none.
    pub text: String,
}

/// A way to correct a mistake.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Fix {
    /// An imperative phrase, such as "write `board`".
    pub title: String,
    /// They all refer to the unchanged text.
    pub edits: Vec<Edit>,
}

/// Replaces a stretch of text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Edit {
    /// The new text, with `\n` as its line ends.
    pub text: String,
    /// What it replaces.
    #[serde(flatten)]
    pub range: Range,
    #[serde(skip)]
    pub(crate) span: Span,
}

/// Advice whose wording depends on the application: a limit is raised by a flag in one, and by a
/// setting in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Allow more time.
    RaiseTimeLimit,
    /// Allow more memory.
    RaiseMemoryLimit,
    /// Run the search again, since it was cancelled.
    RunAgain,
    /// Make room in the [work folder](crate::Limits::work_folder), or choose another.
    MendWorkFolder,
    /// Solve with [`Method::Optimal`](crate::Method::Optimal).
    UseOptimalMethod,
    /// Replace the written solution with an optimal one.
    ReplaceSolution,
    /// Add the moves that the written solution lacks.
    FinishSolution,
    /// Give the puzzle a name of its own.
    RenamePuzzle,
    /// [Generate](crate::Solver::generate) the hardest arrangement of the same blocks.
    Rearrange,
    /// [Import](crate::import()) the text, which is in another format.
    Import,
    /// Look at the list of diagnostic codes.
    ListCodes,
    /// Read the explanation of this diagnostic code.
    Explain(&'static str),
}

impl Diagnostic {
    pub(crate) fn new(
        path: &str,
        document: &slide_check::Document,
        entry: Option<&Entry>,
        core: slide_check::Diagnostic,
    ) -> Self {
        let range = |span| Range::new(document, span);
        let edit = |it| Edit::new(document, it);
        let fixes = core.fixes.iter();
        let labels = core.labels.iter();
        Self {
            path: path.to_owned(),
            puzzle: entry.map(|entry| entry.name.clone()),
            severity: core.code.severity().into(),
            code: core.code.name(),
            message: core.message.clone(),
            help: core.help.clone(),
            range: range(core.span()),
            note: core.note.clone(),
            fixes: fixes
                .map(|it| Fix {
                    title: it.title.clone(),
                    edits: it.edits.iter().map(edit).collect(),
                })
                .collect(),
            labels: labels
                .map(|it| Label { range: range(it.span), text: it.text.clone() })
                .collect(),
            remedy: core.remedy.map(Remedy::new),
            is_in_defaults: entry.is_some_and(|entry| !entry.span.covers(core.span())),
            core: Box::new(core),
        }
    }

    /// The message for a line that stands alone. It names the puzzle where the place does not show it.
    pub fn standalone_message(&self) -> String {
        match self.puzzle.as_ref().filter(|_| self.is_in_defaults) {
            Some(puzzle) => format!("{} (in puzzle \"{puzzle}\")", self.message),
            None => self.message.clone(),
        }
    }

    /// Whether it is an error, and not a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { path, range: Range { line, column, .. }, severity, code, .. } = self;
        let message = self.standalone_message();
        f.write_str(&printable(&format!("{path}:{line}:{column}: {severity}[{code}]: {message}")))
    }
}

impl crate::record::sealed::Sealed for Diagnostic {}
impl Record for Diagnostic {}

impl Edit {
    pub(crate) fn new(document: &slide_check::Document, core: &slide_syntax::Edit) -> Self {
        Self { text: core.text.clone(), range: Range::new(document, core.span), span: core.span }
    }
}

impl Range {
    fn new(document: &slide_check::Document, span: Span) -> Self {
        let [start, end] = [span.start, span.end].map(|offset| {
            document.lines().location(document.text(), offset, ColumnUnit::CodePoint)
        });
        Self {
            line: start.line + 1,
            column: start.column + 1,
            end_line: end.line + 1,
            end_column: end.column + 1,
        }
    }
}

impl Remedy {
    pub(crate) fn new(core: slide_check::Remedy) -> Self {
        use slide_check::Remedy as Core;
        match core {
            Core::RaiseTimeLimit => Self::RaiseTimeLimit,
            Core::RaiseMemoryLimit => Self::RaiseMemoryLimit,
            Core::RunAgain => Self::RunAgain,
            Core::MendWorkFolder => Self::MendWorkFolder,
            Core::UseOptimalMethod => Self::UseOptimalMethod,
            Core::ReplaceSolution => Self::ReplaceSolution,
            Core::FinishSolution => Self::FinishSolution,
            Core::RenamePuzzle => Self::RenamePuzzle,
            Core::Rearrange => Self::Rearrange,
            Core::Import => Self::Import,
            Core::ListCodes => Self::ListCodes,
            Core::Explain(code) => Self::Explain(code.name()),
        }
    }
}
