//! Edits that change a puzzle's starting position.

use slide_model::{Claim, Game, Interval, Position};
use slide_solver::HardestStart;
use slide_syntax::{Edit, Span};

use crate::document::Document;
use crate::entry::{Entry, Expectation};
use crate::notation::board::{board_cells, gap_symbol};

/// Edits that make the puzzle begin at `start`, and correct the counts that it expects. `None` if
/// the board is a default.
pub fn restart_edits(
    document: &Document,
    entry: &Entry,
    start: &HardestStart,
) -> Option<Vec<Edit>> {
    let correction = |old: &Expectation| {
        if old.claim == Claim::Unsolvable {
            return entry.span.covers(old.span).then(|| Edit::replace(old.value, "solvable"));
        }
        let Claim::Moves(metric, expected) = &old.claim else { return None };
        let optimum = *start.optima.get(metric)?;
        let is_false = expected.holds_for(&Interval::exactly(optimum)) == Some(false);
        (is_false && entry.span.covers(old.span))
            .then(|| Edit::replace(old.value, optimum.to_string()))
    };
    let corrections = entry.expectations.iter().filter_map(correction);
    Some([redrawn(document, entry, &start.position)?].into_iter().chain(corrections).collect())
}

/// Rewrites the board to show this position, keeping its layout and its comments.
fn redrawn(document: &Document, entry: &Entry, position: &Position) -> Option<Edit> {
    let (puzzle, spans, text) = (entry.puzzle.as_ref()?, entry.cells.as_ref()?, document.text());
    let statement = document.statement_at(spans.values()[0].start)?.span;
    let gap = gap_symbol(spans.values().iter().map(|&span| &text[span]));
    let cells = board_cells(&Game::at(puzzle, position.clone())).concat();
    let edit = |(span, cell): (&Span, &str)| {
        let span = Span::new(span.start - statement.start, span.end - statement.start);
        Edit::replace(span, if cell == "." { gap } else { cell })
    };
    let edits: Vec<Edit> = spans.values().iter().zip(cells).map(edit).collect();
    let redrawn = slide_syntax::apply_edits(&text[statement], &edits);
    let redrawn = redrawn.replace("\r\n", "\n").replace('\r', "\n");
    let formatted = slide_syntax::format(&redrawn, &slide_syntax::parse(&redrawn))?;
    entry.span.covers(statement).then(|| Edit::replace(statement, formatted.trim_end()))
}
