//! A picture in letters, a blank line, and a picture of the target.

mod pictures;

use std::collections::{HashMap, HashSet};

use slide_model::{Cell, Label, Placement, Shape, Terrain};

use self::pictures::{Picture, Pictures};
use crate::draft::{Draft, block, figures, parts};
use crate::lines::{Line, MOST_TITLE_LINES, cited, mostly};
use crate::{ImportedPuzzle, LineMessage, Reader};

/// Almost any text could be a picture, but sentences are not meant as one.
pub fn resembles(lines: &[Line]) -> bool {
    let is_row = |line: &Line| !(line.is_prose() && line.text.trim().contains(' '));
    let rows = lines.iter().filter(|line| !line.is_blank()).count();
    let is_walled = lines.iter().any(|line| line.text.trim_start().starts_with("##"));
    (rows > 1 || lines.iter().any(|line| line.text.contains('/')))
        && (is_walled || mostly(lines, is_row))
}

pub fn read(lines: &[Line], reader: &mut Reader) -> Result<ImportedPuzzle, LineMessage> {
    read_below_titles(lines, MOST_TITLE_LINES, reader)
}

fn read_below_titles(
    lines: &[Line],
    most: usize,
    reader: &mut Reader,
) -> Result<ImportedPuzzle, LineMessage> {
    let notes = reader.notes.len();
    let fault = match read_pictures(lines, reader) {
        Ok(found) => return Ok(found),
        Err(fault) => fault,
    };
    // A row may spell a word, so the first line is a title only if it must be.
    let first = lines.iter().position(|line| !line.is_blank()).unwrap_or(0);
    let [title, rest @ ..] = &lines[first..] else { return Err(fault) };
    let stands_apart = rest.first().is_some_and(Line::is_blank);
    if most == 0 || !(title.is_prose() || stands_apart) || rest.iter().all(Line::is_blank) {
        return Err(fault);
    }
    reader.notes.truncate(notes);
    reader.pass_over(title);
    read_below_titles(rest, most - 1, reader)
        .map_err(|later| if title.is_prose() { later } else { fault })
}

fn read_pictures(lines: &[Line], reader: &mut Reader) -> Result<ImportedPuzzle, LineMessage> {
    let Pictures { start, target, width } = Pictures::of(lines, reader)?;
    let line = start.lines[0];
    let mut draft = Draft::new(line, start.lines.len(), width)?;
    for (name, cells) in figures(start.marks(draft.size())) {
        match name {
            "#" => cells.into_iter().for_each(|cell| draft.terrain[cell] = Terrain::Wall),
            _ => draft.blocks.extend(parts(&cells).into_iter().map(|part| block(name, part))),
        }
    }
    match target {
        Some(target) => aim(&mut draft, &target)?,
        None if draft.aim_as_klotski() => {}
        None => {
            let message = "no target follows this picture; draw one after a blank line";
            return Err(LineMessage::new(start.lines[start.lines.len() - 1], message));
        }
    }
    Ok(ImportedPuzzle { line, puzzle: draft.finish(reader)?, metric: None, claims: Vec::new() })
}

/// Blocks that the target leaves out may be anywhere.
fn aim(draft: &mut Draft, target: &Picture) -> Result<(), LineMessage> {
    let (mut groups, mut by_name) = (0, HashMap::<String, Vec<usize>>::new());
    for (index, block) in draft.blocks.iter().enumerate() {
        by_name.entry(block.name.clone()).or_default().push(index);
    }
    for (name, cells) in figures(target.marks(draft.size())) {
        let remark = |cell: Cell, message: String| {
            LineMessage::new(target.lines[cell.row as usize], message)
        };
        if let Some(&cell) =
            cells.iter().find(|&&it| (draft.terrain[it] == Terrain::Wall) != (name == "#"))
        {
            return Err(remark(
                cell,
                "the target's walls are not where the board's are".to_owned(),
            ));
        } else if name == "#" {
            continue;
        }
        let namesakes = by_name.remove(name).unwrap_or_default();
        let mut unused = namesakes.clone();
        for part in parts(&cells) {
            let placed = cover(draft, &part, &mut unused).ok_or_else(|| {
                let why = if namesakes.is_empty() {
                    "is not on the board"
                } else {
                    "differs from the board's in shape or number"
                };
                remark(part[0], format!("the target's {} {why}", cited(name)))
            })?;
            draft.requirements.extend(placed);
        }
        // A letter stands for any block of its shape that has it.
        let shapes: Vec<Shape> =
            namesakes.iter().map(|&it| draft.blocks[it].class.shape.clone()).collect();
        let are_tiles = shapes.iter().all(Shape::is_single);
        for (&block, shape) in namesakes.iter().zip(&shapes) {
            let mut alike = (0..shapes.len()).filter(|&other| shapes[other] == *shape);
            draft.blocks[block].label = match (alike.next(), alike.next()) {
                (Some(first), Some(_)) if !are_tiles => Label::Group(groups + first),
                _ => Label::Named,
            };
        }
        groups += namesakes.len();
    }
    match draft.requirements.is_empty() {
        true => Err(LineMessage::new(target.lines[0], "the target shows no block")),
        false => Ok(()),
    }
}

/// Covers the cells with one unused block, or with several of one shape, which touch there.
fn cover(
    draft: &Draft,
    cells: &[Cell],
    unused: &mut Vec<usize>,
) -> Option<Vec<(usize, Placement)>> {
    let shape_of = |block: usize| &draft.blocks[block].class.shape;
    let (whole, corner) = Shape::from_cells(cells.iter().copied());
    if let Some(at) = unused.iter().position(|&block| *shape_of(block) == whole) {
        return Some(vec![(unused.remove(at), Placement::Corner(corner))]);
    }
    let shape = shape_of(*unused.first()?);
    unused.iter().all(|&block| shape_of(block) == shape).then_some(())?;
    let (mut bare, mut placed): (HashSet<Cell>, _) = (cells.iter().copied().collect(), Vec::new());
    for cell in whole.cells_at(corner) {
        if bare.contains(&cell) {
            let corner = cell - shape.cells()[0];
            shape.cells_at(corner).all(|covered| bare.remove(&covered)).then_some(())?;
            placed.push((unused.pop()?, Placement::Corner(corner)));
        }
    }
    Some(placed)
}
