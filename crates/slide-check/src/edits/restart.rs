//! Edits that change a puzzle's starting position.

use num_bigint::BigUint;
use slide_model::{Claim, Game, Interval, Position, Statistic};
use slide_solver::{Findings, HardestStart};
use slide_syntax::{Edit, Keyword, Span, with_line_feeds};
use slide_write::{board_cells, commenting_out, gap_symbol};

use crate::document::Document;
use crate::entry::{Entry, Expectation};

/// Why a puzzle cannot be given another start.
#[derive(Debug)]
pub enum RestartRefusal {
    SharedBoard,
    /// This claim would become false, and other puzzles inherit it too.
    SharedClaim(Span),
    /// The puzzle expects this statistic, and its new value is not known.
    Uncounted(Statistic),
}

/// Edits that make the puzzle begin at `start`, and leave nothing false in it. `statistics` are
/// those of the new start. The solutions belong to the old one, so they become comments.
pub fn restart_edits(
    document: &Document,
    entry: &Entry,
    start: &HardestStart,
    statistics: &Findings,
) -> Result<Vec<Edit>, RestartRefusal> {
    let board = redrawn(document, entry, &start.position).ok_or(RestartRefusal::SharedBoard)?;
    let mut edits = vec![board];
    for old in &entry.expectations {
        let Some(value) = correction(old, start, statistics)? else { continue };
        if entry.shares_defaults && !entry.span.covers(old.span) {
            return Err(RestartRefusal::SharedClaim(old.span));
        }
        edits.push(Edit::replace(old.value, value));
    }
    let statements = document.puzzle_at(entry.span.start).map(|it| document.statements(it));
    let solutions = statements.into_iter().flatten().filter(|it| it.is(Keyword::Solution));
    edits.extend(solutions.map(|it| commenting_out(document.text(), it.span)));
    Ok(edits)
}

/// What to write as the value of the expectation, if it does not hold for the new start.
fn correction(
    old: &Expectation,
    start: &HardestStart,
    statistics: &Findings,
) -> Result<Option<String>, RestartRefusal> {
    let (expected, value) = match &old.claim {
        Claim::Solvable => return Ok(None),
        Claim::Unsolvable => return Ok(Some("solvable".to_owned())),
        Claim::Moves(metric, expected) => {
            (expected, start.optima.get(metric).copied().map(BigUint::from))
        }
        Claim::Graph(statistic, expected) => match statistics.statistic(*statistic) {
            None if statistic.depends_on_start() => {
                return Err(RestartRefusal::Uncounted(*statistic));
            }
            value => (expected, value.cloned()),
        },
    };
    let is_unexpected =
        |value: &BigUint| expected.holds_for(&Interval::exactly(value.clone())) == Some(false);
    Ok(value.filter(is_unexpected).map(|value| value.to_string()))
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
    let redrawn = with_line_feeds(&redrawn);
    let formatted = slide_syntax::format(&redrawn, &slide_syntax::parse(&redrawn))?;
    entry.span.covers(statement).then(|| Edit::replace(statement, formatted.trim_end()))
}
