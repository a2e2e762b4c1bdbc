//! Tiles as the nested lists of a programming language.

use super::rows::{BoardRows, Row, board_on_one_line, boards_of_rows};
use crate::line_message::LineMessage;
use crate::lines::Line;

pub const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

pub fn boards(lines: &[&Line]) -> Vec<BoardRows> {
    lists(lines).map_or_else(|error| vec![Err(error)], boards_of_lists)
}

/// The innermost lists. `nested` groups them by the list around them, and `top_level` holds those
/// that have none.
struct ParsedLists {
    nested: Vec<Vec<Row>>,
    top_level: Vec<Row>,
}

fn boards_of_lists(ParsedLists { nested, top_level }: ParsedLists) -> Vec<BoardRows> {
    let of_rows =
        |rows: Vec<Row>| if rows.len() == 1 { vec![Ok(rows)] } else { boards_of_rows(rows) };
    let mut boards: Vec<_> =
        nested.into_iter().flat_map(of_rows).chain(boards_of_rows(top_level)).collect();
    boards.sort_by_key(|board| board.as_ref().map_or_else(|error| error.line, |rows| rows[0].line));
    boards
}

fn lists(lines: &[&Line]) -> Result<ParsedLists, LineMessage> {
    let mut lists = ParsedLists { nested: Vec::new(), top_level: Vec::new() };
    // For each open list, where it began, its own cells, and the rows inside it.
    let mut open: Vec<(Row, Vec<Row>)> = Vec::new();
    for line in lines {
        let start = line
            .text
            .find(OPENERS)
            .filter(|&at| open.is_empty() && line.text[..at].contains(['=', ':']));
        for piece in line.text[start.unwrap_or(0)..]
            .split_inclusive(|it| OPENERS.contains(&it) || CLOSERS.contains(&it))
        {
            let inside = piece.trim_end_matches(OPENERS).trim_end_matches(CLOSERS);
            let words =
                inside.split([' ', '\t', ',', ';', '"', '\'']).filter(|word| !word.is_empty());
            match open.last_mut() {
                Some((row, rows))
                    if inside.contains(';') && rows.is_empty() && row.cells.is_empty() =>
                {
                    rows.extend(board_on_one_line(&Line::new(line.number, inside))?);
                }
                Some((row, _)) => row.cells.extend(words.map(String::from)),
                None if words.count() > 0 => {
                    return Err(line.message("there is text outside the brackets"));
                }
                None => {}
            }
            if piece.ends_with(OPENERS) {
                open.push((Row { line: line.number, cells: Vec::new() }, Vec::new()));
            } else if piece.ends_with(CLOSERS) {
                let (row, rows) =
                    open.pop().ok_or_else(|| line.message("a bracket closes nothing"))?;
                match (row.cells.is_empty(), rows.is_empty()) {
                    (false, false) => {
                        return Err(line.message("a list holds both numbers and lists"));
                    }
                    (false, true) => {
                        open.last_mut().map_or(&mut lists.top_level, |(_, rows)| rows).push(row);
                    }
                    (true, false) => lists.nested.push(rows),
                    (true, true) if lists.nested.is_empty() || !open.is_empty() => {
                        return Err(line.message("a list is empty"));
                    }
                    (true, true) => {}
                }
            }
        }
    }
    match open.last() {
        Some((row, _)) => Err(LineMessage::new(row.line, "a bracket is never closed")),
        None => Ok(lists),
    }
}
