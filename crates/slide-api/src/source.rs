//! The parsed text that a document and its puzzles share.

use slide_check::{Document, Entry};
use slide_syntax::{Encoding, decode};

use crate::diagnostic::Diagnostic;

pub(crate) struct Source {
    pub path: String,
    pub document: Document,
    pub encoding: Encoding,
}

impl Source {
    /// A puzzle without a `puzzle` line is called `default_name`.
    pub fn new(path: &str, default_name: &str, bytes: &[u8]) -> Self {
        let (document, encoding) = match decode(bytes) {
            Ok((text, encoding)) => (Document::new(text, default_name), encoding),
            Err(error) => (Document::undecodable(&error), Encoding::default()),
        };
        Self { path: path.to_owned(), document, encoding }
    }

    /// Gives the diagnostics their path, their puzzle's name, and lines and columns.
    pub fn locate(
        &self,
        entry: Option<&Entry>,
        diagnostics: Vec<slide_check::Diagnostic>,
    ) -> Vec<Diagnostic> {
        let locate = |core| Diagnostic::new(&self.path, &self.document, entry, core);
        diagnostics.into_iter().map(locate).collect()
    }
}
