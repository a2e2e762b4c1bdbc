//! Renames a block, unless that would change the meaning of a puzzle.

use slide_check::{Document, Role, Word};
use slide_syntax::{
    Edit, Symbol, apply_edits, counted, is_name, listed, normalized, printable, truncated,
};

use crate::references::references;
use crate::snapshot::Snapshot;

/// A sentence to show before the block is renamed, if that would change more than one puzzle.
pub fn warning(snapshot: &Snapshot, offset: u32) -> Option<String> {
    let puzzles = references(snapshot, offset)?.puzzles;
    let name =
        |&puzzle: &usize| format!("\"{}\"", printable(&truncated(snapshot.document.name(puzzle))));
    (puzzles.len() > 1).then(|| {
        let (count, names) =
            (counted(puzzles.len(), "puzzle"), listed(puzzles.iter().map(name), "and"));
        format!("A default uses this name, so renaming it changes {count}: {names}.")
    })
}

/// The edits, or a sentence that says why the block cannot have this name.
pub fn rename(snapshot: &Snapshot, offset: u32, new_name: &str) -> Result<Vec<Edit>, String> {
    let document = &snapshot.document;
    let found = references(snapshot, offset).ok_or("There is no block here.")?;
    if !is_name(new_name) {
        return Err(
            "A name is made of letters, digits, emoji and * @ + $ % &, and cannot be `all`."
                .to_owned(),
        );
    }
    let is_long = Symbol::is_long(new_name);
    let mut edits: Vec<Edit> =
        found.all.iter().map(|&span| Edit::replace(span, new_name)).collect();
    let changes_defaults = document.puzzle_at(found.all[0].start).is_none();
    for scope in
        changes_defaults.then_some(None).into_iter().chain(found.puzzles.iter().copied().map(Some))
    {
        let classifier = document.reading(scope);
        let words = [classifier.words(), classifier.board_words().concat()].concat();
        let is_taken = |word: &Word| {
            word.role == Role::Block
                && normalized(&snapshot.text()[word.span]) == normalized(new_name)
                && found.all.binary_search(&word.span).is_err()
        };
        if words.iter().any(is_taken) {
            return Err(format!("Another block is already named `{new_name}`."));
        }
        // A compact grid has room for one character a cell, so it is spaced out.
        if is_long && words.iter().any(|word| found.all.binary_search(&word.span).is_ok()) {
            let rows = classifier.own_grids().into_iter().flatten();
            let gaps = rows.flat_map(|row| {
                row.windows(2)
                    .filter(|pair| pair[0].span.end == pair[1].span.start)
                    .map(|pair| pair[0].span.end)
                    .collect::<Vec<u32>>()
            });
            edits.extend(gaps.map(|offset| Edit::insert(offset, " ")));
        }
    }
    edits.sort_by_key(|edit| edit.span);

    let renamed = Document::new(apply_edits(snapshot.text(), &edits), "");
    let meaning = |document: &Document, puzzle: usize| {
        let entry = document.entry(puzzle);
        (
            entry
                .puzzle
                .map(|it| (it.key(), Vec::from_iter(it.blocks().iter().map(|block| block.colour)))),
            entry.solutions.iter().map(|solution| solution.solves).collect::<Vec<bool>>(),
        )
    };
    let keeps_meaning = |&puzzle: &usize| {
        let before = meaning(document, puzzle);
        before.0.is_none() || before == meaning(&renamed, puzzle)
    };
    if renamed.puzzle_count() == document.puzzle_count() && found.puzzles.iter().all(keeps_meaning)
    {
        Ok(edits)
    } else {
        Err(format!("With the name `{new_name}`, the puzzle would mean something else."))
    }
}
