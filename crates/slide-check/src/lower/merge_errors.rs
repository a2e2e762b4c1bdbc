//! One slip that is made in several places is one error.

use std::collections::hash_map::{Entry, HashMap};

use crate::{Code, Diagnostic};

/// Folds each repeat into the first of its kind, whose fix then mends them all.
pub fn merged(diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut kept: Vec<Diagnostic> = Vec::new();
    let mut firsts = HashMap::new();
    for diagnostic in diagnostics {
        if matches!(diagnostic.code, Code::UnknownBlock | Code::NotATilePuzzle) {
            match firsts.entry(diagnostic.message.clone()) {
                Entry::Vacant(free) => drop(free.insert(kept.len())),
                Entry::Occupied(first) => {
                    kept[*first.get()].absorb(diagnostic);
                    continue;
                }
            }
        }
        kept.push(diagnostic);
    }
    kept
}
