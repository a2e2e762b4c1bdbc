//! Numbered tiles: nested lists, rows separated by `/`, or a row on each line.

use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::{Line, most_lines_match};
use crate::numbered;
use crate::numbered::{Row, as_square, tile};
use crate::outcome::ImportedPuzzle;
use crate::tile_target::TileTarget;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

pub fn resembles(lines: &[Line]) -> bool {
    let digits: String = lines.iter().take(8).flat_map(|line| line.text.trim().chars()).collect();
    let has_several = |line: &Line| words(line).count() > 1 || line.text.contains(OPENERS);
    let is_list = most_lines_match(lines, |line| words(line).any(is_compact));
    most_lines_match(lines, is_data)
        && (lines.iter().any(has_several) || is_compact(&digits) || is_list)
}

/// The words between separators, leaving out any `board =` before a list.
fn words(line: &Line) -> impl Iterator<Item = &str> {
    let text = &line.text[line.text.find('[').unwrap_or(0)..];
    text.split(|separator: char| " \t,;/\"'[](){}".contains(separator))
        .filter(|word| !word.is_empty())
}

pub fn is_data(line: &Line) -> bool {
    let tiles = words(line).filter(|word| tile(word).is_some()).count();
    2 * tiles > words(line).count() || words(line).next().is_none()
}

/// Whether the text is like `123456780`: each digit from 0 up to some last one, exactly once.
fn is_compact(text: &str) -> bool {
    let mut digits: Vec<char> = text.chars().collect();
    digits.sort_unstable();
    digits.len() >= 4 && digits.iter().copied().eq(('0'..='9').take(digits.len()))
}

pub fn read(
    lines: &[Line],
    context: &mut ImportContext,
) -> Vec<Result<ImportedPuzzle, LineMessage>> {
    let lines = context.data_lines(lines, is_data);
    let boards: Vec<Result<Vec<Row>, LineMessage>> =
        if lines.iter().any(|it| it.text.contains(OPENERS)) {
            lists(&lines).map_or_else(|error| vec![Err(error)], boards_of_lists)
        } else if lines.iter().any(|line| row_separator(line).is_some()) {
            lines.iter().map(|line| board_on_one_line(line)).collect()
        } else {
            boards_of_rows(without_empty_columns(lines.iter().map(|line| row(line)).collect()))
        };
    let puzzle = |rows: Result<Vec<Row>, _>| numbered::puzzle(&rows?, TileTarget::Ordered, context);
    boards.into_iter().map(puzzle).collect()
}

fn row(line: &Line) -> Row {
    let fields = line.fields();
    let words = |field: &String| match field.contains(' ') {
        true => field.split_whitespace().map(String::from).collect(),
        false => vec![field.clone()],
    };
    Row { line: line.number, cells: fields.iter().flat_map(words).collect() }
}

/// A semicolon separates rows only if something else separates the cells.
fn row_separator(line: &Line) -> Option<char> {
    let is_row = |part: &str| part.trim().contains([' ', ',']) && tile(part.trim()).is_none();
    let by_semicolon = line.text.split(';').filter(|part| is_row(part)).count() > 1;
    (line.text.contains('/') && !line.text.contains('#'))
        .then_some('/')
        .or(by_semicolon.then_some(';'))
}

fn board_on_one_line(line: &Line) -> Result<Vec<Row>, LineMessage> {
    let Some(separator) = row_separator(line) else { return as_square(row(line)) };
    let parts = line.text.trim_matches([' ', '\t', '"', ',', ';', separator]).split(separator);
    let rows = parts.map(|text| row(&Line { number: line.number, text: text.trim().to_owned() }));
    Ok(split_digits(rows.collect()))
}

/// Spreadsheets pad rows with empty columns, and a separator after the last cell also makes one.
fn without_empty_columns(mut rows: Vec<Row>) -> Vec<Row> {
    let mut is_used = vec![false; rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)];
    for row in &rows {
        row.cells.iter().zip(&mut is_used).for_each(|(cell, is_used)| *is_used |= !cell.is_empty());
    }
    // In a flat list, the one empty cell is the gap.
    if let [only] = &rows[..]
        && only.cells.len().isqrt().pow(2) == only.cells.len()
        && only.cells.iter().all(|cell| cell.is_empty() || tile(cell) != Some(0))
    {
        return rows;
    }
    for row in &mut rows {
        let mut is_used = is_used.iter();
        row.cells.retain(|_| is_used.next() == Some(&true));
    }
    rows
}

fn split_digits(mut rows: Vec<Row>) -> Vec<Row> {
    let is_one_word = rows.iter().all(|row| row.cells.len() == 1 && row.cells[0].len() > 1);
    if is_one_word && is_compact(&rows.iter().map(|row| row.cells[0].as_str()).collect::<String>())
    {
        rows.iter_mut()
            .for_each(|row| row.cells = row.cells[0].chars().map(String::from).collect());
    }
    rows
}

/// Treats the rows as one board, unless most of them are flat lists with their own gap and tile 1.
fn boards_of_rows(rows: Vec<Row>) -> Vec<Result<Vec<Row>, LineMessage>> {
    let alone = |row| split_digits(vec![row]);
    let rows = Vec::from_iter(split_digits(rows).into_iter().flat_map(alone));
    let is_board = |row: &&Row| {
        row.cells.len() >= 4
            && [0, 1].iter().all(|&it| row.cells.iter().any(|cell| tile(cell) == Some(it)))
    };
    match rows.len() <= 1 || 2 * rows.iter().filter(is_board).count() > rows.len() {
        true => rows.into_iter().map(as_square).collect(),
        false => vec![Ok(rows)],
    }
}

/// The innermost lists. `nested` groups them by the list around them, and `top_level` holds those
/// that have none.
struct ParsedLists {
    nested: Vec<Vec<Row>>,
    top_level: Vec<Row>,
}

fn boards_of_lists(
    ParsedLists { nested, top_level }: ParsedLists,
) -> Vec<Result<Vec<Row>, LineMessage>> {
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
                    rows.extend(board_on_one_line(&Line {
                        number: line.number,
                        text: inside.to_owned(),
                    })?);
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
