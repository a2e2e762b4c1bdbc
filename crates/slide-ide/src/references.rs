//! Everywhere that a block is named: for highlights, its definition, its references and renaming.
//!
//! A default ties together the puzzles that take the name from it. The references are those in the
//! puzzles and defaults that are tied to the one under the cursor.

use slide_check::{Document, Role, Word};
use slide_syntax::tree::Statement;
use slide_syntax::{Keyword, Span, normalized};

use crate::snapshot::Snapshot;

#[derive(Debug)]
pub struct References {
    pub under_cursor: Span,
    /// In the order of the text.
    pub all: Vec<Span>,
    /// The block's cells on the board, or its name in a `hide`, which are its definition.
    pub cells: Vec<Span>,
    /// The puzzles that share the name.
    pub(crate) puzzles: Vec<usize>,
}

pub fn references(snapshot: &Snapshot, offset: u32) -> Option<References> {
    let (document, text) = (&snapshot.document, snapshot.text());
    let under_cursor = document.word_at(offset).filter(|word| word.role == Role::Block)?.span;
    let name = normalized(&text[under_cursor]);
    let named = |word: Word| {
        (word.role == Role::Block && normalized(&text[word.span]) == name).then_some(word.span)
    };
    let mentions =
        |scope| Vec::from_iter(document.reading(scope).words().into_iter().filter_map(named));
    let cells = |scope| {
        let definitions = document.reading(scope).definitions().into_iter();
        Vec::from_iter(definitions.filter(|&span| normalized(&text[span]) == name))
    };

    let in_defaults = mentions(None);
    let has_mention =
        |default: &&Statement| in_defaults.iter().any(|&span| default.span.covers(span));
    let here = document.puzzle_at(offset);
    let (mut tied, mut untied): (Vec<&Statement>, Vec<&Statement>) = document
        .defaults()
        .iter()
        .filter(has_mention)
        .partition(|default| default.span.covers(under_cursor));
    let uses = |puzzle: usize, default: &Statement| {
        inherits(document, puzzle, default).unwrap_or_else(|| !cells(Some(puzzle)).is_empty())
    };
    let mut puzzles = Vec::from_iter(here);
    loop {
        tied.extend(
            untied.extract_if(.., |default| puzzles.iter().any(|&puzzle| uses(puzzle, default))),
        );
        let is_tied = |&puzzle: &usize| {
            Some(puzzle) == here || tied.iter().any(|default| uses(puzzle, default))
        };
        let reached = Vec::from_iter(snapshot.puzzles().filter(is_tied));
        if std::mem::replace(&mut puzzles, reached).len() == puzzles.len() {
            break;
        }
    }

    let shared = in_defaults
        .iter()
        .copied()
        .filter(|&span| tied.iter().any(|default| default.span.covers(span)));
    let all = shared.chain(puzzles.iter().flat_map(|&puzzle| mentions(Some(puzzle)))).collect();
    Some(References { under_cursor, all, cells: cells(here), puzzles })
}

/// Whether the puzzle has no board or target of its own to replace this default. `None` for a rule,
/// which applies wherever a block has the name.
pub(crate) fn inherits(document: &Document, puzzle: usize, default: &Statement) -> Option<bool> {
    let replacement = match default.keyword.value? {
        Keyword::Board => Keyword::Board,
        Keyword::Target | Keyword::Or => Keyword::Target,
        _ => return None,
    };
    Some(!document.statements(puzzle).iter().any(|own| own.is(replacement)))
}
