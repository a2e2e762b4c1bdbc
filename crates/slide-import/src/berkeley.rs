//! The trays of Berkeley's course: `HEIGHT WIDTH`, and then `top left bottom right` for each block.
//! The goal is a second file of such lines, and any block of the same shape meets a line.

use slide_model::Cell;

use crate::builder::{PuzzleBuilder, block, letter_names, rectangle};
use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::{Line, from_header, normalized_lines};
use crate::options::Setting;
use crate::outcome::Outcome;

fn is_header(line: &Line) -> bool {
    line.numbers::<2>().is_some()
}

/// Rows of four tiles also follow such a header, but most of them are not corners on the board.
pub fn has_signature(lines: &[Line]) -> bool {
    let lines = from_header(lines, is_header).unwrap_or_default();
    let Some([height, width]) = lines.first().and_then(|header| header.numbers()) else {
        return false;
    };
    let is_block = |[top, left, bottom, right]: [u64; 4]| {
        (top..height).contains(&bottom) && (left..width).contains(&right)
    };
    2 * lines[1..].iter().filter(|line| line.numbers().is_some_and(is_block)).count() >= lines.len()
}

pub fn read(lines: &[Line], context: &mut ImportContext) -> Outcome {
    let lines = context.data_lines(lines, is_header);
    let (header, blocks) =
        lines.split_first().ok_or(LineMessage::new(1, "there are only comments"))?;
    let [height, width] = header
        .numbers()
        .ok_or_else(|| header.message("expected the height and the width of the tray"))?;
    let mut builder = PuzzleBuilder::new(header.number, height as usize, width as usize)?;
    for (line, name) in blocks.iter().zip(letter_names()) {
        cells(line)
            .and_then(|cells| builder.place(block(name, cells)))
            .map_err(|message| line.message(message))?;
    }

    let missing =
        || header.message("the goal of a tray is in a second file").changed_by(Setting::TargetText);
    let mut goal = normalized_lines(context.options.target_text.as_ref().ok_or_else(missing)?);
    goal.retain(|line| !line.is_blank() && !line.is_comment());
    let in_goal = |line: &Line, message| {
        header.message(format!("line {} of the goal's file: {message}", line.number))
    };
    if goal.is_empty() {
        return Err(header.message("the goal's file is empty"));
    }
    let groups = goal.iter().map(|line| cells(line).map_err(|message| in_goal(line, message)));
    builder
        .require_shapes(groups.collect::<Result<_, _>>()?)
        .map_err(|(index, message)| in_goal(&goal[index], message))?;
    builder.finish(None, context)
}

fn cells(line: &Line) -> Result<Vec<Cell>, String> {
    let [top, left, bottom, right] = line.numbers().ok_or("expected `top left bottom right`")?;
    let length = |first: u64, last: u64| last.saturating_add(1).saturating_sub(first);
    rectangle(top, left, length(top, bottom), length(left, right))
}
