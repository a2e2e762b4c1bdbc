//! The Huarong Dao code: where the 2×2 is, and then two bits for each next unfilled cell.

use slide_model::{Cell, Grid, Metric, Shape, Size};

use crate::builder::{PuzzleBuilder, block};
use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::{Line, backticked, most_lines_match};
use crate::outcome::ImportedPuzzle;

const DIGITS: usize = 9;

fn code(line: &Line) -> &str {
    line.text.trim_matches([' ', '\t', '"', ',', ';'])
}

/// The test is loose, so that a mistyped code is reported rather than skipped as a title.
fn is_data(line: &Line) -> bool {
    let hex = code(line).chars().filter(char::is_ascii_hexdigit).count();
    hex > 0 && hex + 1 >= code(line).chars().count()
}

/// A line with only letters is more likely a row of a grid, unless it is the only line.
pub fn resembles(lines: &[Line]) -> bool {
    let is_alone = lines.iter().filter(|line| !line.is_blank() && !line.is_prose()).count() == 1;
    let has_digit = |line: &Line| code(line).contains(|it: char| it.is_ascii_digit());
    most_lines_match(lines, |line| is_data(line) && (is_alone || has_digit(line)))
}

pub fn read(
    lines: &[Line],
    context: &mut ImportContext,
) -> Vec<Result<ImportedPuzzle, LineMessage>> {
    context.data_lines(lines, is_data).into_iter().map(|line| puzzle(line, context)).collect()
}

fn puzzle(line: &Line, context: &mut ImportContext) -> Result<ImportedPuzzle, LineMessage> {
    let digits: Option<Vec<u32>> = code(line).chars().map(|digit| digit.to_digit(16)).collect();
    let Some([square, rest @ ..]) = digits.as_deref().filter(|digits| digits.len() <= DIGITS)
    else {
        return Err(
            line.message(format!("{} is not 1 to {DIGITS} hex digits", backticked(code(line))))
        );
    };
    let mut builder = PuzzleBuilder::new(line.number, 5, 4)?;
    let mut is_filled = Grid::filled(builder.size(), false);
    let mut place = |name: char, size: Size, corner: Cell, is_filled: &mut Grid<bool>| {
        let cells: Vec<Cell> = Shape::rectangle(size).cells_at(corner).collect();
        if cells.iter().any(|&cell| is_filled.get(cell) != Some(&false)) {
            let (row, column) = (corner.row + 1, corner.column + 1);
            return Err(
                line.message(format!("a {size} block does not fit at row {row}, column {column}"))
            );
        }
        cells.iter().for_each(|&cell| is_filled[cell] = true);
        builder.blocks.push(block(name, cells));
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
        return Err(line.message("the code goes on after the board is full"));
    }
    builder.add_klotski_target();
    let puzzle = builder.finish(context)?;
    Ok(ImportedPuzzle {
        line: line.number,
        puzzle,
        metric: Some(Metric::Finger),
        claims: Vec::new(),
    })
}
