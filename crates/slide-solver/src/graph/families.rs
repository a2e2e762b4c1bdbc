//! States that differ only in which of several like classes stands where.
//!
//! Swapping such classes maps the graph onto itself, so a family has one eccentricity. Without
//! this, the 8-puzzle would need a search from each of its states; with it, nine are enough.

use std::collections::BTreeMap;

use slide_model::{Position, Puzzle};

use super::atlas::StateGraph;
use super::edges::Vertex;
use super::index::no_states;
use crate::Limit;
use crate::memory::TrackedVec;
use crate::space::layout::{Group, PlaceId};

pub struct Families<'a> {
    /// For each vertex, the number of its family. Empty if no two classes are alike.
    numbers: TrackedVec<'a, u32>,
    met: TrackedVec<'a, bool>,
}

impl<'a> Families<'a> {
    pub fn of(atlas: &StateGraph<'a>) -> Result<Self, Limit> {
        let (layout, memory) = (&atlas.layout, &atlas.resources.memory);
        let mut lookalikes: BTreeMap<_, Vec<&Group>> = BTreeMap::new();
        for group in &layout.groups {
            let look = (&layout.puzzle.classes()[group.class], group.slots.len());
            lookalikes.entry(look).or_default().push(group);
        }
        lookalikes.retain(|_, groups| groups.len() > 1);
        let mut families = Self { numbers: TrackedVec::new(memory), met: TrackedVec::new(memory) };
        if lookalikes.is_empty() {
            return Ok(families);
        }

        families.numbers.reserve_total(atlas.graph.len())?;
        let mut heads = no_states(&layout.packing, memory)?;
        let (mut places, mut head, mut order) = (Vec::new(), Vec::new(), Vec::new());
        for vertex in atlas.vertices() {
            if vertex.is_multiple_of(256) {
                atlas.budget.check()?;
            }
            atlas.unpack(vertex, &mut places);
            head.clone_from(&places);
            for groups in lookalikes.values() {
                let numbered = |group: &Group, slot: usize| -> PlaceId {
                    places[group.slots.start + slot] - group.places.start
                };
                order.clone_from(groups);
                order.sort_unstable_by_key(|group| numbered(group, 0));
                for (from, to) in order.iter().zip(groups) {
                    for (slot, place) in head[to.slots.clone()].iter_mut().enumerate() {
                        *place = to.places.start + numbered(from, slot);
                    }
                }
            }
            families.numbers.push(heads.number(&layout.packing, &head)?)?;
        }
        families.met = TrackedVec::filled(memory, atlas.graph.len(), false)?;
        Ok(families)
    }

    /// Whether this is the first of its family to be asked about.
    pub fn meet(&mut self, vertex: Vertex) -> bool {
        let family = self.numbers.get(vertex as usize);
        family.is_none_or(|&family| !std::mem::replace(&mut self.met[family as usize], true))
    }

    /// The others of its family.
    pub fn relatives(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        let others = (0..).zip(self.numbers.iter()).filter(move |&(other, _)| other != vertex);
        others.filter(move |(_, family)| **family == self.numbers[vertex as usize]).map(|it| it.0)
    }
}

/// What the swap of classes that turns `from` into its relative `to` makes of another position.
/// All three are tidied.
pub fn swapped(puzzle: &Puzzle, from: &Position, to: &Position, other: &Position) -> Position {
    let (occupants, mut image) = (puzzle.occupants(to), other.clone());
    for (block, &corner) in from.iter().enumerate() {
        let first_cell = corner + puzzle.class_of(block).shape.cells()[0];
        image[occupants[first_cell].expect("relatives cover the same cells")] = other[block];
    }
    image
}
