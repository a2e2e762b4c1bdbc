//! Solves one row or column: tile by tile, and then the last two tiles together.

use slide_model::{BlockId, Cell, Direction, StageKind};

use super::tile_board::TileBoard;
use crate::budget::Budget;
use crate::limit::Limit;

/// An edge of the unlocked rectangle, with at least two more lines on its inward side.
pub struct Line {
    pub first: Cell,
    pub along: Direction,
    pub inward: Direction,
    pub length: i16,
}

/// The gap's path out of the dead end and back, as offsets inward and along the line. It moves the
/// trapped tile two cells from the corner, and leaves the parked tile where it was.
const PATH_TO_FREE_TILE: [(i16, i16); 8] =
    [(0, 1), (1, 1), (1, 0), (2, 0), (2, 1), (1, 1), (0, 1), (0, 0)];

impl Line {
    pub fn solve(&self, board: &mut TileBoard, budget: &Budget) -> Result<(), Limit> {
        for index in 0..self.length - 2 {
            budget.check()?;
            let home = self.cell(0, index);
            let tile = wanted_tile(board, home);
            board.move_tile(tile, home);
            board.end_stage(StageKind::Place, &[tile]);
        }
        budget.check()?;
        self.place_last_two(board);
        Ok(())
    }

    /// Parks the first tile in the corner and the second beside it, and then slides both home. The
    /// first tile's home is a dead end while the corner is blocked.
    fn place_last_two(&self, board: &mut TileBoard) {
        let at = |depth, index| self.cell(depth, self.length - 2 + index);
        let (dead_end, corner) = (at(0, 0), at(0, 1));
        let pair @ [first, second] = [dead_end, corner].map(|home| wanted_tile(board, home));

        let is_home_or_a_step_away = |home: Cell| {
            let cell = board.cell_of(wanted_tile(board, home));
            cell == home || board.gap() == home && cell == home.step(self.inward)
        };
        if is_home_or_a_step_away(dead_end) && is_home_or_a_step_away(corner) {
            board.move_tile(first, dead_end);
            board.move_tile(second, corner);
            return board.end_stage(StageKind::SlideHome, &pair);
        }

        if board.cell_of(second) == corner {
            board.move_tile(second, at(2, 1));
            board.end_stage(StageKind::ClearCorner, &pair);
        }
        board.move_tile(first, corner);
        board.end_stage(StageKind::ParkFirst, &pair);
        board.set_blocked(corner, true);

        let cell = board.cell_of(second);
        if cell == dead_end || cell == at(1, 0) && board.gap() == dead_end {
            board.walk_gap_to(dead_end);
            PATH_TO_FREE_TILE
                .into_iter()
                .for_each(|(depth, index)| board.slide_from(at(depth, index)));
            board.end_stage(StageKind::Free, &pair);
        }
        board.move_tile(second, at(1, 1));
        board.end_stage(StageKind::ParkSecond(self.inward), &pair);

        board.set_blocked(at(1, 1), true);
        board.walk_gap_to(dead_end);
        board.set_blocked(at(1, 1), false);
        board.slide_from(corner);
        board.slide_from(at(1, 1));
        board.end_stage(StageKind::SlideHome, &pair);
    }

    fn cell(&self, depth: i16, index: i16) -> Cell {
        let times = |offset: Cell, count| Cell::new(offset.row * count, offset.column * count);
        self.first + times(self.inward.offset(), depth) + times(self.along.offset(), index)
    }
}

fn wanted_tile(board: &TileBoard, home: Cell) -> BlockId {
    board.wanted_tile(home).expect("the gap belongs in the last 2×2")
}
