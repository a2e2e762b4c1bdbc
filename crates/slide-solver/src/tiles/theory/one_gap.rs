//! A region with one gap, by Wilson's theorem.
//!
//! Each 2-connected part keeps its tiles for good, on all of its cells but one: its *hole*, the
//! cell nearest to the gap. At the start every hole is a door. When the gap ends elsewhere, only
//! the parts on its way there have another hole.

use slide_model::{Cell, ClassId};

use super::judge::{Fault, Judge, Ruling};
use super::lines::Stops;
use super::pattern::Slot;
use super::survey::{Part, PartKind, RegionKind, Zone};
use crate::{Obstruction, UnsolvableReason};

/// A cell where the gap may end, and its part. The gap's own cell has none.
type End = (Option<usize>, Cell);

impl<'a> Judge<'a> {
    /// The region must have the tiles that the pattern wants, and a gap for its empty cell.
    pub fn one_gap(&mut self, region: &Zone, parts: &'a [Part]) -> Ruling<'a> {
        let lacking: Vec<_> = parts.iter().map(|part| self.shortfall(&part.zone)).collect();
        let door = |part: usize| parts[part].zone.cells[0];
        let way_back = |from: Option<usize>| std::iter::successors(from, |&at| parts[at].parent);

        // A part that fails with its hole at the door must lie on the gap's way.
        let mut failing = Vec::new();
        let mut failing_on_way = Vec::with_capacity(parts.len());
        for (index, part) in parts.iter().enumerate() {
            let fault = self.part(part, &lacking[index], door(index))?.err();
            let before = part.parent.map_or(0, |parent| failing_on_way[parent]);
            failing_on_way.push(before + usize::from(fault.is_some()));
            failing.extend(fault.map(|fault| (index, fault)));
        }
        let passed = |&(part, _): &End| part.map_or(0, |part| failing_on_way[part]);
        let mut ends = self.ends(region, parts);
        let best = ends.iter().copied().max_by_key(passed)?;
        if passed(&best) < failing.len() {
            let mut is_on_way = vec![false; parts.len()];
            way_back(best.0).for_each(|part| is_on_way[part] = true);
            let (_, fault) = failing.into_iter().find(|&(part, _)| !is_on_way[part])?;
            return Some(Err(fault));
        }
        ends.retain(|end| passed(end) == failing.len());

        // For each part, whether those before it pass when the gap leaves them for its door.
        let mut approaches: Vec<Ruling> = vec![None; parts.len()];
        let mut first_fault = None;
        for (last, end) in ends {
            let Some(last) = last else { return Some(Ok(())) };
            let untried: Vec<usize> =
                way_back(Some(last)).take_while(|&part| approaches[part].is_none()).collect();
            let mut leave = |part: usize, hole, approaches: &[Ruling<'a>]| match &approaches[part] {
                Some(Ok(())) => self.part(&parts[part], &lacking[part], hole),
                barred => barred.clone(),
            };
            for part in untried.into_iter().rev() {
                approaches[part] = Some(match parts[part].parent {
                    Some(parent) => leave(parent, door(part), &approaches)?,
                    None => Ok(()),
                });
            }
            match leave(last, end, &approaches)? {
                Ok(()) => return Some(Ok(())),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        first_fault.map(Err)
    }

    fn ends(&self, region: &Zone, parts: &[Part]) -> Vec<End> {
        let is_drawn = region.cells.iter().any(|&cell| self.pattern[cell] == Slot::Empty);
        let slot = if is_drawn { Slot::Empty } else { Slot::Any };
        let owned = parts.iter().enumerate().flat_map(|(index, part)| {
            part.zone.cells[1..].iter().map(move |&cell| (Some(index), cell))
        });
        let all = [(None, parts[0].zone.cells[0])].into_iter().chain(owned);
        all.filter(|&(_, cell)| self.pattern[cell] == slot).collect()
    }

    /// Whether the part's tiles can meet the pattern on all of its cells but the hole.
    fn part(&mut self, part: &'a Part, lacking: &[ClassId], hole: Cell) -> Ruling<'a> {
        let (zone, pattern) = (&part.zone, self.pattern);
        // A tile that is wanted in the hole is another part's business.
        let excused = usize::from(lacking.first().copied() == pattern[hole].class());
        if let Some(&class) = lacking.get(excused) {
            let tile = self.survey.examples[class];
            let reason = UnsolvableReason::Trapped { trap: Obstruction::Part, tile, swap: None };
            return Some(Err(Fault { reason, zone }));
        }
        if part.kind == PartKind::Free {
            return Some(Ok(()));
        }
        self.work.spend(zone.cells.len())?;
        Some(if part.kind == PartKind::Cycle {
            let slot = |&cell: &Cell| if cell == hole { Slot::Empty } else { pattern[cell] };
            let fits = Stops::of(zone.cells.iter().map(slot)).fit_ring(&zone.classes, self.work)?;
            if fits { Ok(()) } else { Err(Fault::trapped(Obstruction::Ring, zone)) }
        } else if self.parity_fits(zone, hole) {
            Ok(())
        } else if self.is_one_part() {
            Err(Fault { reason: UnsolvableReason::Parity { swap: None }, zone })
        } else {
            Err(Fault::trapped(Obstruction::Parity, zone))
        })
    }

    /// Every step swaps the gap with a tile and moves the gap one cell. So the permutation's parity
    /// and that of the gap's distance change together. The tiles must be distinct.
    fn parity_fits(&mut self, zone: &Zone, hole: Cell) -> bool {
        let pattern = self.pattern;
        let filled = || zone.cells.iter().enumerate().filter(|&(_, &cell)| cell != hole);
        let mut undrawn = filled().filter(|&(_, &cell)| pattern[cell].class().is_none());
        let spare = undrawn.next().map_or(0, |(index, _)| index);
        if undrawn.next().is_some() {
            // Two tiles that the pattern leaves out are as good as twins.
            return true;
        }
        for (index, &cell) in filled() {
            if let Some(class) = pattern[cell].class() {
                self.scratch[class] = index + 1;
            }
        }
        let home = |&class: &ClassId| {
            Some(std::mem::take(&mut self.scratch[class]).checked_sub(1).unwrap_or(spare))
        };
        let gap_home = zone.cells.iter().position(|&cell| cell == hole);
        let homes = [gap_home].into_iter().chain(zone.classes.iter().map(home));
        swaps_to_sort(homes.collect()) % 2 == zone.cells[0].manhattan_distance(hole) % 2
    }

    fn is_one_part(&self) -> bool {
        let [region] = &self.survey.regions[..] else { return false };
        matches!(&region.kind, RegionKind::OneGap(parts) if parts.len() == 1)
    }
}

/// The fewest swaps that take everything to its home.
pub fn swaps_to_sort(mut homes: Vec<Option<usize>>) -> u32 {
    let mut swaps = 0;
    for first in 0..homes.len() {
        let mut at = first;
        while let Some(next) = homes[at].take() {
            swaps += u32::from(next != first);
            at = next;
        }
    }
    swaps
}
