//! Numbers that are not tiles: a line with the board's size, an index, or a solution's length.

use super::rows::{BoardRows, Row, cut, tile};
use crate::context::ImportContext;
use crate::line_message::{Choice, LineMessage};
use crate::lines::number;
use crate::options::ExtraNumber;

/// The board after a line with `N` or `ROWS COLUMNS`. `None` if there is no such line.
pub fn sized_board(rows: &[Row]) -> Option<BoardRows> {
    let (header, rest) = rows.split_first().filter(|(_, rest)| !rest.is_empty())?;
    let words = header.cells.iter().filter(|cell| !cell.is_empty());
    let numbers =
        words.map(|cell| usize::try_from(number(cell)?).ok().filter(|it| (1..1000).contains(it)));
    let (height, width, is_pair) = match numbers.collect::<Option<Vec<usize>>>()?[..] {
        [side] if rest[0].cells.len() > 1 => (side, side, false),
        [height, width] => (height, width, true),
        _ => return None,
    };
    // The first row of a board that is two wide looks the same, but its tiles are not repeated.
    let is_repeated = |side: usize| {
        rest.iter().flat_map(|row| &row.cells).any(|cell| tile(cell) == Some(side as u64))
    };
    if is_pair && rest[0].cells.len() == 2 && !is_repeated(height.min(width)) {
        return None;
    }
    let has_shape = |height: usize, width: usize| {
        rest.len() == height && rest.iter().all(|row| row.cells.len() == width)
    };
    Some(match rest {
        _ if has_shape(height, width) || has_shape(width, height) => Ok(rest.to_vec()),
        [flat] if flat.cells.len() == height * width => Ok(cut(flat, width)),
        // These rows agree with each other, so it is the first line that is a row with a mistake.
        _ if is_pair && !is_repeated(height.min(width)) => return None,
        _ => Err(match rest.iter().find(|row| row.cells.len() != width) {
            Some(row) => LineMessage::new(
                row.line,
                format!("this row is {} wide, but the board is {height}×{width}", row.cells.len()),
            ),
            None => LineMessage::new(
                header.line,
                format!("the board is {height}×{width}, but the number of rows is {}", rest.len()),
            ),
        }),
    })
}

/// Whether the cells are a gap and the tiles of a square board.
fn is_square_board(cells: &[String]) -> bool {
    let mut tiles: Vec<Option<u64>> = cells.iter().map(|cell| tile(cell)).collect();
    tiles.sort_unstable();
    cells.len() >= 4
        && cells.len().isqrt().pow(2) == cells.len()
        && (0..).zip(tiles).all(|(expected, tile)| tile == Some(expected))
}

/// Removes the index before each flat list, the length after it, or both, if most rows have them.
pub fn remove_index_and_length(
    rows: &mut [Row],
    context: &mut ImportContext,
) -> Result<(), LineMessage> {
    let votes = |before: usize, after: usize| {
        let inside = rows
            .iter()
            .filter_map(|row| row.cells.get(before..row.cells.len().checked_sub(after)?));
        inside.filter(|cells| is_square_board(cells)).count()
    };
    let (index, length, both) = (votes(1, 0), votes(0, 1), votes(1, 1));
    if 2 * index.max(length).max(both) <= rows.len() {
        return Ok(());
    }
    let (before, after, dropped) = match context.options.extra_number {
        _ if both > index.max(length) => (
            1,
            1,
            "the first and the last number of each line were taken for an index and a length",
        ),
        None if index == length => {
            return Err(LineMessage::new(
                rows[0].line,
                "each line has one number more than a board",
            )
            .reading("if the first is an index", Choice::ExtraNumber(ExtraNumber::Index))
            .reading("if the last is a length", Choice::ExtraNumber(ExtraNumber::Length)));
        }
        chosen if chosen.map_or(index > length, |it| it == ExtraNumber::Index) => {
            (1, 0, "the first number of each line was taken for an index")
        }
        _ => (0, 1, "the last number of each line was taken for a length"),
    };
    context.assume(LineMessage::new(rows[0].line, format!("{dropped}, and left out")));
    for row in rows.iter_mut().filter(|row| row.cells.len() > 2) {
        row.cells.truncate(row.cells.len() - after);
        row.cells.drain(..before);
    }
    Ok(())
}
