//! Counts the reachable states by formula: a product over the regions, and within a region over its
//! parts.

use num_bigint::BigUint;

use super::corridors::rotation_count;
use super::decomposition::{Decomposition, Part, PartKind, Region, RegionKind};
use crate::combinatorics::placements;

pub fn reachable_states(decomposition: &Decomposition) -> Option<BigUint> {
    decomposition.regions.iter().map(of_region).product()
}

fn of_region(Region { group, kind }: &Region) -> Option<BigUint> {
    let (cells, tiles) = (group.cells.len(), group.tiles.len());
    Some(match kind {
        RegionKind::Full => BigUint::from(1_u8),
        RegionKind::Corridor => placements(cells, &[tiles]),
        RegionKind::Ring => placements(cells, &[tiles]) * rotation_count(&group.classes),
        RegionKind::Unrestricted => placements(cells, &group.class_sizes()),
        // Wherever the gap is, each part has the same number of arrangements.
        RegionKind::OneGap(parts) => parts.iter().map(of_part).product::<BigUint>() * cells,
        RegionKind::Unclassified => return None,
    })
}

fn of_part(Part { group, kind, .. }: &Part) -> BigUint {
    let all = || placements(group.tiles.len(), &group.class_sizes());
    match kind {
        PartKind::Unrestricted => all(),
        PartKind::Cycle => rotation_count(&group.classes).into(),
        PartKind::Even => all() / 2_u8,
    }
}
