//! Reports a mistake that is made in several places as one error.

use std::collections::hash_map::{Entry, HashMap};

use crate::code::Code;
use crate::diagnostic::Diagnostic;

/// Merges each repeated error into its first occurrence, whose fix then corrects them all.
pub fn merge_repeated_errors(diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut kept: Vec<Diagnostic> = Vec::new();
    let mut firsts = HashMap::new();
    for diagnostic in diagnostics {
        if matches!(diagnostic.code, Code::UnknownBlock | Code::NotATilePuzzle) {
            match firsts.entry(diagnostic.message.clone()) {
                Entry::Vacant(free) => drop(free.insert(kept.len())),
                Entry::Occupied(first) => {
                    kept[*first.get()].merge(diagnostic);
                    continue;
                }
            }
        }
        kept.push(diagnostic);
    }
    kept
}
