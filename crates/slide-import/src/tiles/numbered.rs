//! Builds a puzzle from rows of numbered tiles, for the `tiles` and `npuzzle` formats.

use slide_model::{BlockSpec, Cell, Grid, Label, Placement, Size, Terrain};

use super::lists;
use super::rows::{Row, WALL, board_on_one_line, tile};
use crate::builder::{PuzzleBuilder, block};
use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::{backticked, normalized_lines};
use crate::options::{Setting, TileGoal};
use crate::outcome::{ImportedPuzzle, Outcome};
use crate::tile_target::TileTarget;

/// A valid board.
pub struct Tiles {
    pub line: usize,
    size: Size,
    /// In reading order.
    walls: Vec<Cell>,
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
        let (mut tiles, mut gaps, mut walls) = (Vec::new(), Vec::new(), Vec::new());
        for ((line, text), cell) in cells.zip(size.cells()) {
            match tile(text) {
                Some(0) => gaps.push((line, text.as_str())),
                Some(number) => tiles.push((number, line, cell)),
                None if text == WALL => walls.push(cell),
                None => {
                    let message = format!(
                        "{} is neither a number, a gap (`0`, `_`, `.`, `-` or `x`) nor a wall (`#`)",
                        backticked(text)
                    );
                    return Err(LineMessage::new(line, message));
                }
            }
        }
        check_gaps(&gaps, &walls, line)?;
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
            (None, _) => Ok(Self {
                line,
                size,
                walls,
                cells: tiles.into_iter().map(|(.., cell)| cell).collect(),
            }),
        }
    }

    pub fn are_same_as(&self, other: &Self) -> bool {
        (self.size, &self.walls, self.cells.len()) == (other.size, &other.walls, other.cells.len())
    }

    /// The board as `1 2/0 3`.
    pub fn on_one_line(&self) -> String {
        let mut cells = Grid::filled(self.size, "0".to_owned());
        self.walls.iter().for_each(|&wall| WALL.clone_into(&mut cells[wall]));
        (1..).zip(&self.cells).for_each(|(tile, &cell)| cells[cell] = format!("{tile}"));
        let rows = cells.values().chunks(self.size.columns as usize).map(|row| row.join(" "));
        Vec::from_iter(rows).join("/")
    }

    fn usual_homes(&self, target: TileTarget) -> Vec<Cell> {
        target.homes(self.size, self.cells.len(), |cell| self.walls.binary_search(&cell).is_err())
    }

    /// `homes` has the target's cell for each tile from 1.
    pub fn with_homes(&self, homes: &[Cell], context: &mut ImportContext) -> Outcome {
        let mut builder =
            PuzzleBuilder::new(self.line, self.size.rows as usize, self.size.columns as usize)?;
        self.walls.iter().for_each(|&wall| builder.terrain[wall] = Terrain::Wall);
        for (index, (&cell, &home)) in self.cells.iter().zip(homes).enumerate() {
            builder.requirements.push((index, Placement::Corner(home)));
            builder
                .blocks
                .push(BlockSpec { label: Label::Named, ..block((index + 1).to_string(), [cell]) });
        }
        builder.finish(None, context)
    }

    /// The homes that a target written as a board gives these tiles.
    pub fn homes_in(&self, target: &str) -> Result<Vec<Cell>, String> {
        let mut lines = normalized_lines(&target.trim().replace('\n', "/"));
        let line = lines.pop().ok_or("it is empty")?;
        let boards = lists::boards(&[&line])
            .into_iter()
            .next()
            .filter(|_| line.text.contains(lists::OPENERS));
        let rows = boards.unwrap_or_else(|| board_on_one_line(&line));
        let goal = rows.and_then(|rows| Self::of(&rows)).map_err(|error| error.message)?;
        self.mismatch(&goal).map_or(Ok(goal.cells), Err)
    }

    /// Why that cannot be the goal of these tiles, if it cannot.
    fn mismatch(&self, goal: &Self) -> Option<String> {
        let describe = |tiles: &Self| format!("{} with {} tiles", tiles.size, tiles.cells.len());
        (!self.are_same_as(goal)).then(|| match (describe(goal), describe(self)) {
            (theirs, own) if theirs == own => "its walls are not where the board's are".to_owned(),
            (theirs, own) => format!("it is {theirs}, but the board is {own}"),
        })
    }
}

/// Some people draw a wall with a symbol that others use for the gap, and the other way round.
fn check_gaps(gaps: &[(usize, &str)], walls: &[Cell], line: usize) -> Result<(), LineMessage> {
    let may_be_wall = |gap: &&(usize, &str)| matches!(gap.1, "x" | "X" | "*" | "-" | "--");
    if let Some(&(line, symbol)) = gaps.iter().find(may_be_wall)
        && gaps.iter().any(|&(_, other)| other != symbol)
    {
        let message = format!("`{symbol}` may be a wall or a second gap; write `#` or `0` for it");
        return Err(LineMessage::new(line, message));
    }
    match gaps.is_empty() && !walls.is_empty() {
        true => Err(LineMessage::new(line, "`#` is a wall, so there is no gap; write that as `0`")),
        false => Ok(()),
    }
}

/// The puzzle whose goal the text gives, unless the caller chose another.
pub fn with_goal(rows: &[Row], goal: &Tiles, context: &mut ImportContext) -> Outcome {
    if context.options.tile_goal.is_some() {
        context.assume(LineMessage::new(goal.line, "the chosen target replaces this goal"));
        return puzzle(rows, TileTarget::Ordered, false, context);
    }
    let start = Tiles::of(rows)?;
    match start.mismatch(goal) {
        Some(why) => Err(LineMessage::new(goal.line, format!("this goal cannot be used: {why}"))),
        None => start.with_homes(&goal.cells, context),
    }
}

/// The format's `default` target is used unless the caller chose one, with a note if it `is_assumed`.
pub fn puzzle(
    rows: &[Row],
    default: TileTarget,
    is_assumed: bool,
    context: &mut ImportContext,
) -> Outcome {
    let tiles = Tiles::of(rows)?;
    let goal = &context.options.tile_goal;
    let homes = match goal {
        Some(TileGoal::Board(board)) => tiles.homes_in(board).map_err(|why| {
            LineMessage::new(tiles.line, format!("the given target cannot be used: {why}"))
        })?,
        Some(TileGoal::Named(target)) => tiles.usual_homes(*target),
        None => tiles.usual_homes(default),
    };
    let has_assumed_tile_target = is_assumed && goal.is_none();
    let found = tiles.with_homes(&homes, context)?;
    if has_assumed_tile_target {
        let note = format!("no goal is given, so `{}` was assumed", default.name());
        context.assume(LineMessage::new(tiles.line, note).changed_by(Setting::TileGoal));
    }
    Ok(ImportedPuzzle { has_assumed_tile_target, ..found })
}
