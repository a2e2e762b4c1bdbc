//! Everywhere that a block is named: for highlights, its definition and its references.

use slide_check::{Role, Word};
use slide_syntax::{Span, normalized};

use crate::snapshot::Snapshot;

#[derive(Debug)]
pub struct References {
    pub under_cursor: Span,
    /// In the order of the text.
    pub all: Vec<Span>,
    /// The block's cells on the board, which are its definition.
    pub cells: Vec<Span>,
    /// The puzzles that share the name, with `None` for the defaults.
    pub(crate) scopes: Vec<Option<usize>>,
}

/// The references in this puzzle and the defaults. From within the defaults, those in every puzzle.
pub fn references(snapshot: &Snapshot, offset: u32) -> Option<References> {
    let here = snapshot.document.puzzle_at(offset);
    references_in(snapshot, offset, here.map_or(snapshot.puzzles(), |puzzle| puzzle..puzzle + 1))
}

pub(crate) fn references_in(
    snapshot: &Snapshot,
    offset: u32,
    puzzles: std::ops::Range<usize>,
) -> Option<References> {
    let (document, text) = (&snapshot.document, snapshot.text());
    let under_cursor = document.word_at(offset).filter(|word| word.role == Role::Block)?.span;
    let name = normalized(&text[under_cursor]);
    let named = |word: Word| {
        (word.role == Role::Block && normalized(&text[word.span]) == name).then_some(word.span)
    };
    let scopes: Vec<Option<usize>> = [None].into_iter().chain(puzzles.map(Some)).collect();
    let all = scopes
        .iter()
        .flat_map(|&scope| document.reading(scope).words())
        .filter_map(named)
        .collect();
    let board = document.reading(document.puzzle_at(offset)).board_words();
    Some(References {
        under_cursor,
        all,
        cells: board.into_iter().flatten().filter_map(named).collect(),
        scopes,
    })
}
