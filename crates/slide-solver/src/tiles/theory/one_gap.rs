//! The rule for a region with one gap, by Wilson's theorem.
//!
//! Each biconnected part keeps its tiles for ever, on all of its cells but one: its *free cell*,
//! the one nearest to the gap. At the start, that is the part's root. When the gap ends elsewhere,
//! only the parts on its path there have a different free cell.

use slide_model::{Cell, ClassId};

use super::checker::{CheckResult, GoalChecker, Violation};
use super::corridors::LineGoal;
use super::decomposition::{Part, PartKind, RegionKind, TileGroup};
use super::goal_grid::CellGoal;
use crate::answer::{Obstruction, UnsolvableReason};
use crate::combinatorics::swaps_to_sort;

/// A cell where the gap may end, and the index of its part. The gap's starting cell has no part.
type GapEnd = (Option<usize>, Cell);

impl<'a> GoalChecker<'a> {
    /// The region must have the tiles that the goal wants, and the goal at most one empty cell.
    pub fn check_one_gap(&mut self, region: &TileGroup, parts: &'a [Part]) -> CheckResult<'a> {
        let missing: Vec<_> = parts.iter().map(|part| self.missing_classes(&part.group)).collect();
        let root = |part: usize| parts[part].group.cells[0];
        let ancestors = |from: Option<usize>| std::iter::successors(from, |&at| parts[at].parent);

        // A part that fails with its root as the free cell must lie on the gap's path.
        let mut failing = Vec::new();
        let mut failing_on_path = Vec::with_capacity(parts.len());
        for (index, part) in parts.iter().enumerate() {
            let violation = self.check_part(part, &missing[index], root(index))?.err();
            let before = part.parent.map_or(0, |parent| failing_on_path[parent]);
            failing_on_path.push(before + usize::from(violation.is_some()));
            failing.extend(violation.map(|violation| (index, violation)));
        }
        let failing_passed = |&(part, _): &GapEnd| part.map_or(0, |part| failing_on_path[part]);
        let mut ends = self.gap_ends(region, parts);
        let best = ends.iter().copied().max_by_key(failing_passed)?;
        if failing_passed(&best) < failing.len() {
            let mut is_on_path = vec![false; parts.len()];
            ancestors(best.0).for_each(|part| is_on_path[part] = true);
            let (_, violation) = failing.into_iter().find(|&(part, _)| !is_on_path[part])?;
            return Some(Err(violation));
        }
        ends.retain(|end| failing_passed(end) == failing.len());

        // For each part, whether all its ancestors meet the goal when the gap passes through them
        // to its root.
        let mut ancestor_results: Vec<CheckResult> = vec![None; parts.len()];
        let mut first_violation = None;
        for (last, end) in ends {
            let Some(last) = last else { return Some(Ok(())) };
            let untried: Vec<usize> = ancestors(Some(last))
                .take_while(|&part| ancestor_results[part].is_none())
                .collect();
            let mut check_exit = |part: usize, free_cell, ancestor_results: &[CheckResult<'a>]| {
                match &ancestor_results[part] {
                    Some(Ok(())) => self.check_part(&parts[part], &missing[part], free_cell),
                    failure => failure.clone(),
                }
            };
            for part in untried.into_iter().rev() {
                ancestor_results[part] = Some(match parts[part].parent {
                    Some(parent) => check_exit(parent, root(part), &ancestor_results)?,
                    None => Ok(()),
                });
            }
            match check_exit(last, end, &ancestor_results)? {
                Ok(()) => return Some(Ok(())),
                Err(violation) => first_violation = first_violation.or(Some(violation)),
            }
        }
        first_violation.map(Err)
    }

    fn gap_ends(&self, region: &TileGroup, parts: &[Part]) -> Vec<GapEnd> {
        let is_drawn = region.cells.iter().any(|&cell| self.grid[cell] == CellGoal::Empty);
        let cell_goal = if is_drawn { CellGoal::Empty } else { CellGoal::Any };
        let owned = parts.iter().enumerate().flat_map(|(index, part)| {
            part.group.cells[1..].iter().map(move |&cell| (Some(index), cell))
        });
        let all = [(None, parts[0].group.cells[0])].into_iter().chain(owned);
        all.filter(|&(_, cell)| self.grid[cell] == cell_goal).collect()
    }

    /// Whether the part's tiles can meet the goal on all of its cells but the free one.
    fn check_part(
        &mut self,
        part: &'a Part,
        missing: &[ClassId],
        free_cell: Cell,
    ) -> CheckResult<'a> {
        let (group, grid) = (&part.group, self.grid);
        // A tile that is wanted on the free cell comes from another part.
        let from_other_part = usize::from(missing.first().copied() == grid[free_cell].class());
        if let Some(&class) = missing.get(from_other_part) {
            let tile = self.decomposition.examples[class];
            let reason = UnsolvableReason::Trapped { trap: Obstruction::Part, tile, swap: None };
            return Some(Err(Violation { reason, group }));
        }
        if part.kind == PartKind::Unrestricted {
            return Some(Ok(()));
        }
        self.work.spend(group.cells.len())?;
        Some(if part.kind == PartKind::Cycle {
            let cell_goal =
                |&cell: &Cell| if cell == free_cell { CellGoal::Empty } else { grid[cell] };
            let fits = LineGoal::of(group.cells.iter().map(cell_goal))
                .fits_ring(&group.classes, self.work)?;
            if fits { Ok(()) } else { Err(Violation::trapped(Obstruction::Ring, group)) }
        } else if self.parity_fits(group, free_cell) {
            Ok(())
        } else if self.is_one_part() {
            Err(Violation { reason: UnsolvableReason::Parity { swap: None }, group })
        } else {
            Err(Violation::trapped(Obstruction::Parity, group))
        })
    }

    /// Every step swaps the gap with a tile and moves the gap one cell. So the permutation's parity
    /// and that of the gap's distance change together. The tiles must be distinct.
    fn parity_fits(&mut self, group: &TileGroup, free_cell: Cell) -> bool {
        let grid = self.grid;
        let filled = || group.cells.iter().enumerate().filter(|&(_, &cell)| cell != free_cell);
        let mut undrawn = filled().filter(|&(_, &cell)| grid[cell].class().is_none());
        let spare = undrawn.next().map_or(0, |(index, _)| index);
        if undrawn.next().is_some() {
            // Two tiles that the goal leaves out can be swapped to give either parity.
            return true;
        }
        for (index, &cell) in filled() {
            if let Some(class) = grid[cell].class() {
                self.scratch[class] = index + 1;
            }
        }
        let home = |&class: &ClassId| {
            Some(std::mem::take(&mut self.scratch[class]).checked_sub(1).unwrap_or(spare))
        };
        let gap_home = group.cells.iter().position(|&cell| cell == free_cell);
        let homes = [gap_home].into_iter().chain(group.classes.iter().map(home));
        swaps_to_sort(homes.collect()) % 2 == group.cells[0].manhattan_distance(free_cell) % 2
    }

    fn is_one_part(&self) -> bool {
        let [region] = &self.decomposition.regions[..] else { return false };
        matches!(&region.kind, RegionKind::OneGap(parts) if parts.len() == 1)
    }
}
