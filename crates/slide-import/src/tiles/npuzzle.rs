//! A line with the side, and then the tiles. The 42 school's files have `#` comments and the spiral
//! goal. Princeton's look the same without the comments, and their goal is row order.

use slide_model::Claim;

use super::boards::{self, is_data};
use super::numbered::{self, Tiles};
use super::rows::{Row, cut};
use crate::context::ImportContext;
use crate::line_message::{Choice, LineMessage};
use crate::lines::{Line, number};
use crate::options::TileGoal;
use crate::outcome::Outcome;
use crate::outline::Part;
use crate::tile_target::TileTarget;

fn uncommented(lines: &[Line]) -> Vec<Line> {
    let line =
        |line: &Line| Line::new(line.number, line.text.split('#').next().unwrap_or_default());
    lines.iter().map(line).collect()
}

pub fn has_signature(lines: &[Line]) -> bool {
    let lines = uncommented(&lines[..lines.len().min(1000)]);
    let mut data = lines.iter().filter(|line| !line.is_blank() && is_data(line));
    let is_side = |line: &Line| matches!(&line.words()[..], [side] if number(side).is_some_and(|it| it < 1000));
    let is_row = |line: &Line| line.words().len() > 1 && !line.text.contains(['/', '[']);
    data.next().is_some_and(is_side) && data.next().is_some_and(is_row)
}

pub fn read(part: Part, context: &mut ImportContext) -> Vec<Outcome> {
    // This format differs from `tiles` only in the goal that it assumes.
    match part.goal {
        Some(_) => boards::read(part, context),
        None => vec![puzzle(part.lines, context)],
    }
}

fn puzzle(lines: &[Line], context: &mut ImportContext) -> Outcome {
    let without_comments = uncommented(lines);
    let content = context.data_lines(&without_comments, is_data);
    let [head, rows @ ..] = &content[..] else {
        return Err(LineMessage::new(1, "there are only comments"));
    };
    let side = match &head.words()[..] {
        [side] => number(side).filter(|&side| side > 0),
        _ => None,
    };
    let side =
        side.ok_or_else(|| head.message("expected the side of the board, alone on its line"))?;
    let mut rows: Vec<Row> =
        rows.iter().map(|line| Row { line: line.number, cells: line.words() }).collect();
    if let [flat] = &rows[..]
        && side.checked_mul(side) == Some(flat.cells.len() as u64)
    {
        rows = cut(flat, side as usize);
    }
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
    let options = context.options;
    if options.format.is_none()
        && options.tile_goal.is_none()
        && !lines.iter().any(|line| line.text.contains('#'))
    {
        Tiles::of(&rows)?;
        return Err(head
            .message("files like this have one of two goals, and this one does not say which")
            .reading("for row order, as in Princeton's course", Choice::Target(TileTarget::Ordered))
            .reading("for the 42 school's spiral", Choice::Target(TileTarget::Spiral)));
    }
    let mut found = numbered::puzzle(&rows, TileTarget::Spiral, true, context)?;
    // The school's generator states whether the puzzle is solvable, but only for the spiral target.
    if matches!(options.tile_goal, None | Some(TileGoal::Named(TileTarget::Spiral))) {
        let says = |verdict| {
            lines.iter().any(|line| line.text.trim() == format!("# This puzzle is {verdict}"))
        };
        found.claims.extend(says("solvable").then_some(Claim::Solvable));
        found.claims.extend(says("unsolvable").then_some(Claim::Unsolvable));
    }
    Ok(found)
}
