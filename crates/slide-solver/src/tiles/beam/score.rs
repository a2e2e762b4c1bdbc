//! The heuristics of the beam search. A lower score is better, and each is updated step by step.
//!
//! They are weighted forms of Manhattan distance and linear conflict. A tile's cost grows faster
//! than its distance from home, so far tiles travel first, and none is left to be fetched through a
//! part of the board that is already in order.

use slide_model::{Cell, Direction};

use super::undo_board::{CellIndex, UndoBoard};

// These were tuned on random boards from 5×5 to 30×30.
const BASE_WEIGHT: i32 = 10;
const WANTED_FACTOR: i32 = 4;

pub trait Score {
    /// What a state must remember to be scored and tested without a look at the whole board.
    type Summary: Copy;

    /// The summary of the board as it is now.
    fn summarize(&self, board: &UndoBoard) -> Self::Summary;

    /// The change in the cost of the tiles when this one takes a step. It also updates the summary.
    fn step_cost(
        &self,
        board: &UndoBoard,
        summary: &mut Self::Summary,
        tile: CellIndex,
        from: CellIndex,
        to: CellIndex,
    ) -> i32;

    /// The part of the score that depends on where the gap is.
    fn gap_cost(&self, board: &UndoBoard, summary: Self::Summary, gap: CellIndex) -> i32;

    fn is_goal(&self, board: &UndoBoard, summary: Self::Summary) -> bool;
}

/// How a step changes a tile's Manhattan distance from home, and how it changes its cost.
#[inline]
fn distance_change(
    board: &UndoBoard,
    tile: CellIndex,
    from: CellIndex,
    to: CellIndex,
) -> (i32, i32) {
    let measure = |index: CellIndex| {
        let Cell { row, column } = board.cell(index) - board.cell(tile);
        let (row, column) = (i32::from(row), i32::from(column));
        let steps = row.abs() + column.abs();
        (steps, 2 * steps + row * row + column * column)
    };
    let (before, after) = (measure(from), measure(to));
    (after.0 - before.0, after.1 - before.1)
}

/// If the tile is in its home row or column, how many other tiles of that line it must pass.
/// `along` is the offset of a step along the line.
#[inline(always)]
fn linear_conflicts(board: &UndoBoard, tile: CellIndex, at: CellIndex, along: i16) -> i32 {
    let line = |index| if along == 1 { board.cell(index).row } else { board.cell(index).column };
    if line(tile) != line(at) {
        return 0;
    }
    let mut count = 0;
    for offset in [-along, along] {
        let mut index = at.wrapping_add_signed(offset);
        while board.is_open(index) {
            let other = board.tile_on(index);
            count += i32::from((line(other) == line(at)) & ((other < tile) == (offset > 0)));
            index = index.wrapping_add_signed(offset);
        }
    }
    count
}

/// The goal is to have the wanted tiles at home. The score also draws all others towards theirs.
pub struct AllTilesScore {
    /// The weight of each tile. Those that belong far from the gap's home weigh more, because the
    /// gap must end there.
    weights: Vec<i32>,
    conflict_cost: i32,
    wanted: Vec<bool>,
}

impl AllTilesScore {
    pub fn everything(board: &UndoBoard, gap_home: CellIndex, conflict_cost: i32) -> Self {
        let weight = |tile| BASE_WEIGHT + board.distance(tile as CellIndex, gap_home) as i32;
        Self {
            weights: (0..board.cell_count()).map(weight).collect(),
            conflict_cost,
            wanted: vec![true; board.cell_count()],
        }
    }

    /// The same score, except that only these tiles are wanted, and they weigh more.
    pub fn only(&self, tiles: &[CellIndex]) -> Self {
        let mut only =
            Self { weights: self.weights.clone(), wanted: vec![false; self.wanted.len()], ..*self };
        for tile in tiles.iter().map(|&tile| usize::from(tile)) {
            only.weights[tile] *= WANTED_FACTOR;
            only.wanted[tile] = true;
        }
        only
    }
}

impl Score for AllTilesScore {
    /// The sum of the wanted tiles' distances.
    type Summary = u32;

    fn summarize(&self, board: &UndoBoard) -> u32 {
        let wanted = board.unlocked_tiles().filter(|&(tile, _)| self.wanted[usize::from(tile)]);
        wanted.map(|(tile, index)| board.distance(tile, index)).sum()
    }

    #[inline]
    fn step_cost(
        &self,
        board: &UndoBoard,
        distance: &mut u32,
        tile: CellIndex,
        from: CellIndex,
        to: CellIndex,
    ) -> i32 {
        let (steps, cost) = distance_change(board, tile, from, to);
        *distance = distance.wrapping_add_signed(steps * i32::from(self.wanted[usize::from(tile)]));
        let across =
            if from.abs_diff(to) == 1 { board.offsets()[Direction::Down as usize] } else { 1 };
        let conflicts =
            linear_conflicts(board, tile, to, across) - linear_conflicts(board, tile, from, across);
        cost * self.weights[usize::from(tile)] + self.conflict_cost * conflicts
    }

    #[inline]
    fn gap_cost(&self, _: &UndoBoard, _: u32, _: CellIndex) -> i32 {
        0
    }

    #[inline]
    fn is_goal(&self, _: &UndoBoard, distance: u32) -> bool {
        distance == 0
    }
}

/// The goal is to have one tile within `tolerance` steps of its home. The score favours the moves
/// that also help the other tiles.
pub struct SingleTileScore {
    pub tile: CellIndex,
    pub tolerance: u32,
    /// The weight of each move that the tile still needs, against the cost of the other tiles.
    pub weight: i32,
}

impl Score for SingleTileScore {
    /// Where the tile is.
    type Summary = CellIndex;

    fn summarize(&self, board: &UndoBoard) -> CellIndex {
        board.find(self.tile)
    }

    #[inline]
    fn step_cost(
        &self,
        board: &UndoBoard,
        at: &mut CellIndex,
        tile: CellIndex,
        from: CellIndex,
        to: CellIndex,
    ) -> i32 {
        if tile == self.tile {
            *at = to;
            return 0;
        }
        distance_change(board, tile, from, to).1
    }

    #[inline]
    fn gap_cost(&self, board: &UndoBoard, at: CellIndex, gap: CellIndex) -> i32 {
        self.weight * estimate_steps_home(board, self.tile, at, gap) as i32
    }

    #[inline]
    fn is_goal(&self, board: &UndoBoard, at: CellIndex) -> bool {
        board.distance(at, self.tile) <= self.tolerance
    }
}

/// About how many steps bring a tile home: those of the gap to get in front of it, then five for
/// each cell in a straight line, or three where it can zigzag.
#[inline]
pub fn estimate_steps_home(
    board: &UndoBoard,
    tile: CellIndex,
    at: CellIndex,
    gap: CellIndex,
) -> u32 {
    let (ahead, gap) = (board.cell(tile) - board.cell(at), board.cell(gap) - board.cell(at));
    let by_way_of = |along: i16, across: i16, gap_along: i16, gap_across: i16| {
        if along == 0 {
            return i16::MAX;
        }
        let gap_along = gap_along * along.signum();
        let detour = if gap_across == 0 && gap_along < 0 { 2 } else { 0 };
        let (along, across) = (along.abs() - 1, across.abs());
        let rest = 3 * (along + across) + 2 * (along - across).max(across - along - 1);
        (gap_along - 1).abs() + gap_across.abs() + detour + 1 + rest
    };
    let vertical = by_way_of(ahead.row, ahead.column, gap.row, gap.column);
    let horizontal = by_way_of(ahead.column, ahead.row, gap.column, gap.row);
    if at == tile { 0 } else { vertical.min(horizontal) as u32 }
}
