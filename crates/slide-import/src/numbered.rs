//! Rows of numbered tiles, as two formats have them.

use slide_model::{Cell, Direction, Label, Placement, Size};

use crate::draft::{Draft, block};
use crate::lines::{cited, number};
use crate::{ImportedPuzzle, LineMessage, Reader};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileTarget {
    Ordered,
    GapFirst,
    /// Clockwise from the top left corner, inwards.
    Spiral,
}

impl TileTarget {
    pub const ALL: [Self; 3] = [Self::Ordered, Self::GapFirst, Self::Spiral];

    pub fn name(self) -> &'static str {
        ["ordered", "gap-first", "spiral"][self as usize]
    }

    /// The home of each tile from 1.
    fn homes(self, size: Size, tiles: usize) -> Vec<Cell> {
        match self {
            Self::Ordered => size.cells().collect(),
            Self::GapFirst => size.cells().skip(size.area() - tiles).collect(),
            Self::Spiral => spiral(size),
        }
    }
}

fn spiral(size: Size) -> Vec<Cell> {
    let ways = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
    let (mut cells, mut at, mut sides) =
        (Vec::new(), Cell::new(0, -1), [size.columns, size.rows - 1]);
    for (turn, way) in ways.into_iter().cycle().enumerate() {
        if cells.len() == size.area() {
            break;
        }
        for _ in 0..sides[turn % 2] {
            at = at.step(way);
            cells.push(at);
        }
        sides[turn % 2] -= 1;
    }
    cells
}

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

/// `Some(0)` for a gap.
pub fn tile(cell: &str) -> Option<u64> {
    if matches!(cell, "" | "_" | "." | "__" | "null" | "None") { Some(0) } else { number(cell) }
}

/// Folds a flat list into a square.
pub fn folded(row: Row) -> Result<Vec<Row>, LineMessage> {
    let (count, side) = (row.cells.len(), row.cells.len().isqrt());
    if side * side != count || count == 0 {
        let message = format!("{count} cells do not make a square; part the rows with `/`");
        return Err(LineMessage::new(row.line, message));
    }
    Ok(row.cells.chunks(side).map(|cells| Row { line: row.line, cells: cells.to_vec() }).collect())
}

/// There must be a row.
pub fn puzzle(
    rows: &[Row],
    usual: TileTarget,
    reader: &mut Reader,
) -> Result<ImportedPuzzle, LineMessage> {
    let widths = || rows.iter().take(256).map(|row| row.cells.len());
    let agreeing = |&width: &usize| widths().filter(|&other| other == width).count();
    let width = widths().rev().max_by_key(agreeing).unwrap_or(0);
    if let Some(odd) = rows.iter().find(|row| row.cells.len() != width) {
        let message = format!("a row is {} wide, but the others are {width}", odd.cells.len());
        return Err(LineMessage::new(odd.line, message));
    }
    let line = rows[0].line;
    let mut draft = Draft::new(line, rows.len(), width)?;
    let cells = rows.iter().flat_map(|row| row.cells.iter().map(|cell| (row.line, cell)));
    let mut tiles = Vec::new();
    for ((line, text), cell) in cells.zip(draft.size().cells()) {
        match tile(text) {
            Some(0) => {}
            Some(number) => tiles.push((number, line, cell)),
            None => {
                let message =
                    format!("{} is neither a number nor a gap (`0`, `_` or `.`)", cited(text));
                return Err(LineMessage::new(line, message));
            }
        }
    }
    tiles.sort_unstable();
    if let Some(twins) = tiles.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(LineMessage::new(twins[1].1, format!("tile {} is there twice", twins[1].0)));
    }
    let missing = (1..).zip(&tiles).find(|&(wanted, tile)| tile.0 != wanted);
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
    let homes = reader.options.tile_target.unwrap_or(usual).homes(draft.size(), tiles.len());
    for ((number, _, cell), home) in tiles.into_iter().zip(homes) {
        draft.requirements.push((draft.blocks.len(), Placement::Corner(home)));
        draft.blocks.push(slide_model::BlockSpec {
            label: Label::Named,
            ..block(number.to_string(), [cell])
        });
    }
    Ok(ImportedPuzzle { line, puzzle: draft.finish(reader)?, metric: None, claims: Vec::new() })
}
