//! The Huarong Dao code: where the 2×2 is, and then two bits for each next unfilled cell.

use slide_model::{Cell, Grid, Metric, Shape, Size};

use crate::draft::{Draft, block};
use crate::lines::{Line, cited, mostly};
use crate::{ImportedPuzzle, LineMessage, Reader};

const DIGITS: usize = 9;

fn code(line: &Line) -> &str {
    line.text.trim_matches([' ', '\t', '"', ',', ';'])
}

/// Loose, so that a code with a slip in it is reported and not taken for a title.
fn is_data(line: &Line) -> bool {
    let hex = code(line).chars().filter(char::is_ascii_hexdigit).count();
    hex > 0 && hex + 1 >= code(line).chars().count()
}

/// A line of just letters is more likely a row of a picture, unless it stands alone.
pub fn resembles(lines: &[Line]) -> bool {
    let is_alone = lines.iter().filter(|line| !line.is_blank() && !line.is_prose()).count() == 1;
    let has_digit = |line: &Line| code(line).contains(|it: char| it.is_ascii_digit());
    mostly(lines, |line| is_data(line) && (is_alone || has_digit(line)))
}

pub fn read(lines: &[Line], reader: &mut Reader) -> Vec<Result<ImportedPuzzle, LineMessage>> {
    reader.content(lines, is_data).into_iter().map(|line| puzzle(line, reader)).collect()
}

fn puzzle(line: &Line, reader: &mut Reader) -> Result<ImportedPuzzle, LineMessage> {
    let digits: Option<Vec<u32>> = code(line).chars().map(|digit| digit.to_digit(16)).collect();
    let Some([square, rest @ ..]) = digits.as_deref().filter(|digits| digits.len() <= DIGITS)
    else {
        return Err(line.remark(format!("{} is not 1 to {DIGITS} hex digits", cited(code(line)))));
    };
    let mut draft = Draft::new(line.number, 5, 4)?;
    let mut is_filled = Grid::filled(draft.size(), false);
    let mut place = |name: char, size: Size, corner: Cell, is_filled: &mut Grid<bool>| {
        let cells: Vec<Cell> = Shape::rectangle(size).cells_at(corner).collect();
        if cells.iter().any(|&cell| is_filled.get(cell) != Some(&false)) {
            let (row, column) = (corner.row + 1, corner.column + 1);
            return Err(
                line.remark(format!("a {size} block does not fit at row {row}, column {column}"))
            );
        }
        cells.iter().for_each(|&cell| is_filled[cell] = true);
        draft.blocks.push(block(name, cells));
        Ok(())
    };
    place('R', Size::new(2, 2), is_filled.size().cell(*square as usize), &mut is_filled)?;

    let mut codes = rest.iter().flat_map(|digit| [digit >> 2, digit & 3]);
    let (mut large, mut small) = ('A'..'R', 'a'..='z');
    for cell in is_filled.size().cells() {
        let (name, size) = match (!is_filled[cell]).then(|| codes.next()).flatten() {
            Some(1) => (large.next(), Size::new(1, 2)),
            Some(2) => (large.next(), Size::new(2, 1)),
            Some(3) => (small.next(), Size::new(1, 1)),
            _ => continue,
        };
        place(name.unwrap_or_default(), size, cell, &mut is_filled)?;
    }
    if codes.any(|code| code != 0) {
        return Err(line.remark("the code goes on after the board is full"));
    }
    draft.aim_as_klotski();
    let puzzle = draft.finish(reader)?;
    Ok(ImportedPuzzle {
        line: line.number,
        puzzle,
        metric: Some(Metric::Finger),
        claims: Vec::new(),
    })
}
