//! The Huarong Dao code: where the 2×2 is, and then two bits for each next unfilled cell.

use slide_model::{Cell, Metric, Shape, Size};

use crate::builder::{PuzzleBuilder, block};
use crate::context::ImportContext;
use crate::lines::{Line, backticked, most_lines_match};
use crate::outcome::Outcome;

const DIGITS: usize = 9;
/// A shorter code is more likely a stray number.
const MIN_DIGITS_TO_DETECT: usize = 3;

fn code(line: &Line) -> &str {
    let code = line.text.trim_matches([' ', '\t', '"', ',', ';']);
    code.strip_prefix("0x").or(code.strip_prefix("0X")).unwrap_or(code)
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
    lines.iter().any(|line| is_data(line) && code(line).len() >= MIN_DIGITS_TO_DETECT)
        && most_lines_match(lines, |line| is_data(line) && (is_alone || has_digit(line)))
}

pub fn read(lines: &[Line], context: &mut ImportContext) -> Vec<Outcome> {
    context.data_lines(lines, is_data).into_iter().map(|line| puzzle(line, context)).collect()
}

fn puzzle(line: &Line, context: &mut ImportContext) -> Outcome {
    let digits: Option<Vec<u32>> = code(line).chars().map(|digit| digit.to_digit(16)).collect();
    let Some([square, rest @ ..]) = digits.as_deref().filter(|digits| digits.len() <= DIGITS)
    else {
        return Err(
            line.message(format!("{} is not 1 to {DIGITS} hex digits", backticked(code(line))))
        );
    };
    let mut builder = PuzzleBuilder::new(line.number, 5, 4)?;
    let place = |builder: &mut PuzzleBuilder, name: char, size: Size, corner: Cell| {
        let block = block(name, Shape::rectangle(size).cells_at(corner));
        builder.place(block).map_err(|message| line.message(message))
    };
    let board = builder.size();
    place(&mut builder, 'R', Size::new(2, 2), board.cell(*square as usize))?;
    let mut codes = rest.iter().flat_map(|digit| [digit >> 2, digit & 3]);
    let (mut large, mut small) = ('A'..'R', 'a'..='z');
    for cell in board.cells() {
        let (name, size) = match builder.is_free(cell).then(|| codes.next()).flatten() {
            Some(1) => (large.next(), Size::new(1, 2)),
            Some(2) => (large.next(), Size::new(2, 1)),
            Some(3) => (small.next(), Size::new(1, 1)),
            _ => continue,
        };
        place(&mut builder, name.unwrap_or_default(), size, cell)?;
    }
    if codes.any(|code| code != 0) {
        return Err(line.message("the code goes on after the board is full"));
    }
    builder.add_klotski_target();
    builder.finish(Some(Metric::Finger), context)
}
