//! The `grid` format: the board drawn in letters, a blank line, and the target drawn likewise.

mod doubts;
mod text_grids;

use std::collections::{HashMap, HashSet};

use slide_model::{Cell, Label, Placement, Shape, Terrain};

use self::doubts::{check_not_cars, check_not_fused};
use self::text_grids::{TextGrid, TextGrids};
use crate::builder::{PuzzleBuilder, block, cells_by_name, connected_components};
use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::{Line, MAX_TITLE_LINES, backticked, most_lines_match, number};
use crate::outcome::Outcome;
use crate::outline::Part;

/// Almost any text could be read as a grid, so text that is mostly sentences is ruled out.
pub fn resembles(lines: &[Line]) -> bool {
    let is_row = |line: &Line| !(line.is_prose() && line.text.trim().contains(' '));
    let rows = lines.iter().filter(|line| !line.is_blank()).count();
    // Text like this is source code, or data in a format that has no importer.
    let is_code = |line: &Line| line.text.contains([':', '=', '{', '[']);
    let is_walled = lines.iter().any(|line| line.text.trim_start().starts_with("##"));
    (rows > 1 || lines.iter().any(|line| line.text.contains('/')))
        && (is_walled || most_lines_match(lines, |line| is_row(line) && !is_code(line)))
        && !most_lines_match(lines, |line| {
            line.fields().len() > 1
                && line.fields().iter().any(|it| it.len() > 1 && number(it).is_some())
        })
        && !lines.iter().any(|line| line.fields().iter().any(|field| field == "-1"))
}

pub fn read(mut part: Part, context: &mut ImportContext) -> Outcome {
    // A row may spell a word, so a line is skipped as a title only if the text is invalid with it.
    let (mut skipped_titles, mut earlier_error) = (0, None);
    loop {
        let note_count = context.notes.len();
        let error = match read_grids(part, context) {
            Err(error) if !error.is_question() => error,
            outcome => return outcome,
        };
        // In a double-spaced text every line stands apart, so only the first may be a wordless title.
        let is_allowed = |(title, _): &(&Line, _)| {
            skipped_titles < if title.is_prose() { MAX_TITLE_LINES } else { 1 }
        };
        let Some((title, rest)) = split_title(part.lines).filter(is_allowed) else {
            return Err(doubtful_title(part, context).or(earlier_error).unwrap_or(error));
        };
        // A line with no word in it may really be a row, so its error is the one to report.
        if !title.is_prose() {
            earlier_error.get_or_insert(error);
        }
        context.notes.truncate(note_count);
        context.skip_title(title);
        part.lines = rest;
        skipped_titles += 1;
    }
}

/// The first line that is not blank and the lines after it, if that line could be a title. One
/// with the shape of the row below is a row, unless it is a word that stands apart.
fn split_title(lines: &[Line]) -> Option<(&Line, &[Line])> {
    let first = lines.iter().position(|line| !line.is_blank())?;
    let (title, rest) = lines[first..].split_first()?;
    let below = rest.iter().find(|line| !line.is_blank())?;
    let is_title = match (title.is_prose(), rest[0].is_blank()) {
        (true, true) => true,
        (true, false) => !title.has_shape_of(below) && !title.annotates_row_like(below),
        (false, true) => !title.has_shape_of(below) && title.text.len() != below.text.len(),
        (false, false) => false,
    };
    is_title.then_some((title, rest))
}

/// The error for a first row that spells a word, if the text is valid only without it.
fn doubtful_title(part: Part, context: &mut ImportContext) -> Option<LineMessage> {
    let first = part.lines.iter().position(|line| !line.is_blank())?;
    let (title, lines) = part.lines[first..].split_first()?;
    let message = "this line may be a row or a title; put a blank line after it if it is a title";
    (title.is_prose() && read_grids(Part { lines, ..part }, context).is_ok())
        .then(|| title.message(message))
}

fn read_grids(part: Part, context: &mut ImportContext) -> Outcome {
    let TextGrids { start, target, width } = TextGrids::of(part, context)?;
    let line = start.lines[0];
    let mut builder = PuzzleBuilder::new(line, start.lines.len(), width)?;
    for (name, cells) in cells_by_name(start.filled_cells(builder.size())) {
        match name {
            "#" => cells.into_iter().for_each(|cell| builder.terrain[cell] = Terrain::Wall),
            _ => builder
                .blocks
                .extend(connected_components(&cells).into_iter().map(|part| block(name, part))),
        }
    }
    if let Some(target) = &target {
        add_target(&mut builder, target)?;
    }
    if context.options.format.is_none() {
        check_not_cars(&builder, line)?;
        check_not_fused(&builder, &start.lines)?;
    }
    if target.is_none() {
        builder.assume_klotski_target(start.lines[start.lines.len() - 1], context)?;
    }
    builder.finish(None, context)
}

/// Adds a requirement for each block that the target shows. The others may be anywhere.
fn add_target(builder: &mut PuzzleBuilder, target: &TextGrid) -> Result<(), LineMessage> {
    let (mut groups, mut by_name) = (0, HashMap::<String, Vec<usize>>::new());
    for (index, block) in builder.blocks.iter().enumerate() {
        by_name.entry(block.name.clone()).or_default().push(index);
    }
    for (name, cells) in cells_by_name(target.filled_cells(builder.size())) {
        let error_at = |cell: Cell, message: String| {
            LineMessage::new(target.lines[cell.row as usize], message)
        };
        if let Some(&cell) =
            cells.iter().find(|&&it| (builder.terrain[it] == Terrain::Wall) != (name == "#"))
        {
            return Err(error_at(
                cell,
                "the target's walls are not where the board's are".to_owned(),
            ));
        } else if name == "#" {
            continue;
        }
        let blocks_of_name = by_name.remove(name).unwrap_or_default();
        let mut unused = blocks_of_name.clone();
        for part in connected_components(&cells) {
            let placed = cover(builder, &part, &mut unused).ok_or_else(|| {
                let why = if blocks_of_name.is_empty() {
                    "is not on the board"
                } else {
                    "differs from the board's in shape or number"
                };
                error_at(part[0], format!("the target's {} {why}", backticked(name)))
            })?;
            builder.requirements.extend(placed);
        }
        // A letter stands for any block of its shape that has it.
        let shapes: Vec<Shape> =
            blocks_of_name.iter().map(|&it| builder.blocks[it].class.shape.clone()).collect();
        let are_tiles = shapes.iter().all(Shape::is_single);
        for (&block, shape) in blocks_of_name.iter().zip(&shapes) {
            let mut alike = (0..shapes.len()).filter(|&other| shapes[other] == *shape);
            builder.blocks[block].label = match (alike.next(), alike.next()) {
                (Some(first), Some(_)) if !are_tiles => Label::Group(groups + first),
                _ => Label::Named,
            };
        }
        groups += blocks_of_name.len();
    }
    match builder.requirements.is_empty() {
        true => Err(LineMessage::new(target.lines[0], "the target shows no block")),
        false => Ok(()),
    }
}

/// Covers the cells with one unused block, or with several blocks of one shape that touch in the
/// target.
fn cover(
    builder: &PuzzleBuilder,
    cells: &[Cell],
    unused: &mut Vec<usize>,
) -> Option<Vec<(usize, Placement)>> {
    let shape_of = |block: usize| &builder.blocks[block].class.shape;
    let (whole, corner) = Shape::from_cells(cells.iter().copied());
    if let Some(at) = unused.iter().position(|&block| *shape_of(block) == whole) {
        return Some(vec![(unused.remove(at), Placement::Corner(corner))]);
    }
    let shape = shape_of(*unused.first()?);
    unused.iter().all(|&block| shape_of(block) == shape).then_some(())?;
    let (mut uncovered, mut placed): (HashSet<Cell>, _) =
        (cells.iter().copied().collect(), Vec::new());
    for cell in whole.cells_at(corner) {
        if uncovered.contains(&cell) {
            let corner = cell - shape.cells()[0];
            shape.cells_at(corner).all(|covered| uncovered.remove(&covered)).then_some(())?;
            placed.push((unused.pop()?, Placement::Corner(corner)));
        }
    }
    Some(placed)
}
