//! The 42 school's format: comments, the side, and then the rows.

use slide_model::Claim;

use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::{Line, number};
use crate::numbered::Row;
use crate::outcome::ImportedPuzzle;
use crate::tile_target::TileTarget;
use crate::{numbered, tiles};

fn uncommented(lines: &[Line]) -> Vec<Line> {
    let line = |line: &Line| Line {
        number: line.number,
        text: line.text.split('#').next().unwrap_or_default().to_owned(),
    };
    lines.iter().map(line).collect()
}

fn cells(line: &Line) -> Vec<String> {
    let fields = line.fields();
    fields.iter().flat_map(|field| field.split_whitespace()).map(String::from).collect()
}

pub fn resembles(lines: &[Line]) -> bool {
    let lines = uncommented(&lines[..lines.len().min(1000)]);
    let mut data = lines.iter().filter(|line| !line.is_blank() && tiles::is_data(line));
    let is_side = |line: &Line| matches!(&cells(line)[..], [side] if number(side).is_some_and(|it| it < 1000));
    let is_row = |line: &Line| cells(line).len() > 1 && !line.text.contains(['/', '[']);
    data.next().is_some_and(is_side) && data.next().is_some_and(is_row)
}

pub fn read(lines: &[Line], context: &mut ImportContext) -> Result<ImportedPuzzle, LineMessage> {
    let without_comments = uncommented(lines);
    let content = context.data_lines(&without_comments, tiles::is_data);
    let [head, rows @ ..] = &content[..] else {
        return Err(LineMessage::new(1, "there are only comments"));
    };
    let side = match &cells(head)[..] {
        [side] => number(side).filter(|&side| side > 0),
        _ => None,
    };
    let side =
        side.ok_or_else(|| head.message("expected the side of the board, alone on its line"))?;
    let rows: Vec<Row> =
        rows.iter().map(|line| Row { line: line.number, cells: cells(line) }).collect();
    if let Some(outlier) = rows.iter().find(|row| row.cells.len() as u64 != side) {
        return Err(LineMessage::new(
            outlier.line,
            format!("this row is {} wide, but the side is {side}", outlier.cells.len()),
        ));
    } else if rows.len() as u64 != side {
        return Err(
            head.message(format!("the side is {side}, but the number of rows is {}", rows.len()))
        );
    }
    let mut found = numbered::puzzle(&rows, TileTarget::Spiral, context)?;
    // The school's generator states whether the puzzle is solvable, but only for the spiral target.
    if context.options.tile_target.is_none_or(|target| target == TileTarget::Spiral) {
        let says = |verdict| {
            lines.iter().any(|line| line.text.trim() == format!("# This puzzle is {verdict}"))
        };
        found.claims.extend(says("solvable").then_some(Claim::Solvable));
        found.claims.extend(says("unsolvable").then_some(Claim::Unsolvable));
    }
    Ok(found)
}
