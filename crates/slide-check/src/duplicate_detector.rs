//! Detects duplicate puzzles: those with the same [`CanonicalForm`] as an earlier one.

use std::collections::{HashMap, hash_map};

use slide_model::CanonicalForm;
use slide_syntax::{Span, truncated};

use crate::code::Code;
use crate::diagnostic::Diagnostic;
use crate::entry::Entry;

/// The puzzles of a collection that have been seen so far, each with its first occurrence.
#[derive(Default)]
pub struct DuplicateDetector {
    files: Vec<String>,
    puzzles: HashMap<CanonicalForm, Original>,
}

struct Original {
    file: usize,
    name: String,
    title: Span,
}

impl DuplicateDetector {
    /// Records the puzzle, and returns a warning if it duplicates an earlier one. The puzzles of
    /// one file must be passed consecutively.
    pub fn add(
        &mut self,
        file: &str,
        entry: &Entry,
        canonical_form: CanonicalForm,
    ) -> Option<Diagnostic> {
        if self.files.last().is_none_or(|last| last != file) {
            self.files.push(file.to_owned());
        }
        let own = self.files.len() - 1;
        // A puzzle that allows this warning is a known duplicate, whether it comes first or second,
        // so it is not recorded.
        if entry.allowed.contains(&Code::DuplicatePuzzle) {
            return None;
        }
        let first = match self.puzzles.entry(canonical_form) {
            hash_map::Entry::Occupied(first) => first.into_mut(),
            hash_map::Entry::Vacant(free) => {
                free.insert(Original {
                    file: own,
                    name: truncated(&entry.name).into_owned(),
                    title: entry.title,
                });
                return None;
            }
        };
        let elsewhere = if first.file == own {
            String::new()
        } else {
            format!(" of {}", self.files[first.file])
        };
        let message = format!("this puzzle repeats \"{}\"{elsewhere}", first.name);
        let warning = Diagnostic::new(
            Code::DuplicatePuzzle,
            message,
            entry.title,
            "the same, apart from names, mirroring and rotation",
        )
        .help("remove one, or write `allow duplicate-puzzle` in either");
        Some(if first.file == own { warning.also(first.title, "the first") } else { warning })
    }
}
