//! A graph's connected components.

use std::cmp::Reverse;

use super::atlas::StateGraph;
use super::edges::Vertex;
use super::explorer::Explorer;
use crate::Limit;
use crate::memory::TrackedVec;

#[derive(Clone, Copy)]
pub struct Component {
    pub size: u32,
    /// A vertex as far as any from the first that was found.
    pub outpost: Vertex,
    /// The diameter is no greater.
    pub most: u32,
}

pub struct Components<'a> {
    pub each: TrackedVec<'a, Component>,
    /// For each vertex, the number of its component.
    pub numbers: TrackedVec<'a, u32>,
}

impl<'a> Components<'a> {
    pub fn of(atlas: &StateGraph<'a>, explorer: &mut Explorer) -> Result<Self, Limit> {
        let memory = &atlas.resources.memory;
        let mut numbers = TrackedVec::filled(memory, atlas.graph.len(), u32::MAX)?;
        let mut each = TrackedVec::new(memory);
        for root in atlas.vertices() {
            if root.is_multiple_of(4096) {
                atlas.budget.check()?;
            }
            if numbers[root as usize] == u32::MAX {
                explorer.search_from(&[root])?;
                let (reached, (depth, rim)) = (explorer.reached(), explorer.rim());
                reached.iter().for_each(|&vertex| numbers[vertex as usize] = each.len() as u32);
                let size = reached.len() as u32;
                each.push(Component { size, outpost: rim[0], most: (2 * depth).min(size - 1) })?;
            }
        }
        Ok(Self { each, numbers })
    }

    /// Each size with how many have it, the largest first.
    pub fn sizes(&self) -> Vec<(u32, u32)> {
        let mut counts = std::collections::BTreeMap::new();
        self.each.iter().for_each(|each| *counts.entry(Reverse(each.size)).or_insert(0) += 1);
        counts.into_iter().map(|(Reverse(size), count)| (size, count)).collect()
    }
}
