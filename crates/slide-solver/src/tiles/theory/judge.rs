//! Holds one pattern against each region. Regions share nothing, so each must pass alone.

use slide_model::{Cell, ClassId};

use super::lines::Stops;
use super::pattern::{Pattern, Slot};
use super::survey::{Region, RegionKind, Survey, Zone};
use super::work::Work;
use crate::{Obstruction, UnsolvableReason};

/// `None` if no rule applies, or if the work ran out.
pub type Ruling<'a> = Option<Result<(), Fault<'a>>>;

#[derive(Clone)]
pub struct Fault<'a> {
    pub reason: UnsolvableReason,
    pub zone: &'a Zone,
}

impl<'a> Fault<'a> {
    pub fn trapped(trap: Obstruction, zone: &'a Zone) -> Self {
        Self { reason: UnsolvableReason::Trapped { trap, tile: zone.tiles[0], swap: None }, zone }
    }
}

pub struct Judge<'a> {
    pub survey: &'a Survey<'a>,
    pub pattern: &'a Pattern,
    pub work: &'a Work,
    /// A number for each class, which is zero between uses.
    pub scratch: Vec<usize>,
}

impl<'a> Judge<'a> {
    pub fn new(survey: &'a Survey, pattern: &'a Pattern, work: &'a Work) -> Self {
        Self { survey, pattern, work, scratch: vec![0; survey.examples.len()] }
    }

    pub fn verdict(mut self) -> Ruling<'a> {
        let mut verdict = Some(Ok(()));
        for region in &self.survey.regions {
            match self.region(region) {
                Some(Ok(())) => {}
                None => verdict = None,
                refusal => return refusal,
            }
        }
        verdict
    }

    /// The classes that the pattern wants here, once for each tile that the zone lacks.
    pub fn shortfall(&mut self, zone: &Zone) -> Vec<ClassId> {
        let stock = &mut self.scratch;
        zone.classes.iter().for_each(|&class| stock[class] += 1);
        let mut lacking = Vec::new();
        for class in zone.cells.iter().filter_map(|&cell| self.pattern[cell].class()) {
            match stock[class] {
                0 => lacking.push(class),
                _ => stock[class] -= 1,
            }
        }
        zone.classes.iter().for_each(|&class| stock[class] = 0);
        lacking
    }

    fn region(&mut self, Region { zone, kind }: &'a Region) -> Ruling<'a> {
        let (survey, pattern) = (self.survey, self.pattern);
        let refuse = |reason| Some(Err(Fault { reason, zone }));
        let is_unmet = |cell: &&Cell| !pattern[**cell].accepts(survey.class_at(**cell));
        let Some(&unmet) = zone.cells.iter().find(is_unmet) else { return Some(Ok(())) };
        if let (RegionKind::Full, Some(tile)) = (kind, survey.occupants[unmet]) {
            return refuse(UnsolvableReason::Frozen(tile));
        }
        if let Some(&class) = self.shortfall(zone).first() {
            return refuse(UnsolvableReason::OutOfReach(class));
        }
        let mut empty = zone.cells.iter().filter(|&&cell| pattern[cell] == Slot::Empty);
        if let Some(&cell) = empty.nth(zone.cells.len() - zone.tiles.len()) {
            return refuse(UnsolvableReason::TooFewGaps(cell));
        }

        let slots = || zone.cells.iter().map(|&cell| pattern[cell]);
        let (fits, trap) = match kind {
            // Gaps can go anywhere.
            _ if slots().all(|slot| slot.class().is_none()) => return Some(Ok(())),
            RegionKind::Free => return Some(Ok(())),
            RegionKind::Full | RegionKind::Maze => return None,
            RegionKind::OneGap(parts) => return self.one_gap(zone, parts),
            RegionKind::Corridor => {
                (Stops::of(slots()).fit_corridor(&zone.classes, self.work)?, Obstruction::Corridor)
            }
            RegionKind::Ring => {
                (Stops::of(slots()).fit_ring(&zone.classes, self.work)?, Obstruction::Ring)
            }
        };
        Some(if fits { Ok(()) } else { Err(Fault::trapped(trap, zone)) })
    }
}
