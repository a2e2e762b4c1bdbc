//! Finds the Rush Hour boards that are drawn with a line for each row.

use slide_model::{Cell, MAX_SIDE};

use super::car::car_on;
use super::lot::{EMPTY, Lot};
use crate::builder::cells_by_name;
use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::{Line, number, single_spaced, split_at_slashes};

/// A smaller or an oblong picture is often something else, or has lost a row.
const MIN_USUAL_SIDE: usize = 5;

#[derive(Default)]
pub struct Picture {
    /// The titles and comments since the picture before.
    pub headings: Vec<Line>,
    /// The line of each row, and its cells. There is at least one.
    rows: Vec<(usize, Vec<String>)>,
    /// Whether its empty cells are a spreadsheet's empty fields.
    has_empty_fields: bool,
}

/// Every line that is not blank or punctuation becomes a row or a heading.
pub fn pictures(lines: &[Line]) -> Vec<Picture> {
    let lines = split_at_slashes(single_spaced(lines));
    let is_row_at = |at: usize| {
        let mut beside = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|it| lines.get(it));
        let line = &lines[at];
        !line.is_heading() || beside.any(|it| line.has_shape_of(it) || line.annotates_row_like(it))
    };
    let drawn = (0..lines.len()).filter(|&at| !lines[at].is_comment() && is_row_at(at));
    let has_empty_fields = !drawn.flat_map(|at| cells(&lines[at], false)).any(|it| is_empty(&it));
    let last = lines.iter().rposition(|line| !line.is_blank() && !line.is_comment());

    let (mut pictures, mut picture) = (Vec::new(), Picture::default());
    for (at, line) in lines.iter().enumerate() {
        let cells = cells(line, has_empty_fields);
        let is_whole = picture.rows.first().is_some_and(|(_, top)| picture.rows.len() >= top.len());
        // One word in the midst of a picture is a mistyped row of cars in lower case.
        let is_amid = !picture.rows.is_empty() && !is_whole && line.words().len() == 1;
        let is_heading = line.is_comment() || !is_row_at(at) && !is_amid && Some(at) != last;
        if !is_heading && !cells.is_empty() {
            picture.rows.push((line.number, cells));
            picture.has_empty_fields = has_empty_fields;
            continue;
        }
        // A blank line or a comment may stray into a square, which then goes on.
        let follows_row = picture.rows.last().is_some_and(|row| row.0 == lines[at - 1].number);
        if follows_row && (is_whole || !makes_square(&picture, &lines[at..])) {
            pictures.push(std::mem::take(&mut picture));
        }
        picture.headings.extend(is_heading.then(|| line.clone()));
    }
    pictures.extend((!picture.rows.is_empty()).then_some(picture));
    pictures
}

/// Whether the rest of the text has just the rows that the picture lacks to be a usual square.
fn makes_square(picture: &Picture, rest: &[Line]) -> bool {
    let side = picture.rows[0].1.len();
    let rows = rest.iter().filter(|line| !line.is_comment() && !line.compact_row().is_empty());
    let missing = rows.take(side).count();
    side >= MIN_USUAL_SIDE && picture.rows.len() + missing == side
}

fn is_empty(cell: &str) -> bool {
    EMPTY.contains(&cell) || matches!(cell, "0" | "o")
}

/// Cells are characters, numbers with separators, or the fields of a spreadsheet.
fn cells(line: &Line, has_empty_fields: bool) -> Vec<String> {
    if has_empty_fields && line.delimiter().is_some() {
        let cell = |field: String| if field.is_empty() { ".".to_owned() } else { field };
        return line.fields().into_iter().map(cell).collect();
    }
    let words = line.text.split(|it| " \t,;\"'[]{}()".contains(it)).filter(|it| !it.is_empty());
    let words = Vec::from_iter(words.map(String::from));
    let is_cell = |word: &String| word.len() == 1 || word.len() == 2 && number(word).is_some();
    match words.len() > 1 && words.iter().all(is_cell) {
        true => words,
        false => line.compact_row().into_iter().map(String::from).collect(),
    }
}

impl Picture {
    pub fn line(&self) -> usize {
        self.rows[0].0
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The width of most rows.
    pub fn width(&self) -> usize {
        let mut widths = Vec::from_iter(self.rows.iter().map(|(_, row)| row.len()));
        widths.sort_unstable();
        widths[widths.len() / 2]
    }

    /// A board on one line becomes the square that it stands for.
    pub fn unfolded(mut self) -> Self {
        let side = self.width().isqrt();
        if let [(line, cells)] = &self.rows[..]
            && side > 2
            && side * side == cells.len()
        {
            self.rows = cells.chunks(side).map(|row| (*line, row.to_vec())).collect();
        }
        self
    }

    pub fn has_usual_size(&self) -> bool {
        self.height() == self.width() && self.height() >= MIN_USUAL_SIDE
    }

    /// Whether an empty row and an empty column at its edges may be a spreadsheet's margins.
    pub fn may_be_padded(&self) -> bool {
        let is_clear = |cell: Option<&String>| cell.is_none_or(|cell| is_empty(cell));
        let rows = || self.rows.iter().map(|(_, row)| row);
        let mut outer_rows = rows().take(1).chain(rows().next_back());
        self.has_empty_fields
            && outer_rows.any(|row| row.iter().all(|cell| is_empty(cell)))
            && (rows().all(|row| is_clear(row.first())) || rows().all(|row| is_clear(row.last())))
    }

    fn symbols(&self) -> Vec<&str> {
        self.rows.iter().flat_map(|(_, row)| row).map(String::as_str).collect()
    }

    /// At a usual size the test is loose, so that a mistyped car is reported as one.
    pub fn shows_cars(&self) -> bool {
        let (symbols, width) = (self.symbols(), self.width());
        let is_symbol = |symbol: &&str| {
            is_empty(symbol) || symbol.chars().all(|it| it.is_ascii_alphanumeric() || it == '#')
        };
        let is_even = self.rows.iter().all(|(_, row)| row.len() == width);
        let fits = self.height() > 1 && self.height().max(width) <= MAX_SIDE;
        if !fits || !is_even || !symbols.iter().all(is_symbol) {
            return false;
        }
        let cell = |at: usize| Cell::new((at / width) as i16, (at % width) as i16);
        let mut groups = cells_by_name((0..).map(cell).zip(symbols));
        groups.retain(|(name, _)| !is_empty(name) && *name != "#");
        let is_car = |(name, cells): &(&str, Vec<Cell>)| car_on(name, cells.clone()).is_ok();
        let cars = groups.iter().filter(|group| is_car(group)).count();
        let others = groups.iter().filter(|group| !is_car(group) && group.0 != "x").count();
        match self.has_usual_size() {
            true => cars > 0 && cars >= 2 * others || cars == 1 && others == 1,
            false => cars >= 2 && others == 0,
        }
    }

    pub fn lot(&self, context: &mut ImportContext) -> Result<Lot, LineMessage> {
        let width = self.width();
        if let Some((line, row)) = self.rows.iter().find(|(_, row)| row.len() != width) {
            let message = format!("this row is {} wide, unlike the others", row.len());
            return Err(LineMessage::new(*line, message));
        }
        Lot::of(self.rows.iter().map(|&(line, _)| line).collect(), &self.symbols(), context)
    }
}
