//! Every placement of a puzzle's blocks. The first cell that is not yet decided is either left
//! empty or becomes the first cell of some block, so each placement comes up exactly once.

use crate::memory::MemoryPool;
use crate::space::bitboard::{Bitboard, with_bitboard};
use crate::space::layout::{Layout, PlaceId};
use crate::{Budget, Limit};

type Visit<'a> = &'a mut dyn FnMut(&[PlaceId]) -> Result<(), Limit>;

/// Visits each configuration as a sorted list of places.
pub fn for_each(
    layout: &Layout,
    memory: &MemoryPool,
    budget: &Budget,
    visit: Visit,
) -> Result<(), Limit> {
    let area: usize =
        layout.start.iter().map(|&place| layout.class_at(place).shape.cells().len()).sum();
    with_bitboard!(layout.bits, B => {
        let _memory = memory.reserve(2 * layout.places.len() * size_of::<ChosenRoute<B>>())?;
        let mut choices: Vec<Vec<ChosenRoute<B>>> = (0..layout.bits).map(|_| Vec::new()).collect();
        for (id, place) in (0..).zip(&layout.places) {
            let first = layout.covered_bits(id).next().unwrap_or(0) as usize;
            choices[first].push(ChosenRoute { place: id, group: place.group, cells: B::area(layout.covered_bits(id)) });
        }
        let mut filler = Filler {
            choices: &choices,
            unfilled: layout.groups.iter().map(|group| group.slots.clone()).collect(),
            state: vec![0; layout.start.len()],
            occupied: B::empty(layout.bits),
            tries: 0,
            budget,
            visit,
        };
        filler.fill(0, layout.start.len(), layout.bits - area)
    })
}

struct ChosenRoute<B: Bitboard> {
    place: PlaceId,
    group: u32,
    cells: B::Area,
}

struct Filler<'a, 'v, B: Bitboard> {
    /// For each cell, the places that start on it.
    choices: &'a [Vec<ChosenRoute<B>>],
    /// For each group, the slots that have no place yet.
    unfilled: Vec<std::ops::Range<usize>>,
    state: Vec<PlaceId>,
    occupied: B,
    tries: u32,
    budget: &'a Budget,
    visit: Visit<'v>,
}

impl<B: Bitboard> Filler<'_, '_, B> {
    fn fill(&mut self, first_cell: usize, blocks: usize, mut gaps: usize) -> Result<(), Limit> {
        self.tries = self.tries.wrapping_add(1);
        if self.tries.is_multiple_of(1024) {
            self.budget.check()?;
        }
        if blocks == 0 {
            return (self.visit)(&self.state);
        }
        for cell in first_cell..self.choices.len() {
            if self.occupied.has(cell) {
                continue;
            }
            for choice in &self.choices[cell] {
                let group = choice.group as usize;
                if !self.unfilled[group].is_empty() && !self.occupied.meets(&choice.cells) {
                    self.state[self.unfilled[group].start] = choice.place;
                    self.unfilled[group].start += 1;
                    self.occupied.toggle(&choice.cells);
                    self.fill(cell + 1, blocks - 1, gaps)?;
                    self.occupied.toggle(&choice.cells);
                    self.unfilled[group].start -= 1;
                }
            }
            let Some(fewer) = gaps.checked_sub(1) else { break };
            gaps = fewer;
        }
        Ok(())
    }
}
