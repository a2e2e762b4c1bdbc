//! Numbered tiles: nested lists, rows parted by `/`, or a row on each line.

use crate::lines::{Line, mostly};
use crate::numbered::{self, Row, TileTarget, folded, tile};
use crate::{ImportedPuzzle, LineMessage, Reader};

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

pub fn resembles(lines: &[Line]) -> bool {
    let digits: String = lines.iter().take(8).flat_map(|line| line.text.trim().chars()).collect();
    let has_several = |line: &Line| words(line).count() > 1 || line.text.contains(OPENERS);
    let is_list = mostly(lines, |line| words(line).any(is_compact));
    mostly(lines, is_data) && (lines.iter().any(has_several) || is_compact(&digits) || is_list)
}

/// What stands between the marks, leaving out any `board =` before a list.
fn words(line: &Line) -> impl Iterator<Item = &str> {
    let text = &line.text[line.text.find('[').unwrap_or(0)..];
    text.split(|mark: char| " \t,;/\"'[](){}".contains(mark)).filter(|word| !word.is_empty())
}

pub fn is_data(line: &Line) -> bool {
    let tiles = words(line).filter(|word| tile(word).is_some()).count();
    2 * tiles > words(line).count() || words(line).next().is_none()
}

/// `123456780`: each digit up to some last one, once.
fn is_compact(text: &str) -> bool {
    let mut digits: Vec<char> = text.chars().collect();
    digits.sort_unstable();
    digits.len() >= 4 && digits.iter().copied().eq(('0'..='9').take(digits.len()))
}

pub fn read(lines: &[Line], reader: &mut Reader) -> Vec<Result<ImportedPuzzle, LineMessage>> {
    let lines = reader.content(lines, is_data);
    let boards: Vec<Result<Vec<Row>, LineMessage>> =
        if lines.iter().any(|it| it.text.contains(OPENERS)) {
            lists(&lines).map_or_else(|fault| vec![Err(fault)], boards_of_lists)
        } else if lines.iter().any(|line| row_mark(line).is_some()) {
            lines.iter().map(|line| board_on_one_line(line)).collect()
        } else {
            boards_of_rows(without_empty_columns(lines.iter().map(|line| row(line)).collect()))
        };
    let puzzle = |rows: Result<Vec<Row>, _>| numbered::puzzle(&rows?, TileTarget::Ordered, reader);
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

/// A semicolon parts rows only where something else parts the cells.
fn row_mark(line: &Line) -> Option<char> {
    let is_row = |part: &str| part.trim().contains([' ', ',']) && tile(part.trim()).is_none();
    let by_semicolon = line.text.split(';').filter(|part| is_row(part)).count() > 1;
    (line.text.contains('/') && !line.text.contains('#'))
        .then_some('/')
        .or(by_semicolon.then_some(';'))
}

fn board_on_one_line(line: &Line) -> Result<Vec<Row>, LineMessage> {
    let Some(mark) = row_mark(line) else { return folded(row(line)) };
    let parts = line.text.trim_matches([' ', '\t', '"', ',', ';', mark]).split(mark);
    let rows = parts.map(|text| row(&Line { number: line.number, text: text.trim().to_owned() }));
    Ok(spread_digits(rows.collect()))
}

/// Spreadsheets pad with them, and a mark after each cell makes one.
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

fn spread_digits(mut rows: Vec<Row>) -> Vec<Row> {
    let is_one_word = rows.iter().all(|row| row.cells.len() == 1 && row.cells[0].len() > 1);
    if is_one_word && is_compact(&rows.iter().map(|row| row.cells[0].as_str()).collect::<String>())
    {
        rows.iter_mut()
            .for_each(|row| row.cells = row.cells[0].chars().map(String::from).collect());
    }
    rows
}

/// They are the rows of one board, unless each is a flat list with a tile 1 of its own.
fn boards_of_rows(rows: Vec<Row>) -> Vec<Result<Vec<Row>, LineMessage>> {
    let alone = |row| spread_digits(vec![row]);
    let rows = Vec::from_iter(spread_digits(rows).into_iter().flat_map(alone));
    let is_board = |row: &&Row| {
        row.cells.len() >= 4
            && [0, 1].iter().all(|&it| row.cells.iter().any(|cell| tile(cell) == Some(it)))
    };
    match rows.len() <= 1 || 2 * rows.iter().filter(is_board).count() > rows.len() {
        true => rows.into_iter().map(folded).collect(),
        false => vec![Ok(rows)],
    }
}

/// The innermost lists, grouped by the list around them. Those with none are the last group.
struct Lists {
    nested: Vec<Vec<Row>>,
    bare: Vec<Row>,
}

fn boards_of_lists(Lists { nested, bare }: Lists) -> Vec<Result<Vec<Row>, LineMessage>> {
    let of_rows =
        |rows: Vec<Row>| if rows.len() == 1 { vec![Ok(rows)] } else { boards_of_rows(rows) };
    let mut boards: Vec<_> =
        nested.into_iter().flat_map(of_rows).chain(boards_of_rows(bare)).collect();
    boards.sort_by_key(|board| board.as_ref().map_or_else(|fault| fault.line, |rows| rows[0].line));
    boards
}

fn lists(lines: &[&Line]) -> Result<Lists, LineMessage> {
    let mut lists = Lists { nested: Vec::new(), bare: Vec::new() };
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
                    return Err(line.remark("there is text outside the brackets"));
                }
                None => {}
            }
            if piece.ends_with(OPENERS) {
                open.push((Row { line: line.number, cells: Vec::new() }, Vec::new()));
            } else if piece.ends_with(CLOSERS) {
                let (row, rows) =
                    open.pop().ok_or_else(|| line.remark("a bracket closes nothing"))?;
                match (row.cells.is_empty(), rows.is_empty()) {
                    (false, false) => {
                        return Err(line.remark("a list holds both numbers and lists"));
                    }
                    (false, true) => {
                        open.last_mut().map_or(&mut lists.bare, |(_, rows)| rows).push(row);
                    }
                    (true, false) => lists.nested.push(rows),
                    (true, true) if lists.nested.is_empty() || !open.is_empty() => {
                        return Err(line.remark("a list is empty"));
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
