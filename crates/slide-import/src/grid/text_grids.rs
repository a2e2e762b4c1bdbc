//! Finds the two pictures, and their cells: side by side, spaced out, or from a spreadsheet.

use slide_model::{Cell, Size};
use unicode_segmentation::UnicodeSegmentation;

use crate::lines::{Line, single_spaced};
use crate::{LineMessage, Reader};

pub struct Pictures {
    pub start: Picture,
    pub target: Option<Picture>,
    pub width: usize,
}

pub struct Picture {
    /// The number of each row's line. There is at least one.
    pub lines: Vec<usize>,
    rows: Vec<Vec<String>>,
}

impl Picture {
    /// The cells that are not empty.
    pub fn marks(&self, size: Size) -> impl Iterator<Item = (Cell, &str)> {
        let mark = |cell: Cell| {
            Some((cell, self.rows[cell.row as usize].get(cell.column as usize)?.as_str()))
        };
        size.cells().filter_map(mark).filter(|(_, mark)| !is_space(mark) && *mark != ".")
    }
}

fn is_space(cell: &str) -> bool {
    cell.trim().is_empty()
}

impl Pictures {
    pub fn of(lines: &[Line], reader: &mut Reader) -> Result<Self, LineMessage> {
        let lines = unfolded(single_spaced(lines));
        let top = lines.iter().position(|line| !line.is_blank());
        let top = top.ok_or(LineMessage::new(1, "there is no picture here"))?;
        let height = lines[top..].iter().take_while(|line| !line.is_blank()).count();
        let (start, rest) = lines[top..].split_at(height);
        let target = target_lines(rest, height)?;

        let all: Vec<&Line> = start.iter().chain(target).collect();
        let is_sheet = start.iter().all(|line| {
            line.delimiter().is_some()
                && line.fields().iter().all(|it| it.graphemes(true).count() <= 1)
        });
        let cells = |line: &&Line| match is_sheet {
            true => line.fields(),
            false => line.text.graphemes(true).map(String::from).collect(),
        };
        let mut rows: Vec<Vec<String>> = all.iter().map(cells).collect();
        let has_dots = rows[..height].iter().flatten().any(|cell| cell == ".");
        if has_dots {
            dedent(&mut rows);
        }
        let is_spaced = !is_sheet
            && rows.iter().all(|row| row.iter().skip(1).step_by(2).all(|cell| is_space(cell)))
            && rows.iter().any(|row| drawn(row) > 1);
        if is_spaced {
            rows = rows.iter().map(|row| row.iter().step_by(2).cloned().collect()).collect();
            reader.notes.push(
                start[0]
                    .remark("the spaces between the letters were taken as spacing, not as cells"),
            );
        }
        let width = width(&rows, &all, has_dots && !is_sheet)?;

        let picture = |lines: &[Line], rows| Picture {
            lines: lines.iter().map(|it| it.number).collect(),
            rows,
        };
        let target_rows = rows.split_off(height);
        let target = (!target.is_empty()).then(|| picture(target, target_rows));
        Ok(Self { start: picture(start, rows), target, width })
    }
}

/// Pictures that are each on one line, with `/` between their rows, get a line for each row.
fn unfolded(lines: Vec<&Line>) -> Vec<Line> {
    if !lines.iter().all(|line| line.is_blank() || line.text.contains('/')) {
        return lines.into_iter().cloned().collect();
    }
    let rows = |line: &Line| {
        let rows = line.text.split('/').map(str::trim).chain([""]);
        rows.map(|text| Line { number: line.number, text: text.to_owned() }).collect::<Vec<Line>>()
    };
    lines.into_iter().flat_map(rows).collect()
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
            Err(rest[first].remark(format!("the target is {rows} high, but the board is {height}")))
        }
    }
}

fn drawn(row: &[String]) -> usize {
    row.iter().rposition(|cell| !is_space(cell)).map_or(0, |last| last + 1)
}

fn dedent(rows: &mut [Vec<String>]) {
    let margins = rows.iter().filter_map(|row| row.iter().position(|cell| !is_space(cell)));
    let margin = margins.min().unwrap_or(0);
    rows.iter_mut().for_each(|row| drop(row.drain(..margin.min(row.len()))));
}

/// Where dots are empty cells, a short row is a slip. Where spaces are, it has lost its last ones.
fn width(rows: &[Vec<String>], lines: &[&Line], is_strict: bool) -> Result<usize, LineMessage> {
    let width = rows.iter().map(|row| drawn(row)).max().unwrap_or(0);
    if let Some(at) = rows.iter().position(|row| row[..drawn(row)].iter().any(|cell| cell == "\t"))
    {
        return Err(lines[at].remark("a tab hides how many cells are empty"));
    }
    let is_short = |row: &Vec<String>| is_strict && drawn(row) > 0 && row.len() < width;
    let short = rows.iter().filter(|row| is_short(row)).count();
    let odd = match 2 * short > rows.len() {
        true => rows.iter().position(|row| drawn(row) == width),
        false => rows.iter().position(is_short),
    };
    match odd {
        Some(at) => {
            Err(lines[at]
                .remark(format!("this row is {} wide, unlike the others", drawn(&rows[at]))))
        }
        None => Ok(width),
    }
}
