//! Lowers the `fence` statements.

use slide_model::{Cell, Fence, Fences, Puzzle, Size};
use slide_syntax::tree::{FenceItem, StatementKind};
use slide_syntax::{Keyword, Span, truncated};

use super::context::Lowering;
use super::drawn_board::DrawnBoard;
use super::ranges::{self, RangeError};
use crate::code::Code;
use crate::diagnostic::Diagnostic;
use crate::scope::Scope;

impl Lowering<'_> {
    pub(super) fn lower_fences(&mut self, size: Size) -> Fences {
        let mut fences = Fences::default();
        self.scope
            .all()
            .filter(|it| it.is(Keyword::Fence))
            .for_each(|it| self.note_rule_in_use(it));
        for (statement, item) in items(self.scope) {
            self.used_spans.push(statement);
            match rectangle(self.text, item, size) {
                Ok([first, last]) if item.side == Keyword::Right => {
                    fences.right_of.insert_rectangle(first, last);
                }
                Ok([first, last]) => fences.below.insert_rectangle(first, last),
                Err(error) => self.diagnostics.push(*error),
            }
        }
        fences
    }

    /// Reports the first block that a fence runs through.
    pub(super) fn check_fences(&mut self, puzzle: &Puzzle, drawn_board: &DrawnBoard) {
        let board = puzzle.board();
        let crossed = puzzle.start().iter().enumerate().find_map(|(block, &corner)| {
            Some((block, board.fences().through(&puzzle.class_of(block).shape, corner)?))
        });
        let Some((block, fence)) = crossed else { return };
        let (_, item) = items(self.scope)
            .find(|(_, item)| builds(self.text, item, board.size(), fence))
            .expect("every fence is written somewhere");
        let message = format!("a fence runs through `{}`", truncated(&puzzle.blocks()[block].name));
        self.diagnostics.push(
            Diagnostic::new(Code::BadFence, message, item.span, slide_model::fence_in_words(fence))
                .also(drawn_board.cells[fence[0]], "this cell is on one side")
                .also(drawn_board.cells[fence[1]], "and this one on the other")
                .help(
                    "move the fence or the block; `fence` gives the row first, and counts from 1",
                ),
        );
    }
}

/// Each item, with the span of its statement.
fn items(scope: Scope<'_>) -> impl Iterator<Item = (Span, &FenceItem)> {
    scope.all().flat_map(|statement| {
        let items = match &statement.kind {
            StatementKind::Fence(items) => &items[..],
            _ => &[],
        };
        items.iter().map(|item| (statement.span, item))
    })
}

fn builds(text: &str, item: &FenceItem, size: Size, [cell, other]: Fence) -> bool {
    (item.side == Keyword::Right) == (cell.row == other.row)
        && rectangle(text, item, size).is_ok_and(|[first, last]| {
            (first.row..=last.row).contains(&cell.row)
                && (first.column..=last.column).contains(&cell.column)
        })
}

/// The top left and the bottom right of the cells that the item puts a fence beside.
fn rectangle(text: &str, item: &FenceItem, size: Size) -> Result<[Cell; 2], Box<Diagnostic>> {
    // The last cell of a line has the rim beyond it, and no room for a fence.
    let is_upright = item.side == Keyword::Right;
    let ends = |range, length: i16, stops_short: bool| {
        ranges::indices(text, range, length - i16::from(stops_short)).map_err(|error| match error {
            RangeError::Empty(error) => error,
            RangeError::OutOfBounds(number) => {
                let is_on_rim = stops_short && text[number].parse() == Ok(length);
                outside_board(number, size, is_on_rim).into()
            }
        })
    };
    let rows = ends(item.rows, size.rows, !is_upright)?;
    let columns = ends(item.columns, size.columns, is_upright)?;
    Ok([0, 1].map(|end| Cell::new(rows[end], columns[end])))
}

fn outside_board(number: Span, size: Size, is_on_rim: bool) -> Diagnostic {
    let (message, label) = match is_on_rim {
        true => ("this fence lies on the rim", "nothing is beyond this"),
        false => ("this fence does not lie on the board", "out of range"),
    };
    Diagnostic::new(Code::BadFence, message, number, label)
        .note(format!("the board is {size}, and rows and columns count from 1"))
        .help("put it between two cells; an open range, such as `2..`, stops short of the rim")
}
