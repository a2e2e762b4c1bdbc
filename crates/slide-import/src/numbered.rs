//! Builds a puzzle from rows of numbered tiles, for the `tiles` and `npuzzle` formats.

use slide_model::{Label, Placement};

use crate::builder::{PuzzleBuilder, block};
use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::{backticked, number};
use crate::outcome::ImportedPuzzle;
use crate::tile_target::TileTarget;

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

/// The tile's number, with 0 for a gap. `None` if the cell is neither.
pub fn tile(cell: &str) -> Option<u64> {
    if matches!(cell, "" | "_" | "." | "__" | "null" | "None") { Some(0) } else { number(cell) }
}

/// Splits a flat list into the rows of a square.
pub fn as_square(row: Row) -> Result<Vec<Row>, LineMessage> {
    let (count, side) = (row.cells.len(), row.cells.len().isqrt());
    if side * side != count || count == 0 {
        let message = format!("{count} cells do not make a square; separate the rows with `/`");
        return Err(LineMessage::new(row.line, message));
    }
    Ok(row.cells.chunks(side).map(|cells| Row { line: row.line, cells: cells.to_vec() }).collect())
}

/// There must be at least one row.
pub fn puzzle(
    rows: &[Row],
    default_target: TileTarget,
    context: &mut ImportContext,
) -> Result<ImportedPuzzle, LineMessage> {
    let widths = || rows.iter().take(256).map(|row| row.cells.len());
    let frequency = |&width: &usize| widths().filter(|&other| other == width).count();
    let width = widths().rev().max_by_key(frequency).unwrap_or(0);
    if let Some(outlier) = rows.iter().find(|row| row.cells.len() != width) {
        let message = format!("a row is {} wide, but the others are {width}", outlier.cells.len());
        return Err(LineMessage::new(outlier.line, message));
    }
    let line = rows[0].line;
    let mut builder = PuzzleBuilder::new(line, rows.len(), width)?;
    let cells = rows.iter().flat_map(|row| row.cells.iter().map(|cell| (row.line, cell)));
    let mut tiles = Vec::new();
    for ((line, text), cell) in cells.zip(builder.size().cells()) {
        match tile(text) {
            Some(0) => {}
            Some(number) => tiles.push((number, line, cell)),
            None => {
                let message =
                    format!("{} is neither a number nor a gap (`0`, `_` or `.`)", backticked(text));
                return Err(LineMessage::new(line, message));
            }
        }
    }
    tiles.sort_unstable();
    if let Some(duplicates) = tiles.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(LineMessage::new(
            duplicates[1].1,
            format!("tile {} is there twice", duplicates[1].0),
        ));
    }
    let missing = (1..).zip(&tiles).find(|&(expected, tile)| tile.0 != expected);
    match (missing, tiles.last()) {
        (_, None) => return Err(LineMessage::new(line, "this board has no tiles")),
        (Some((missing, _)), Some(&(last, line, _))) => {
            return Err(LineMessage::new(
                line,
                format!("there is a tile {last}, but no tile {missing}"),
            ));
        }
        (None, _) => {}
    }
    let homes =
        context.options.tile_target.unwrap_or(default_target).homes(builder.size(), tiles.len());
    for ((number, _, cell), home) in tiles.into_iter().zip(homes) {
        builder.requirements.push((builder.blocks.len(), Placement::Corner(home)));
        builder.blocks.push(slide_model::BlockSpec {
            label: Label::Named,
            ..block(number.to_string(), [cell])
        });
    }
    Ok(ImportedPuzzle { line, puzzle: builder.finish(context)?, metric: None, claims: Vec::new() })
}
