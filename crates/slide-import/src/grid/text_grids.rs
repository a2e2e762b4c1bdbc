//! Finds the grids of the board and the target, and splits them into cells. Cells may be adjacent
//! characters, separated by spaces, or the fields of a spreadsheet.

use slide_model::{Cell, Size};
use unicode_segmentation::UnicodeSegmentation;

use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::{Line, single_spaced, split_at_slashes};
use crate::outline::Part;

pub struct TextGrids {
    pub start: TextGrid,
    pub target: Option<TextGrid>,
    pub width: usize,
}

pub struct TextGrid {
    /// The number of each row's line. There is at least one.
    pub lines: Vec<usize>,
    rows: Vec<Vec<String>>,
}

impl TextGrid {
    /// The cells that are not empty.
    pub fn filled_cells(&self, size: Size) -> impl Iterator<Item = (Cell, &str)> {
        let symbol = |cell: Cell| {
            Some((cell, self.rows[cell.row as usize].get(cell.column as usize)?.as_str()))
        };
        size.cells().filter_map(symbol).filter(|(_, symbol)| !is_space(symbol) && *symbol != ".")
    }
}

fn is_space(cell: &str) -> bool {
    cell.trim().is_empty()
}

impl TextGrids {
    pub fn of(part: Part, context: &mut ImportContext) -> Result<Self, LineMessage> {
        let lines = split_at_slashes(single_spaced(part.lines));
        let top = lines.iter().position(|line| !line.is_blank());
        let top = top.ok_or(LineMessage::new(1, "there is no board here"))?;
        let height = lines[top..].iter().take_while(|line| !line.is_blank()).count();
        let (start, rest) = lines[top..].split_at(height);
        let labelled = part
            .goal
            .map(|goal| [vec![Line::new(0, "")], split_at_slashes(goal.iter().collect())].concat());
        if let Some(second) = rest.iter().find(|line| labelled.is_some() && !line.is_blank()) {
            return Err(second.message("expected one board, and then its goal"));
        }
        let target = target_lines(labelled.as_deref().unwrap_or(rest), height)?;

        let all: Vec<&Line> = start.iter().chain(target).collect();
        let is_spreadsheet = start.iter().all(|line| {
            line.delimiter().is_some()
                && line.fields().iter().all(|it| it.graphemes(true).count() <= 1)
        });
        let cells = |line: &&Line| match is_spreadsheet {
            true => line.fields(),
            false => line.text.graphemes(true).map(String::from).collect(),
        };
        let mut rows: Vec<Vec<String>> = all.iter().map(cells).collect();
        let has_dots = rows[..height].iter().flatten().any(|cell| cell == ".");
        if has_dots {
            dedent(&mut rows);
        }
        let is_spaced = !is_spreadsheet
            && rows.iter().all(|row| row.iter().skip(1).step_by(2).all(|cell| is_space(cell)))
            && rows.iter().any(|row| trimmed_width(row) > 1);
        if is_spaced {
            rows = rows.iter().map(|row| row.iter().step_by(2).cloned().collect()).collect();
            context.notes.push(
                start[0]
                    .message("the spaces between the letters were taken as spacing, not as cells"),
            );
        }
        let width = width(&rows, &all, has_dots && !is_spreadsheet)?;

        replace_other_empty_symbol(&mut rows, height, &start[0], context);
        let grid = |lines: &[Line], rows| TextGrid {
            lines: lines.iter().map(|it| it.number).collect(),
            rows,
        };
        let target_rows = rows.split_off(height);
        let target = (!target.is_empty()).then(|| grid(target, target_rows));
        Ok(Self { start: grid(start, rows), target, width })
    }
}

/// A board with no `.` and no space has `@`, or else `0`, for its empty cells.
fn replace_other_empty_symbol(
    rows: &mut [Vec<String>],
    height: usize,
    first: &Line,
    context: &mut ImportContext,
) {
    let width = rows.iter().map(|row| trimmed_width(row)).max().unwrap_or(0);
    let board = &rows[..height];
    let is_full = |row: &Vec<String>| {
        row.len() >= width && row[..width].iter().all(|cell| cell != "." && !is_space(cell))
    };
    let has = |symbol: &&str| board.iter().flatten().any(|cell| cell == symbol);
    let Some(symbol) = ["@", "0"].into_iter().find(has).filter(|_| board.iter().all(is_full))
    else {
        return;
    };
    rows.iter_mut().flatten().filter(|cell| *cell == symbol).for_each(|cell| ".".clone_into(cell));
    context.notes.push(first.message(format!("`{symbol}` was taken for an empty cell")));
}

/// `rest` starts with the blank line. A target drawn with spaces may have blank rows of its own.
fn target_lines(rest: &[Line], height: usize) -> Result<&[Line], LineMessage> {
    let is_drawn = |line: &Line| !line.is_blank();
    let (Some(first), Some(last)) =
        (rest.iter().position(is_drawn), rest.iter().rposition(is_drawn))
    else {
        return Ok(&[]);
    };
    let has_dots = rest.iter().any(|line| line.text.contains('.'));
    match last + 1 - first {
        rows if rows == height => Ok(&rest[first..=last]),
        _ if !has_dots && last <= height && rest.len() > height => Ok(&rest[1..=height]),
        rows => {
            Err(rest[first]
                .message(format!("the target is {rows} high, but the board is {height}")))
        }
    }
}

fn trimmed_width(row: &[String]) -> usize {
    row.iter().rposition(|cell| !is_space(cell)).map_or(0, |last| last + 1)
}

fn dedent(rows: &mut [Vec<String>]) {
    let margins = rows.iter().filter_map(|row| row.iter().position(|cell| !is_space(cell)));
    let margin = margins.min().unwrap_or(0);
    rows.iter_mut().for_each(|row| drop(row.drain(..margin.min(row.len()))));
}

/// The width of the grids. If empty cells are dots (`is_strict`), a short row is an error. If they
/// are spaces, a short row has only lost its trailing spaces.
fn width(rows: &[Vec<String>], lines: &[&Line], is_strict: bool) -> Result<usize, LineMessage> {
    let width = rows.iter().map(|row| trimmed_width(row)).max().unwrap_or(0);
    if let Some(at) =
        rows.iter().position(|row| row[..trimmed_width(row)].iter().any(|cell| cell == "\t"))
    {
        return Err(lines[at].message("a tab hides how many cells are empty"));
    }
    let is_short = |row: &Vec<String>| is_strict && trimmed_width(row) > 0 && row.len() < width;
    let short = rows.iter().filter(|row| is_short(row)).count();
    let outlier = match 2 * short > rows.len() {
        true => rows.iter().position(|row| trimmed_width(row) == width),
        false => rows.iter().position(is_short),
    };
    match outlier {
        Some(at) => Err(lines[at]
            .message(format!("this row is {} wide, unlike the others", trimmed_width(&rows[at])))),
        None => Ok(width),
    }
}
