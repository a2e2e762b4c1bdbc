//! What is under the cursor: a puzzle, a block, a target, a move or a keyword.

mod block;
mod content;
mod puzzle;
mod solution;
mod target;

use slide_check::Role;
use slide_syntax::Keyword;
use slide_syntax::tree::StatementKind;

pub use self::content::Hover;
use crate::keywords::documentation;
use crate::query::SearchResults;
use crate::snapshot::Snapshot;

pub fn hover(snapshot: &Snapshot, offset: u32, results: &dyn SearchResults) -> Option<Hover> {
    let (document, text) = (&snapshot.document, snapshot.text());
    let statement = document.statement_at(offset)?;
    let word = document.word_at(offset);
    let word_as = |role: Role| word.filter(|word| word.role == role).map(|word| word.span);
    let on_keyword = || {
        let span = word_as(Role::Keyword)?;
        let keyword = match Keyword::among(Keyword::ALL, &text[span])? {
            Keyword::Right if statement.is(Keyword::Fence) => Keyword::Of,
            Keyword::Of if statement.is(Keyword::Exit) => Keyword::Row,
            Keyword::At | Keyword::And if matches!(statement.kind, StatementKind::Ground(_)) => {
                statement.keyword.value?
            }
            keyword => keyword,
        };
        Some(Hover::without_search(span, documentation(keyword).to_owned()))
    };
    let target_keyword =
        word_as(Role::Keyword).filter(|&span| Keyword::Target.matches(&text[span]));
    let Some(index) = document.puzzle_at(offset) else {
        let on_target = |span| {
            Some(Hover::without_search(span, target::default_markdown(snapshot, statement)?))
        };
        return target_keyword.and_then(on_target).or_else(on_keyword);
    };
    let entry = document.entry(index);
    if entry.puzzle.is_none() {
        return on_keyword();
    }
    if statement.is(Keyword::Puzzle) {
        return puzzle::hover(snapshot, index, &entry, statement.span, results);
    }
    if statement.is(Keyword::Board) && statement.keyword.span.touches(offset) {
        return puzzle::hover(snapshot, index, &entry, statement.keyword.span, results);
    }

    let on_target_or_move = match &statement.kind {
        StatementKind::Target(_) => target_keyword
            .and_then(|span| Some(Hover::without_search(span, target::markdown(&entry)?))),
        StatementKind::Solution(_) => solution::hover(&entry, offset, results),
        _ => None,
    };
    let on_block = || block::hover(snapshot, &entry, word_as(Role::Block)?, results);
    let on_colour = || block::colour_hover(&entry, text, word_as(Role::Colour)?);
    on_target_or_move.or_else(on_block).or_else(on_colour).or_else(on_keyword)
}
