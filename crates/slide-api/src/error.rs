//! Why an operation could not be carried out.

use crate::diagnostic::Diagnostic;

/// Why an operation could not be carried out. A search that runs out of time or memory is no error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text has mistakes. This displays the first.
    #[error("{}", summary(.0))]
    Invalid(Vec<Diagnostic>),
    /// What was asked for does not apply to this puzzle, such as the `multi` metric to Klotski.
    #[error("{0}")]
    Unsupported(String),
    /// An option is out of range or contradicts another, whatever the puzzle.
    #[error("{0}")]
    WrongOption(String),
    /// A move in a [`Game`](crate::Game) cannot be read or cannot be made.
    #[error("{0}")]
    IllegalMove(String),
}

fn summary(errors: &[Diagnostic]) -> String {
    match errors {
        [] => "the text has a mistake".to_owned(),
        [only] => only.to_string(),
        [first, others @ ..] => format!("{first} (and {} more)", others.len()),
    }
}
