//! The orbits of states under relabeling: states that differ only in which of several interchangeable
//! classes stands where.
//!
//! Permuting such classes is an automorphism of the graph, so all the states of an orbit have the same
//! eccentricity. Without this, the 8-puzzle would need a search from each of its states; with it, nine
//! are enough.

use std::collections::BTreeMap;

use slide_model::{Position, Puzzle};

use super::adjacency::Vertex;
use super::state_graph::StateGraph;
use super::state_index::new_state_index;
use crate::limit::Limit;
use crate::space::place::{Group, PlaceId};
use crate::tracked_vec::TrackedVec;

pub struct Orbits<'a> {
    /// For each vertex, the number of its orbit. This is empty if no classes are interchangeable.
    numbers: TrackedVec<'a, u32>,
    visited: TrackedVec<'a, bool>,
}

impl<'a> Orbits<'a> {
    pub fn of(graph: &StateGraph<'a>) -> Result<Self, Limit> {
        let (layout, memory) = (&graph.layout, &graph.resources.memory);
        let mut interchangeable: BTreeMap<_, Vec<&Group>> = BTreeMap::new();
        for group in &layout.groups {
            let signature = (&layout.puzzle.classes()[group.class], group.slots.len());
            interchangeable.entry(signature).or_default().push(group);
        }
        interchangeable.retain(|_, groups| groups.len() > 1);
        let mut orbits =
            Self { numbers: TrackedVec::new(memory), visited: TrackedVec::new(memory) };
        if interchangeable.is_empty() {
            return Ok(orbits);
        }

        orbits.numbers.reserve_total(graph.adjacency.len())?;
        let mut representatives = new_state_index(&layout.packing, memory)?;
        let (mut places, mut representative, mut order) = (Vec::new(), Vec::new(), Vec::new());
        for vertex in graph.vertices() {
            if vertex.is_multiple_of(256) {
                graph.budget.check()?;
            }
            graph.unpack(vertex, &mut places);
            representative.clone_from(&places);
            for groups in interchangeable.values() {
                let numbered = |group: &Group, slot: usize| -> PlaceId {
                    places[group.slots.start + slot] - group.places.start
                };
                order.clone_from(groups);
                order.sort_unstable_by_key(|group| numbered(group, 0));
                for (from, to) in order.iter().zip(groups) {
                    for (slot, place) in representative[to.slots.clone()].iter_mut().enumerate() {
                        *place = to.places.start + numbered(from, slot);
                    }
                }
            }
            orbits.numbers.push(representatives.insert_state(&layout.packing, &representative)?)?;
        }
        orbits.visited = TrackedVec::filled(memory, graph.adjacency.len(), false)?;
        Ok(orbits)
    }

    /// Whether this is the first vertex of its orbit to be visited.
    pub fn is_first_visit(&mut self, vertex: Vertex) -> bool {
        let orbit = self.numbers.get(vertex as usize);
        orbit.is_none_or(|&orbit| !std::mem::replace(&mut self.visited[orbit as usize], true))
    }

    pub fn others_in_orbit(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        let others = (0..).zip(self.numbers.iter()).filter(move |&(other, _)| other != vertex);
        others.filter(move |(_, orbit)| **orbit == self.numbers[vertex as usize]).map(|it| it.0)
    }
}

/// Applies to `other` the permutation of classes that turns `from` into `to`, which is in the same
/// orbit. All three positions are canonical.
pub fn relabel(puzzle: &Puzzle, from: &Position, to: &Position, other: &Position) -> Position {
    let (occupants, mut image) = (puzzle.occupants(to), other.clone());
    for (block, &corner) in from.iter().enumerate() {
        let first_cell = corner + puzzle.class_of(block).shape.cells()[0];
        image[occupants[first_cell].expect("an orbit covers the same cells")] = other[block];
    }
    image
}
