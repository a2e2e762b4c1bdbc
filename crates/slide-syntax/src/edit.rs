//! Changes to a text.

use crate::span::Span;
use crate::text::truncated;

/// Replaces a span. Line ends in `text` are LF until the edit is applied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(offset: u32, text: impl Into<String>) -> Self {
        Self::replace(Span::at(offset), text)
    }

    pub fn delete(span: Span) -> Self {
        Self::replace(span, "")
    }
}

/// Edits that correct one mistake. The title is an imperative phrase, such as "write `board`".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
    /// The author cannot have meant anything else, so the fix is safe to apply without asking.
    pub is_certain: bool,
}

impl Fix {
    pub fn new(title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { title: title.into(), edits: edits.into_iter().collect(), is_certain: false }
    }

    pub fn certain_if(self, is_certain: bool) -> Self {
        Self { is_certain, ..self }
    }

    pub fn certain(self) -> Self {
        self.certain_if(true)
    }

    /// Puts `text` in the place of the span.
    pub fn write(span: Span, text: &str) -> Self {
        Self::new(format!("write `{}`", truncated(text)), [Edit::replace(span, text)])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineEnding(&'static str);

impl LineEnding {
    /// The first line end of the text, or LF if it has none.
    pub fn of(text: &str) -> Self {
        Self(match text.find(['\r', '\n']).map(|at| &text.as_bytes()[at..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        })
    }

    pub fn apply(self, text_with_lf: &str) -> String {
        text_with_lf.replace('\n', self.0)
    }
}

/// The text with LF for each line end, as an [`Edit`] holds it.
pub fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Applies the edits, converting their line ends to those of the text. An edit that overlaps an
/// earlier one is skipped.
pub fn apply_edits(text: &str, edits: &[Edit]) -> String {
    let ending = LineEnding::of(text);
    let mut edits: Vec<&Edit> = edits.iter().collect();
    edits.sort_by_key(|edit| edit.span);
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in edits {
        if edit.span.start >= copied {
            result += &text[Span::new(copied, edit.span.start)];
            result += &ending.apply(&edit.text);
            copied = edit.span.end;
        }
    }
    result + &text[copied as usize..]
}
