//! Splits lines into rows of tiles, and groups rows into boards.

use crate::line_message::LineMessage;
use crate::lines::{Line, number};

#[derive(Clone)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

/// The rows of one board. There is at least one.
pub type BoardRows = Result<Vec<Row>, LineMessage>;

pub const WALL: &str = "#";

/// The tile's number, with 0 for a gap. `None` if the cell is neither.
pub fn tile(cell: &str) -> Option<u64> {
    let is_gap =
        matches!(cell, "" | "_" | "." | "__" | "-" | "--" | "*" | "x" | "X" | "null" | "None");
    if is_gap { Some(0) } else { number(cell) }
}

/// Whether the text is like `123456780`: a gap, and each digit from 1 up to some last one, once.
pub fn is_compact(text: &str) -> bool {
    let mut digits: Vec<char> = text.replace(['_', '-', '*', 'x', 'X'], "0").chars().collect();
    digits.sort_unstable();
    digits.len() >= 4 && digits.iter().copied().eq(('0'..='9').take(digits.len()))
}

/// Cuts a flat list into rows of this width.
pub fn cut(row: &Row, width: usize) -> Vec<Row> {
    row.cells.chunks(width).map(|cells| Row { line: row.line, cells: cells.to_vec() }).collect()
}

fn as_square(row: Row) -> BoardRows {
    let (count, side) = (row.cells.len(), row.cells.len().isqrt());
    if side * side != count || count == 0 {
        let message = format!("{count} cells do not make a square; separate the rows with `/`");
        return Err(LineMessage::new(row.line, message));
    }
    Ok(cut(&row, side))
}

pub fn row(line: &Line) -> Row {
    let fields = line.fields();
    let words = |field: &String| match field.contains(' ') {
        true => field.split_whitespace().map(String::from).collect(),
        false => vec![field.clone()],
    };
    Row { line: line.number, cells: fields.iter().flat_map(words).collect() }
}

/// A semicolon separates rows only if something else separates the cells.
pub fn row_separator(line: &Line) -> Option<char> {
    let is_row = |part: &str| part.trim().contains([' ', ',']) && tile(part.trim()).is_none();
    let by_semicolon = line.text.split(';').filter(|part| is_row(part)).count() > 1;
    let has_spreadsheet_error = ["#N/A", "#DIV/0"].iter().any(|it| line.text.contains(it));
    (line.text.contains('/') && !has_spreadsheet_error)
        .then_some('/')
        .or(by_semicolon.then_some(';'))
}

pub fn board_on_one_line(line: &Line) -> BoardRows {
    let Some(separator) = row_separator(line) else {
        return as_square(split_digits(vec![row(line)]).remove(0));
    };
    let parts = line.text.trim_matches([' ', '\t', '"', ',', ';', separator]).split(separator);
    let rows = parts.map(|text| row(&Line::new(line.number, text.trim())));
    Ok(split_digits(rows.collect()))
}

/// Spreadsheets pad rows with empty columns, and a separator after the last cell also makes one.
pub fn without_empty_columns(mut rows: Vec<Row>) -> Vec<Row> {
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
pub fn boards_of_rows(rows: Vec<Row>) -> Vec<BoardRows> {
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

/// Simon Tatham's Fifteen: `4x4:8,11,…`, with the width first. `None` for any other line.
pub fn tatham_board(line: &Line) -> Option<BoardRows> {
    let (size, tiles) = line.text.trim_start_matches([' ', '"']).split_once(':')?;
    let (width, height) = size.split_once('x')?;
    let (width, height) = (number(width)?, number(height)?);
    let row =
        Row { line: line.number, cells: Line::new(line.number, tiles.replace('"', "")).words() };
    Some(
        match width > 0 && width.checked_mul(height) == Some(row.cells.len() as u64) && height > 0 {
            true => Ok(cut(&row, width as usize)),
            false => {
                Err(line
                    .message(format!("{} cells do not fill a board of {size}", row.cells.len())))
            }
        },
    )
}
