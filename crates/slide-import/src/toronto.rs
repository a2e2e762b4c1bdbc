//! The two pictures of Toronto's course, in which a symbol stands for a shape.
//!
//! With arrows, `1` is a 2×2, `2` a 1×1, and `<>` and `^` over `v` are dominoes, and a goal may
//! follow. With digits, `0` is empty, `1` the 2×2, `2` to `6` are dominoes, and `7` is a 1×1.

use slide_model::{Cell, Grid, Metric, Shape, Size};

use crate::builder::{PuzzleBuilder, block, letter_names};
use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::{Line, from_header, single_spaced};
use crate::outcome::Outcome;
use crate::outline::Part;

fn is_row(line: &Line) -> bool {
    let row = line.compact_row();
    !row.is_empty()
        && 4 * row.iter().filter(|symbol| "01234567.<>^v".contains(**symbol)).count()
            >= 3 * row.len()
}

fn has_arrows(symbols: &[char]) -> bool {
    symbols.windows(2).any(|pair| pair == ['<', '>'])
        || symbols.contains(&'^') && symbols.contains(&'v')
}

pub fn has_signature(lines: &[Line]) -> bool {
    let lines = from_header(lines, is_row).unwrap_or_default();
    let rows: Vec<Vec<char>> = lines.iter().map(|line| line.compact_row()).collect();
    let symbols = rows.concat();
    let count =
        |symbols: &[char], set: &str| symbols.iter().filter(|it| set.contains(**it)).count();
    let has_square =
        || (0..15).any(|at| at % 4 < 3 && [0, 1, 4, 5].iter().all(|by| symbols[at + by] == '1'));
    let is_five_by_four = matches!(rows.len(), 5 | 10) && rows.iter().all(|row| row.len() == 4);
    has_arrows(&symbols) && 4 * count(&symbols, "12.<>^v") >= 3 * symbols.len()
        || is_five_by_four
            && count(&symbols, "01234567") == symbols.len()
            && count(&symbols[..20], "0") == 2
            && has_square()
}

pub fn read(part: Part, context: &mut ImportContext) -> Outcome {
    let first = context.data_lines(part.lines, is_row).first().map_or(usize::MAX, |it| it.number);
    let (mut lines, mut goal) =
        (single_spaced(part.lines), Vec::from_iter(part.goal.unwrap_or(&[])));
    lines.retain(|line| line.number >= first && !line.is_comment());
    goal.retain(|line| !line.is_comment());
    let pictures = [&lines, &goal].into_iter().flat_map(|it| it.split(|line| line.is_blank()));
    let mut pictures = pictures.filter(|rows| !rows.is_empty());
    let board = pictures.next().ok_or(LineMessage::new(1, "there are only comments"))?;
    let mut builder = PuzzleBuilder::new(first, board.len(), board[0].compact_row().len())?;
    let uses_digits = board.iter().any(|line| line.text.contains('0'));

    let start = blocks(board, builder.size(), uses_digits)?;
    builder.blocks.extend(letter_names().zip(start).map(|(name, cells)| block(name, cells)));
    match pictures.next() {
        Some(goal) => {
            let groups = blocks(goal, builder.size(), uses_digits)?;
            let rows: Vec<&Line> = groups.iter().map(|cells| goal[cells[0].row as usize]).collect();
            if groups.is_empty() {
                return Err(goal[0].message("the goal shows no block"));
            }
            builder
                .require_shapes(groups)
                .map_err(|(index, message)| rows[index].message(message))?;
        }
        None => builder.assume_klotski_target(board[board.len() - 1].number, context)?,
    }
    match pictures.next() {
        Some(third) => Err(third[0].message("expected only a board and its goal")),
        None => builder.finish(Some(Metric::Unit), context),
    }
}

/// The cells of each block in a picture.
fn blocks(lines: &[&Line], size: Size, uses_digits: bool) -> Result<Vec<Vec<Cell>>, LineMessage> {
    let rows: Vec<Vec<char>> = lines.iter().map(|line| line.compact_row()).collect();
    if let Some(at) = rows.iter().position(|row| row.len() != size.columns as usize) {
        return Err(lines[at]
            .message(format!("this row is {} wide, but the board is {size}", rows[at].len())));
    } else if rows.len() != size.rows as usize {
        return Err(
            lines[0].message(format!("the goal is {} high, but the board is {size}", rows.len()))
        );
    }
    let mut symbols = Grid::from_fn(size, |cell| rows[cell.row as usize][cell.column as usize]);
    let mut blocks = Vec::new();
    for corner in size.cells() {
        let symbol = symbols[corner];
        let twice = [symbol; 2];
        // Each candidate is a number of rows, and the symbols of its cells in reading order.
        let candidates: &[(i16, &[char])] = match (symbol, uses_digits) {
            ('.', _) | ('0', true) => continue,
            ('1', _) => &[(2, &['1'; 4])],
            ('2', false) | ('7', true) => &[(1, &twice[..1])],
            ('2'..='6', true) => &[(1, &twice), (2, &twice)],
            ('<', false) => &[(1, &['<', '>'])],
            ('^', false) => &[(2, &['^', 'v'])],
            _ => &[],
        };
        let cells = candidates.iter().find_map(|&(rows, expected)| {
            let shape = Shape::rectangle(Size::new(rows, expected.len() as i16 / rows));
            let cells: Vec<Cell> = shape.cells_at(corner).collect();
            cells
                .iter()
                .map(|&cell| symbols.get(cell))
                .eq(expected.iter().map(Some))
                .then_some(cells)
        });
        let line = lines[corner.row as usize];
        let cells = cells.ok_or_else(|| {
            line.message(format!(
                "the `{symbol}` in column {} is not part of a whole block",
                corner.column + 1
            ))
        })?;
        cells.iter().for_each(|&cell| symbols[cell] = '.');
        if uses_digits && symbol != '7' && symbols.values().contains(&symbol) {
            return Err(line.message(format!("`{symbol}` is on more cells than one block has; give each domino its own digit from 2 to 6")));
        }
        blocks.push(cells);
    }
    Ok(blocks)
}
