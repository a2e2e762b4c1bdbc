//! What is merged.

use crate::document::Document;
use crate::entry::Entry;

/// A valid puzzle, in a document with no syntax error in its defaults.
pub struct Part<'a> {
    pub document: &'a Document,
    pub index: usize,
    pub entry: &'a Entry,
    pub new_name: Option<&'a str>,
}
