//! The format of a course at ITB: `ROWS COLUMNS`, the number of other cars, and a picture. `P` must
//! reach the edge where `K` stands, outside the board.

use slide_model::{Cell, Direction, Metric, Placement, Size};

use super::car::car_on;
use crate::builder::{PuzzleBuilder, cells_by_name};
use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::{Line, from_header};
use crate::outcome::Outcome;

type Row = (usize, Vec<char>);

fn is_header(line: &Line) -> bool {
    line.numbers::<2>().is_some()
}

pub fn has_signature(lines: &[Line]) -> bool {
    matches!(&from_header(lines, is_header).unwrap_or_default()[..],
        [_, count, picture @ ..] if count.numbers::<1>().is_some() && picture.iter().any(|line| line.text.contains(['P', 'K'])))
}

pub fn read(lines: &[Line], context: &mut ImportContext) -> Outcome {
    let lines = context.data_lines(lines, is_header);
    let [header, count, picture @ ..] = &lines[..] else {
        return Err(LineMessage::new(
            1,
            "expected the size, the number of other cars, and a picture",
        ));
    };
    let [height, width] =
        header.numbers().ok_or_else(|| header.message("expected the rows and the columns"))?;
    let [others] = count
        .numbers()
        .ok_or_else(|| count.message("expected the number of cars other than `P`"))?;
    let mut builder = PuzzleBuilder::new(header.number, height as usize, width as usize)?;
    let size = builder.size();

    let mut rows: Vec<Row> = picture.iter().map(|line| (line.number, line.picture_row())).collect();
    let (exit_line, exit) = take_exit(&mut rows, size)
        .ok_or_else(|| header.message("there is no exit `K` beside the board"))?;
    if let Some((line, row)) =
        rows.iter().find(|(_, row)| row.len() as u64 != width || row.contains(&' '))
    {
        let cells = row.iter().filter(|&&cell| cell != ' ').count();
        return Err(LineMessage::new(
            *line,
            format!("this row has {cells} cells, but the board is {size}"),
        ));
    } else if rows.len() as u64 != height {
        return Err(header
            .message(format!("the board is {size}, but the number of rows is {}", rows.len())));
    }
    let symbols: Vec<String> = rows.iter().flat_map(|(_, row)| row).map(char::to_string).collect();
    for (name, cells) in cells_by_name(size.cells().zip(symbols.iter().map(String::as_str))) {
        let line = rows[cells[0].row as usize].0;
        if name != "." {
            builder
                .blocks
                .push(car_on(name, cells).map_err(|message| LineMessage::new(line, message))?);
        }
    }

    let red = builder
        .blocks
        .iter()
        .position(|car| car.name == "P")
        .ok_or_else(|| header.message("there is no car `P`"))?;
    let car = &builder.blocks[red];
    let leads_out = |&direction: &Direction| {
        let edge = size.ray(car.corner, direction).last().unwrap_or(car.corner);
        car.class.axes.allow(direction) && edge.step(direction) == exit
    };
    let edge = Direction::ALL
        .into_iter()
        .find(leads_out)
        .ok_or_else(|| LineMessage::new(exit_line, "`K` is not in line with `P`"))?;
    builder.require_placement(red, Placement::Edge(edge));
    if others + 1 != builder.blocks.len() as u64 {
        let drawn = builder.blocks.len() - 1;
        context.notes.push(count.message(format!(
            "the picture, which has {drawn} other cars, was used in place of this count"
        )));
    }
    builder.finish(Some(Metric::Straight), context)
}

/// Removes `K` and the indentation from the rows. Returns its line, and its cell outside the board.
fn take_exit(rows: &mut Vec<Row>, size: Size) -> Option<(usize, Cell)> {
    let indent = |row: &[char]| row.iter().take_while(|&&cell| cell == ' ').count();
    let is_alone = |row: &[char]| row[indent(row)..] == ['K'];
    let is_beside = |row: &[char]| {
        let cells = &row[indent(row)..];
        cells.len() == size.columns as usize + 1
            && (cells.starts_with(&['K']) || cells.ends_with(&['K']))
    };
    let at = rows.iter().position(|(_, row)| is_alone(row) || is_beside(row))?;
    let (line, row) = rows[at].clone();
    let exit = if is_alone(&row) {
        rows.remove(at);
        let margin = indent(&rows.first()?.1);
        let column = i16::try_from(indent(&row).checked_sub(margin)?).ok()?;
        Cell::new(if at == 0 { -1 } else { i16::try_from(at).ok()? }, column)
    } else if row.ends_with(&['K']) {
        rows[at].1.pop();
        Cell::new(i16::try_from(at).ok()?, size.columns)
    } else {
        rows[at].1.remove(indent(&row));
        Cell::new(i16::try_from(at).ok()?, -1)
    };
    rows.iter_mut().for_each(|(_, row)| drop(row.drain(..indent(row))));
    Some((line, exit))
}
