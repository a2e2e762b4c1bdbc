//! Builds a puzzle from rows of numbered tiles, for the `tiles` and `npuzzle` formats.

use slide_model::{BlockSpec, Cell, Label, Placement, Size};

use super::lists;
use super::rows::{Row, board_on_one_line, tile};
use crate::builder::{PuzzleBuilder, block};
use crate::context::ImportContext;
use crate::line_message::{LineMessage, Setting};
use crate::lines::{backticked, normalized_lines};
use crate::options::TileGoal;
use crate::outcome::ImportedPuzzle;
use crate::tile_target::TileTarget;

/// A valid board.
pub struct Tiles {
    pub line: usize,
    size: Size,
    /// The cell of each tile from 1.
    pub cells: Vec<Cell>,
}

impl Tiles {
    /// There must be at least one row.
    pub fn of(rows: &[Row]) -> Result<Self, LineMessage> {
        let widths = || rows.iter().take(256).map(|row| row.cells.len());
        let frequency = |&width: &usize| widths().filter(|&other| other == width).count();
        let width = widths().rev().max_by_key(frequency).unwrap_or(0);
        if let Some(outlier) = rows.iter().find(|row| row.cells.len() != width) {
            let message =
                format!("a row is {} wide, but the others are {width}", outlier.cells.len());
            return Err(LineMessage::new(outlier.line, message));
        }
        let line = rows[0].line;
        let size = PuzzleBuilder::new(line, rows.len(), width)?.size();
        let cells = rows.iter().flat_map(|row| row.cells.iter().map(|cell| (row.line, cell)));
        let mut tiles = Vec::new();
        for ((line, text), cell) in cells.zip(size.cells()) {
            match tile(text) {
                Some(0) => {}
                Some(number) => tiles.push((number, line, cell)),
                None => {
                    let message = format!(
                        "{} is neither a number nor a gap (`0`, `_`, `.` or `x`)",
                        backticked(text)
                    );
                    return Err(LineMessage::new(line, message));
                }
            }
        }
        tiles.sort_unstable();
        if let Some([_, (number, line, _)]) = tiles.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(LineMessage::new(*line, format!("tile {number} is there twice")));
        }
        let missing = (1..).zip(&tiles).find(|&(expected, tile)| tile.0 != expected);
        match (missing, tiles.last()) {
            (_, None) => Err(LineMessage::new(line, "this board has no tiles")),
            (Some((missing, _)), Some(&(last, line, _))) => Err(LineMessage::new(
                line,
                format!("there is a tile {last}, but no tile {missing}"),
            )),
            (None, _) => {
                Ok(Self { line, size, cells: tiles.into_iter().map(|(.., cell)| cell).collect() })
            }
        }
    }

    pub fn are_same_as(&self, other: &Self) -> bool {
        (self.size, self.cells.len()) == (other.size, other.cells.len())
    }

    /// `homes` has the target's cell for each tile from 1.
    pub fn with_homes(
        &self,
        homes: &[Cell],
        context: &mut ImportContext,
    ) -> Result<ImportedPuzzle, LineMessage> {
        let mut builder =
            PuzzleBuilder::new(self.line, self.size.rows as usize, self.size.columns as usize)?;
        for (index, (&cell, &home)) in self.cells.iter().zip(homes).enumerate() {
            builder.requirements.push((index, Placement::Corner(home)));
            builder
                .blocks
                .push(BlockSpec { label: Label::Named, ..block((index + 1).to_string(), [cell]) });
        }
        builder.finish(None, context)
    }

    /// The homes that a target written as a board gives these tiles.
    fn homes_in(&self, target: &str) -> Result<Vec<Cell>, String> {
        let mut lines = normalized_lines(&target.trim().replace('\n', "/"));
        let line = lines.pop().ok_or("it is empty")?;
        let boards = lists::boards(&[&line])
            .into_iter()
            .next()
            .filter(|_| line.text.contains(lists::OPENERS));
        let rows = boards.unwrap_or_else(|| board_on_one_line(&line));
        let goal = rows.and_then(|rows| Self::of(&rows)).map_err(|error| error.message)?;
        let describe = |tiles: &Self| format!("{} with {} tiles", tiles.size, tiles.cells.len());
        match self.are_same_as(&goal) {
            true => Ok(goal.cells),
            false => {
                Err(format!("it is {}, but this board is {}", describe(&goal), describe(self)))
            }
        }
    }
}

/// The format's `default` target is used unless the caller chose one, with a note if it `is_assumed`.
pub fn puzzle(
    rows: &[Row],
    default: TileTarget,
    is_assumed: bool,
    context: &mut ImportContext,
) -> Result<ImportedPuzzle, LineMessage> {
    let tiles = Tiles::of(rows)?;
    let goal = &context.options.tile_goal;
    let homes = match goal {
        Some(TileGoal::Board(board)) => tiles.homes_in(board).map_err(|why| {
            LineMessage::new(tiles.line, format!("the given target cannot be used: {why}"))
        })?,
        Some(TileGoal::Named(target)) => target.homes(tiles.size, tiles.cells.len()),
        None => default.homes(tiles.size, tiles.cells.len()),
    };
    let has_assumed_tile_target = is_assumed && goal.is_none();
    let found = tiles.with_homes(&homes, context)?;
    if has_assumed_tile_target {
        let note = format!("no goal is given, so `{}` was assumed", default.name());
        context.assume(LineMessage::new(tiles.line, note).changed_by(Setting::TileGoal));
    }
    Ok(ImportedPuzzle { has_assumed_tile_target, ..found })
}
