//! Finishing one row or column: tile by tile, and then the last two together.

use slide_model::{BlockId, Cell, Direction, StageKind};

use super::tray::Tray;
use crate::{Budget, Limit};

/// An edge of the unlocked rectangle, with at least two more lines on its inward side.
pub struct Line {
    pub first: Cell,
    pub along: Direction,
    pub inward: Direction,
    pub length: i16,
}

/// The gap's way from the dead end and back, in steps inward and along. It takes the trapped tile
/// two cells from the corner, and leaves the parked one where it was.
const ESCAPE: [(i16, i16); 8] = [(0, 1), (1, 1), (1, 0), (2, 0), (2, 1), (1, 1), (0, 1), (0, 0)];

impl Line {
    pub fn finish(&self, tray: &mut Tray, budget: &Budget) -> Result<(), Limit> {
        for index in 0..self.length - 2 {
            budget.check()?;
            let home = self.cell(0, index);
            let tile = owner(tray, home);
            tray.bring(tile, home);
            tray.end_stage(StageKind::Place, &[tile]);
        }
        budget.check()?;
        self.place_last_two(tray);
        Ok(())
    }

    fn place_last_two(&self, tray: &mut Tray) {
        let at = |depth, index| self.cell(depth, self.length - 2 + index);
        let (dead_end, corner) = (at(0, 0), at(0, 1));
        let pair @ [first, second] = [dead_end, corner].map(|home| owner(tray, home));

        let is_home_or_a_step_away = |home: Cell| {
            let cell = tray.cell_of(owner(tray, home));
            cell == home || tray.gap() == home && cell == home.step(self.inward)
        };
        if is_home_or_a_step_away(dead_end) && is_home_or_a_step_away(corner) {
            tray.bring(first, dead_end);
            tray.bring(second, corner);
            return tray.end_stage(StageKind::SlideHome, &pair);
        }

        if tray.cell_of(second) == corner {
            tray.bring(second, at(2, 1));
            tray.end_stage(StageKind::ClearCorner, &pair);
        }
        tray.bring(first, corner);
        tray.end_stage(StageKind::ParkFirst, &pair);
        tray.hold(corner, true);

        let cell = tray.cell_of(second);
        if cell == dead_end || cell == at(1, 0) && tray.gap() == dead_end {
            tray.walk_gap_to(dead_end);
            ESCAPE.into_iter().for_each(|(depth, index)| tray.slide_from(at(depth, index)));
            tray.end_stage(StageKind::Free, &pair);
        }
        tray.bring(second, at(1, 1));
        tray.end_stage(StageKind::ParkSecond(self.inward), &pair);

        tray.hold(at(1, 1), true);
        tray.walk_gap_to(dead_end);
        tray.hold(at(1, 1), false);
        tray.slide_from(corner);
        tray.slide_from(at(1, 1));
        tray.end_stage(StageKind::SlideHome, &pair);
    }

    fn cell(&self, depth: i16, index: i16) -> Cell {
        let times = |offset: Cell, count| Cell::new(offset.row * count, offset.column * count);
        self.first + times(self.inward.offset(), depth) + times(self.along.offset(), index)
    }
}

fn owner(tray: &Tray, home: Cell) -> BlockId {
    tray.owner(home).expect("the gap belongs in the last 2×2")
}
