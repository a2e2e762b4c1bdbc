//! What each diagnostic code means.

use slide_check::Code;

use crate::enums::Severity;

/// The page of a [`Diagnostic`](crate::Diagnostic)'s code, as `slidec explain` prints it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Such as `split-block`.
    pub code: &'static str,
    /// Whether the code is an error or a warning.
    pub severity: Severity,
    /// Markdown, whose first line is a summary.
    pub page: &'static str,
}

impl Explanation {
    /// The explanation of every code.
    pub fn all() -> impl Iterator<Item = Self> {
        Code::ALL.iter().copied().map(Self::new)
    }

    /// The explanation of this code, however it is capitalized.
    pub fn of(code: &str) -> Option<Self> {
        Code::from_name(code).map(Self::new)
    }

    fn new(code: Code) -> Self {
        Self { code: code.name(), severity: code.severity().into(), page: code.page() }
    }
}
