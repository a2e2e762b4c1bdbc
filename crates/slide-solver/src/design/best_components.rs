//! The components with the largest diameters so far, at most one for each multiset of shapes.

use std::collections::BTreeMap;

use slide_model::Shape;

use super::tiling::Tiling;

/// A position from a component with this diameter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RankedComponent {
    pub diameter: u32,
    pub tiling: Tiling,
}

pub struct BestComponents {
    top: usize,
    /// The `top` best, and all that tie with the last of them.
    by_shapes: BTreeMap<Vec<Shape>, RankedComponent>,
    /// How many of those have each diameter.
    count_by_diameter: BTreeMap<u32, usize>,
}

impl BestComponents {
    pub fn new(top: usize) -> Self {
        Self { top, by_shapes: BTreeMap::new(), count_by_diameter: BTreeMap::new() }
    }

    /// A component with a smaller diameter than this cannot be among the best.
    pub fn min_diameter(&self) -> u32 {
        let mut above = 0;
        let last = self.count_by_diameter.iter().rev().find(|(_, count)| {
            above += **count;
            above >= self.top
        });
        last.map_or(0, |(&diameter, _)| diameter)
    }

    pub fn offer(&mut self, component: RankedComponent) {
        let (shapes, min_diameter) = (component.tiling.canonical_shapes(), self.min_diameter());
        let old = self.by_shapes.get(&shapes).map(|old| old.diameter);
        if component.diameter < min_diameter || old >= Some(component.diameter) {
            return;
        }
        old.into_iter().for_each(|old| *self.count_by_diameter.entry(old).or_default() -= 1);
        *self.count_by_diameter.entry(component.diameter).or_default() += 1;
        self.by_shapes.insert(shapes, component);
        let raised = self.min_diameter();
        if raised > min_diameter {
            self.by_shapes.retain(|_, component| component.diameter >= raised);
            self.count_by_diameter = self.count_by_diameter.split_off(&raised);
        }
    }

    pub fn largest_diameter(&self) -> Option<u32> {
        self.count_by_diameter.last_key_value().map(|(&diameter, _)| diameter)
    }

    pub fn all(&self) -> Vec<RankedComponent> {
        self.by_shapes.values().cloned().collect()
    }
}
