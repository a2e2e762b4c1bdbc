//! The number of reachable states: a product over regions, and within one over its parts.

use num_bigint::BigUint;

use super::lines::turns;
use super::survey::{Part, PartKind, Region, RegionKind, Survey};
use crate::combinatorics::placements;

pub fn states(survey: &Survey) -> Option<BigUint> {
    survey.regions.iter().map(of_region).product()
}

fn of_region(Region { zone, kind }: &Region) -> Option<BigUint> {
    let (cells, tiles) = (zone.cells.len(), zone.tiles.len());
    Some(match kind {
        RegionKind::Full => BigUint::from(1_u8),
        RegionKind::Corridor => placements(cells, &[tiles]),
        RegionKind::Ring => placements(cells, &[tiles]) * turns(&zone.classes),
        RegionKind::Free => placements(cells, &zone.class_sizes()),
        // Wherever the gap is, each part has the same number of arrangements.
        RegionKind::OneGap(parts) => parts.iter().map(of_part).product::<BigUint>() * cells,
        RegionKind::Maze => return None,
    })
}

fn of_part(Part { zone, kind, .. }: &Part) -> BigUint {
    let all = || placements(zone.tiles.len(), &zone.class_sizes());
    match kind {
        PartKind::Free => all(),
        PartKind::Cycle => turns(&zone.classes).into(),
        PartKind::Even => all() / 2_u8,
    }
}
