//! A level of GNOME Klotski, as rows of characters.

use slide_model::{Cell, Metric, Placement, Shape, Terrain};
use unicode_segmentation::UnicodeSegmentation;

use crate::builder::{PuzzleBuilder, block, cells_by_name};
use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::{Line, single_spaced};
use crate::outcome::Outcome;

pub fn resembles(lines: &[Line]) -> bool {
    let has = |symbol: &str| lines.iter().any(|line| line.text.contains(symbol));
    has("##") && (has("*") || has("--"))
}

pub fn read(lines: &[Line], context: &mut ImportContext) -> Outcome {
    let rows = rows(lines, context)?;
    let line = rows.first().map_or(1, |row| row.number);
    let cells: Vec<Vec<&str>> = rows.iter().map(|row| row.text.graphemes(true).collect()).collect();
    let trimmed_width =
        |row: &Vec<&str>| row.iter().rposition(|&cell| cell != " ").map_or(0, |last| last + 1);
    let width = cells.iter().map(trimmed_width).max().unwrap_or(0);
    if cells.iter().all(|row| row.len() > width && row.len() == cells[0].len()) && width > 0 {
        context.notes.push(LineMessage::new(
            line,
            "every row ends in spaces, which were not taken for cells",
        ));
    }
    let mut builder = PuzzleBuilder::new(line, rows.len(), width)?;
    let symbol = |cell: Cell| *cells[cell.row as usize].get(cell.column as usize).unwrap_or(&" ");
    let mut goal = None;
    for (name, cells) in cells_by_name(builder.size().cells().map(|cell| (cell, symbol(cell)))) {
        match name {
            " " => {}
            "\t" => {
                return Err(
                    rows[cells[0].row as usize].message("a tab hides how many cells are empty")
                );
            }
            "#" => cells.into_iter().for_each(|cell| builder.terrain[cell] = Terrain::Wall),
            "-" => cells.into_iter().for_each(|cell| builder.terrain[cell] = Terrain::Gate),
            "." => goal = Some(Shape::from_cells(cells)),
            _ => builder.blocks.push(block(name, cells)),
        }
    }
    let main = builder.blocks.iter().position(|block| block.name == "*");
    let main = main.ok_or(LineMessage::new(line, "this level has no main block, `*`"))?;
    let (shape, corner) =
        goal.ok_or(LineMessage::new(line, "this level has no `.` for `*` to cover"))?;
    if shape != builder.blocks[main].class.shape {
        return Err(rows[corner.row as usize].message("the `.` cells do not have the shape of `*`"));
    }
    builder.blocks[main].class.passes_gates = true;
    builder.require_placement(main, Placement::Corner(corner));
    builder.finish(Some(Metric::Finger), context)
}

/// A row may be all spaces, so a line of them is a row if it is as long as the longest.
fn rows(lines: &[Line], context: &mut ImportContext) -> Result<Vec<Line>, LineMessage> {
    let lines = single_spaced(lines);
    // Levels are often copied from source code.
    let quoted: Vec<Line> = lines.iter().filter_map(|line| between_quotes(line)).collect();
    let mut rows = match quoted.len() {
        0..=2 => lines.into_iter().cloned().collect(),
        _ => {
            skip_code(&lines, context)?;
            quoted
        }
    };
    let is_title =
        |line: &Line| line.is_prose() && !line.text.trim_end().ends_with(['#', '-', '.']);
    let top = rows.iter().position(|line| !line.is_blank() && !is_title(line)).unwrap_or(0);
    if let Some(last) = rows[..top].iter().rposition(is_title) {
        rows.drain(..=last).filter(is_title).for_each(|title| context.skip_title(&title));
    }
    let length = |line: &Line| line.text.graphemes(true).count();
    let longest = rows.iter().map(length).max().unwrap_or(0);
    let is_row = |line: &Line| !line.is_blank() || length(line) == longest;
    rows.truncate(rows.iter().rposition(is_row).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().position(is_row).unwrap_or(0));
    match rows.iter().find(|line| !is_row(line)) {
        Some(line) => {
            Err(line
                .message("this line is empty; fill it with spaces if it is a row, and keep each level in a file of its own"))
        }
        None => Ok(rows),
    }
}

/// Leaves out the source code around quoted rows, but not a row that has lost its quotes.
fn skip_code(lines: &[&Line], context: &mut ImportContext) -> Result<(), LineMessage> {
    for line in lines.iter().filter(|line| between_quotes(line).is_none()) {
        if line.is_prose() && !line.text.trim_end().ends_with('#') {
            context.skip_heading(line);
        } else if !line.compact_row().is_empty() {
            return Err(line.message("this row is not in quotes, unlike the others"));
        }
    }
    Ok(())
}

fn between_quotes(line: &Line) -> Option<Line> {
    let (inside, _) = line.text.trim_start().strip_prefix('"')?.rsplit_once('"')?;
    Some(Line::new(line.number, inside))
}
