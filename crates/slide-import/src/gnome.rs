//! A level of GNOME Klotski, as rows of characters.

use slide_model::{Cell, Metric, Placement, Shape, Terrain};
use unicode_segmentation::UnicodeSegmentation;

use crate::draft::{Draft, block, figures};
use crate::lines::{Line, single_spaced};
use crate::{ImportedPuzzle, LineMessage, Reader};

pub fn resembles(lines: &[Line]) -> bool {
    let has = |mark: &str| lines.iter().any(|line| line.text.contains(mark));
    has("##") && (has("*") || has("--"))
}

pub fn read(lines: &[Line], reader: &mut Reader) -> Result<ImportedPuzzle, LineMessage> {
    let rows = rows(lines, reader)?;
    let line = rows.first().map_or(1, |row| row.number);
    let cells: Vec<Vec<&str>> = rows.iter().map(|row| row.text.graphemes(true).collect()).collect();
    let drawn =
        |row: &Vec<&str>| row.iter().rposition(|&cell| cell != " ").map_or(0, |last| last + 1);
    let width = cells.iter().map(drawn).max().unwrap_or(0);
    if cells.iter().all(|row| row.len() > width && row.len() == cells[0].len()) && width > 0 {
        reader.notes.push(LineMessage::new(
            line,
            "every row ends in spaces, which were not taken for cells",
        ));
    }
    let mut draft = Draft::new(line, rows.len(), width)?;
    let symbol = |cell: Cell| *cells[cell.row as usize].get(cell.column as usize).unwrap_or(&" ");
    let mut goal = None;
    for (name, cells) in figures(draft.size().cells().map(|cell| (cell, symbol(cell)))) {
        match name {
            " " => {}
            "\t" => {
                return Err(
                    rows[cells[0].row as usize].remark("a tab hides how many cells are empty")
                );
            }
            "#" => cells.into_iter().for_each(|cell| draft.terrain[cell] = Terrain::Wall),
            "-" => cells.into_iter().for_each(|cell| draft.terrain[cell] = Terrain::Gate),
            "." => goal = Some(Shape::from_cells(cells)),
            _ => draft.blocks.push(block(name, cells)),
        }
    }
    let main = draft.blocks.iter().position(|block| block.name == "*");
    let main = main.ok_or(LineMessage::new(line, "this level has no main block, `*`"))?;
    let (shape, corner) =
        goal.ok_or(LineMessage::new(line, "this level has no `.` for `*` to cover"))?;
    if shape != draft.blocks[main].class.shape {
        return Err(rows[corner.row as usize].remark("the `.` cells do not have the shape of `*`"));
    }
    draft.blocks[main].class.passes_gates = true;
    draft.aim(main, Placement::Corner(corner));
    Ok(ImportedPuzzle {
        line,
        puzzle: draft.finish(reader)?,
        metric: Some(Metric::Finger),
        claims: Vec::new(),
    })
}

/// A row may be all spaces, so a line of them is a row if it is as long as the longest.
fn rows(lines: &[Line], reader: &mut Reader) -> Result<Vec<Line>, LineMessage> {
    let lines = single_spaced(lines);
    // Levels are often copied from source code.
    let quoted: Vec<Line> = lines.iter().filter_map(|line| between_quotes(line)).collect();
    let mut rows = if quoted.len() > 2 { quoted } else { lines.into_iter().cloned().collect() };
    let is_title =
        |line: &Line| line.is_prose() && !line.text.trim_end().ends_with(['#', '-', '.']);
    let top = rows.iter().position(|line| !line.is_blank() && !is_title(line)).unwrap_or(0);
    if let Some(last) = rows[..top].iter().rposition(is_title) {
        rows.drain(..=last).filter(is_title).for_each(|title| reader.pass_over(&title));
    }
    let length = |line: &Line| line.text.graphemes(true).count();
    let longest = rows.iter().map(length).max().unwrap_or(0);
    let is_row = |line: &Line| !line.is_blank() || length(line) == longest;
    rows.truncate(rows.iter().rposition(is_row).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().position(is_row).unwrap_or(0));
    match rows.iter().find(|line| !is_row(line)) {
        Some(line) => {
            Err(line.remark("this line is empty; remove it, or fill it with spaces if it is a row"))
        }
        None => Ok(rows),
    }
}

fn between_quotes(line: &Line) -> Option<Line> {
    let (inside, _) = line.text.trim_start().strip_prefix('"')?.rsplit_once('"')?;
    Some(Line { number: line.number, text: inside.to_owned() })
}
