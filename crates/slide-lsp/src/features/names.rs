//! Everywhere that a block is named: highlights, its definition, references and renaming.

use slide_check::{Document, Role};
use slide_syntax::{Edit, Span, Symbol, apply_edits, is_name, normalized};

use crate::snapshot::Snapshot;

pub struct Mentions {
    pub under_cursor: Span,
    /// In the order of the text.
    pub all: Vec<Span>,
    /// Its cells on the board.
    pub cells: Vec<Span>,
    /// The puzzles that share the name, with `None` for the defaults.
    scopes: Vec<Option<usize>>,
}

/// The mentions in this puzzle and the defaults. From within the defaults, those in every puzzle.
pub fn mentions(snapshot: &Snapshot, offset: u32) -> Option<Mentions> {
    let here = snapshot.document.puzzle_at(offset);
    mentions_in(snapshot, offset, here.map_or(snapshot.puzzles(), |puzzle| puzzle..puzzle + 1))
}

fn mentions_in(
    snapshot: &Snapshot,
    offset: u32,
    puzzles: std::ops::Range<usize>,
) -> Option<Mentions> {
    let (document, text) = (&snapshot.document, snapshot.text());
    let under_cursor = document.word_at(offset).filter(|word| word.role == Role::Block)?.span;
    let name = normalized(&text[under_cursor]);
    let named = |word: slide_check::Word| {
        (word.role == Role::Block && normalized(&text[word.span]) == name).then_some(word.span)
    };
    let scopes: Vec<Option<usize>> = [None].into_iter().chain(puzzles.map(Some)).collect();
    let all = scopes
        .iter()
        .flat_map(|&scope| document.reading(scope).words())
        .filter_map(named)
        .collect();
    let board = document.reading(document.puzzle_at(offset)).board_words();
    Some(Mentions {
        under_cursor,
        all,
        cells: board.into_iter().flatten().filter_map(named).collect(),
        scopes,
    })
}

/// The edits, or a sentence that says why the block cannot have this name.
pub fn rename(snapshot: &Snapshot, offset: u32, new_name: &str) -> Result<Vec<Edit>, String> {
    const NO_BLOCK: &str = "There is no block here.";
    let document = &snapshot.document;
    let mut found = mentions(snapshot, offset).ok_or(NO_BLOCK)?;
    // A name in a default binds every puzzle of the file.
    if found.all.iter().any(|span| document.puzzle_at(span.start).is_none()) {
        found = mentions_in(snapshot, offset, snapshot.puzzles()).ok_or(NO_BLOCK)?;
    }
    if !is_name(new_name) {
        return Err(
            "A name is made of letters, digits, emoji and * @ + $ % &, and cannot be `all`."
                .to_owned(),
        );
    }
    let is_long = Symbol::is_long(new_name);
    let mut edits: Vec<Edit> =
        found.all.iter().map(|&span| Edit::replace(span, new_name)).collect();
    for &scope in &found.scopes {
        let reading = document.reading(scope);
        let words = reading.words();
        let is_taken = |word: &slide_check::Word| {
            word.role == Role::Block
                && normalized(&snapshot.text()[word.span]) == normalized(new_name)
                && found.all.binary_search(&word.span).is_err()
        };
        if words.iter().any(is_taken) {
            return Err(format!("Another block is already named `{new_name}`."));
        }
        // A compact grid has room for one character a cell, so it is spaced out.
        if is_long && words.iter().any(|word| found.all.binary_search(&word.span).is_ok()) {
            let rows = reading.own_grids().into_iter().flatten();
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
            entry.puzzle.map(|puzzle| puzzle.key()),
            entry.solutions.iter().map(|solution| solution.solves).collect::<Vec<bool>>(),
        )
    };
    let is_kept = |&puzzle: &usize| {
        let before = meaning(document, puzzle);
        before.0.is_none() || before == meaning(&renamed, puzzle)
    };
    match renamed.puzzle_count() == document.puzzle_count()
        && found.scopes.iter().flatten().all(is_kept)
    {
        true => Ok(edits),
        false => Err(format!("With the name `{new_name}`, the puzzle would mean something else.")),
    }
}
