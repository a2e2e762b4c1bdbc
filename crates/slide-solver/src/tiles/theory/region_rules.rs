//! The rule for each kind of region. Regions share no tiles, so each must meet the goal by itself.

use slide_model::Cell;

use super::checker::{CheckResult, GoalChecker, Violation};
use super::corridors::LineGoal;
use super::decomposition::{Region, RegionKind};
use super::goal_grid::CellGoal;
use crate::answer::{Obstruction, UnsolvableReason};

impl<'a> GoalChecker<'a> {
    /// Whether the start can reach a position that matches the goal grid.
    pub fn check(mut self) -> CheckResult<'a> {
        let mut verdict = Some(Ok(()));
        for region in &self.decomposition.regions {
            match self.check_region(region) {
                Some(Ok(())) => {}
                None => verdict = None,
                violation => return violation,
            }
        }
        verdict
    }

    fn check_region(&mut self, Region { group, kind }: &'a Region) -> CheckResult<'a> {
        let (decomposition, grid) = (self.decomposition, self.grid);
        let violation = |reason| Some(Err(Violation { reason, group }));
        let is_unmet = |cell: &&Cell| !grid[**cell].accepts(decomposition.class_at(**cell));
        let Some(&unmet) = group.cells.iter().find(is_unmet) else { return Some(Ok(())) };
        if let (RegionKind::Full, Some(tile)) = (kind, decomposition.occupants[unmet]) {
            return violation(UnsolvableReason::Frozen(tile));
        }
        if let Some(&class) = self.missing_classes(group).first() {
            return violation(UnsolvableReason::OutOfReach(class));
        }
        let mut empty = group.cells.iter().filter(|&&cell| grid[cell] == CellGoal::Empty);
        if let Some(&cell) = empty.nth(group.cells.len() - group.tiles.len()) {
            return violation(UnsolvableReason::TooFewGaps(cell));
        }

        let cell_goals = || group.cells.iter().map(|&cell| grid[cell]);
        let (fits, trap) = match kind {
            // Only gaps are wanted here, and they can go anywhere in their region.
            _ if cell_goals().all(|cell_goal| cell_goal.class().is_none()) => return Some(Ok(())),
            RegionKind::Unrestricted => return Some(Ok(())),
            RegionKind::Full | RegionKind::Unclassified => return None,
            RegionKind::OneGap(parts) => return self.check_one_gap(group, parts),
            RegionKind::Corridor => (
                LineGoal::of(cell_goals()).fits_corridor(&group.classes, self.work)?,
                Obstruction::Corridor,
            ),
            RegionKind::Ring => (
                LineGoal::of(cell_goals()).fits_ring(&group.classes, self.work)?,
                Obstruction::Ring,
            ),
        };
        Some(if fits { Ok(()) } else { Err(Violation::trapped(trap, group)) })
    }
}
