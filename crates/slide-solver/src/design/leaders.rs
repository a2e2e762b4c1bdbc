//! The sets of blocks with the largest diameters so far.

use std::collections::BTreeMap;

use slide_model::Shape;

use super::Tiling;

/// A position from a component with this diameter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RankedComponent {
    pub diameter: u32,
    pub tiling: Tiling,
}

pub struct Leaders {
    top: usize,
    /// The `top` best, and all that tie with the last of them.
    by_set: BTreeMap<Vec<Shape>, RankedComponent>,
    /// How many of those have each diameter.
    tally: BTreeMap<u32, usize>,
}

impl Leaders {
    pub fn new(top: usize) -> Self {
        Self { top, by_set: BTreeMap::new(), tally: BTreeMap::new() }
    }

    /// A smaller diameter than this is of no interest.
    pub fn floor(&self) -> u32 {
        let mut above = 0;
        let last = self.tally.iter().rev().find(|(_, count)| {
            above += **count;
            above >= self.top
        });
        last.map_or(0, |(&diameter, _)| diameter)
    }

    pub fn admit(&mut self, leader: RankedComponent) {
        let (set, floor) = (leader.tiling.set(), self.floor());
        let old = self.by_set.get(&set).map(|old| old.diameter);
        if leader.diameter < floor || old >= Some(leader.diameter) {
            return;
        }
        old.into_iter().for_each(|old| *self.tally.entry(old).or_default() -= 1);
        *self.tally.entry(leader.diameter).or_default() += 1;
        self.by_set.insert(set, leader);
        let raised = self.floor();
        if raised > floor {
            self.by_set.retain(|_, leader| leader.diameter >= raised);
            self.tally = self.tally.split_off(&raised);
        }
    }

    pub fn largest_diameter(&self) -> Option<u32> {
        self.tally.last_key_value().map(|(&diameter, _)| diameter)
    }

    pub fn all(&self) -> Vec<RankedComponent> {
        self.by_set.values().cloned().collect()
    }
}
