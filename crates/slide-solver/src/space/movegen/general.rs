//! Move generation with bitboards, for any board and any metric.

use std::sync::Arc;

use slide_model::Metric;

use super::generator::{BoxedGenerator, MoveGenerator};
use super::masks::MoveMasks;
use crate::bits::set_bits;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::try_reserve;
use crate::memory::{MemoryPool, Reservation};
use crate::space::bitboard::{Bitboard, WideBitboard, with_bitboard};
use crate::space::key::{Field, Key};
use crate::space::layout::Layout;
use crate::space::place::{NOWHERE, PlaceId};
use crate::space::state_space::StateSpace;
use crate::space::symmetry::PlaceSymmetry;

pub fn new_generator<'a, const N: usize>(
    space: StateSpace<'a>,
    memory: &'a MemoryPool,
    budget: &Budget,
) -> Result<BoxedGenerator<'a, N>, Limit> {
    // Only boards of over 128 cells have such wide keys, so no other bitboard need be compiled.
    if const { N > 32 } {
        GeneralGenerator::<WideBitboard, N>::boxed(space, memory, budget)
    } else {
        with_bitboard!(space.layout.bits, B => GeneralGenerator::<B, N>::boxed(space, memory, budget))
    }
}

/// What all the forks of a generator share.
struct Precomputed<'a, B: Bitboard> {
    masks: Vec<MoveMasks<B>>,
    _memory: Reservation<'a>,
}

impl<'a, B: Bitboard> Precomputed<'a, B> {
    fn new(layout: &Layout, memory: &'a MemoryPool, budget: &Budget) -> Result<Self, Limit> {
        let mut reservation = memory.reserve(layout.places.len() * size_of::<MoveMasks<B>>())?;
        let mut masks = Vec::new();
        try_reserve(&mut masks, layout.places.len())?;
        for group in &layout.groups {
            budget.check()?;
            let shape = &layout.puzzle.classes()[group.class].shape;
            reservation.grow(group.places.len() * 5 * B::heap_bytes(shape.cells().len()))?;
            masks.extend(MoveMasks::of_group(layout, group));
        }
        Ok(Self { masks, _memory: reservation })
    }
}

/// The mask lets the compiler drop the bounds check where the result indexes an array of four.
#[inline(always)]
fn directions_in(mask: u32) -> impl Iterator<Item = usize> {
    set_bits(mask).map(|direction| direction & 3)
}

/// The parent's image under one symmetry.
struct View<'a, const N: usize> {
    symmetry: &'a PlaceSymmetry,
    key: Key<N>,
    places: Vec<PlaceId>,
    /// For each slot of the parent, the slot that its block has in the image.
    slots: Vec<usize>,
    /// Scratch space for sorting. An entry is a place in its high half and a slot in its low half.
    order: Vec<u64>,
}

impl<const N: usize> View<'_, N> {
    #[inline(always)]
    fn update(&mut self, layout: &Layout, parent: &[PlaceId]) {
        for (slot, (&place, &nearby)) in parent.iter().zip(&self.symmetry.slots).enumerate() {
            self.order[nearby] =
                u64::from(self.symmetry.places[place as usize]) << 32 | slot as u64;
        }
        // Each entry is already within its group, so insertion sort has little to do.
        for unsorted in 1..self.order.len() {
            let mut at = unsorted;
            while at > 0 && self.order[at - 1] > self.order[at] {
                self.order.swap(at - 1, at);
                at -= 1;
            }
        }
        for (slot, (&entry, place)) in self.order.iter().zip(&mut self.places).enumerate() {
            *place = (entry >> 32) as PlaceId;
            self.slots[entry as u32 as usize] = slot;
        }
        self.key = layout.packing.pack(&self.places);
    }
}

/// Moves the block in this slot to another place. `places` is the unpacked key. The fields that the
/// block passes shift by one slot, so that the places stay sorted.
#[inline(always)]
fn move_block<const N: usize>(
    key: &mut Key<N>,
    fields: &[Field],
    places: &[PlaceId],
    mut slot: usize,
    to: PlaceId,
) {
    while slot > 0 && places[slot - 1] > to {
        key.replace(fields[slot], places[slot], places[slot - 1]);
        slot -= 1;
    }
    if places[slot] < to {
        while slot + 1 < places.len() && places[slot + 1] < to {
            key.replace(fields[slot], places[slot], places[slot + 1]);
            slot += 1;
        }
    }
    key.replace(fields[slot], places[slot], to);
}

struct GeneralGenerator<'a, B: Bitboard, const N: usize> {
    space: StateSpace<'a>,
    precomputed: Arc<Precomputed<'a, B>>,
    pool: &'a MemoryPool,
    places: Vec<PlaceId>,
    occupied: B,
    views: Vec<View<'a, N>>,
    /// A finger move is found by a flood fill. For each place, this is the number of the last fill
    /// that visited it, so nothing need be cleared between fills.
    visited_in: Vec<u64>,
    flood_fill: u64,
    stack: Vec<PlaceId>,
    _memory: Reservation<'a>,
}

impl<'a, B: Bitboard + 'a, const N: usize> GeneralGenerator<'a, B, N> {
    fn boxed(
        space: StateSpace<'a>,
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<BoxedGenerator<'a, N>, Limit> {
        let precomputed = Arc::new(Precomputed::new(space.layout, memory, budget)?);
        Ok(Box::new(Self::new(space, precomputed, memory)?))
    }

    fn new(
        space: StateSpace<'a>,
        precomputed: Arc<Precomputed<'a, B>>,
        pool: &'a MemoryPool,
    ) -> Result<Self, Limit> {
        let (blocks, places) = (space.layout.start.len(), space.layout.places.len());
        // The last parent's children can exceed the caller's batch size, so reserve room for them.
        let memory = pool
            .reserve(places * size_of::<u64>() + 2 * space.max_children() * size_of::<Key<N>>())?;
        let mut views = Vec::new();
        for symmetry in space.symmetries {
            views.push(View {
                symmetry,
                key: Key::NONE,
                places: vec![0; blocks],
                slots: vec![0; blocks],
                order: vec![0; blocks],
            });
        }
        Ok(Self {
            space,
            precomputed,
            pool,
            places: vec![0; blocks],
            occupied: B::empty(space.layout.bits),
            views,
            visited_in: vec![0; places],
            flood_fill: 0,
            stack: Vec::new(),
            _memory: memory,
        })
    }

    /// Unpacks the key into the places, the occupied cells and the views.
    #[inline(always)]
    fn load(&mut self, key: &Key<N>) {
        self.occupied.clear();
        for (place, &field) in self.places.iter_mut().zip(&self.space.layout.packing.fields) {
            *place = key.place(field);
            self.occupied.toggle(&self.precomputed.masks[*place as usize].cells);
        }
        self.views.iter_mut().for_each(|view| view.update(self.space.layout, &self.places));
    }

    /// Appends the moves in which one block moves, which is all of them unless the metric is multi.
    #[inline(always)]
    fn move_single_blocks(&mut self, parent: &Key<N>, metric: Metric, children: &mut Vec<Key<N>>) {
        self.load(parent);
        let (masks, fields) = (&self.precomputed.masks[..], &self.space.layout.packing.fields[..]);
        let Self { places, occupied, views, visited_in, flood_fill, stack, .. } = self;
        for (slot, &from) in places.iter().enumerate() {
            let here = &masks[from as usize];
            let directions = here.clear_directions(occupied);
            if directions == 0 {
                continue;
            }
            let mut add_child = |to: PlaceId| {
                let mut child = *parent;
                move_block(&mut child, fields, places, slot, to);
                for view in views.iter() {
                    let (mut image, to) = (view.key, view.symmetry.places[to as usize]);
                    move_block(&mut image, fields, &view.places, view.slots[slot], to);
                    if image < child {
                        child = image;
                    }
                }
                children.push(child);
            };
            match metric {
                Metric::Unit | Metric::Multi => {
                    directions_in(directions).for_each(|direction| add_child(here.next[direction]));
                }
                Metric::Straight => {
                    occupied.toggle(&here.cells);
                    for direction in directions_in(directions) {
                        let mut at = here.next[direction];
                        add_child(at);
                        while masks[at as usize].next[direction] != NOWHERE
                            && !occupied.intersects(&masks[at as usize].entered[direction])
                        {
                            at = masks[at as usize].next[direction];
                            add_child(at);
                        }
                    }
                    occupied.toggle(&here.cells);
                }
                Metric::Finger => {
                    occupied.toggle(&here.cells);
                    *flood_fill += 1;
                    visited_in[from as usize] = *flood_fill;
                    stack.push(from);
                    while let Some(at) = stack.pop() {
                        let here = &masks[at as usize];
                        for to in directions_in(here.clear_directions(occupied))
                            .map(|direction| here.next[direction])
                        {
                            if to != NOWHERE
                                && std::mem::replace(&mut visited_in[to as usize], *flood_fill)
                                    != *flood_fill
                            {
                                stack.push(to);
                                add_child(to);
                            }
                        }
                    }
                    occupied.toggle(&here.cells);
                }
            }
        }
    }

    /// Appends the moves of the multi metric, in which a line of tiles steps in the same direction.
    fn push_lines(&mut self, parent: &Key<N>, children: &mut Vec<Key<N>>) {
        for direction in 0..4 {
            let mut key = *parent;
            loop {
                self.load(&key);
                let masks_of = |slot: usize| &self.precomputed.masks[self.places[slot] as usize];
                let can_step =
                    |&slot: &usize| !self.occupied.intersects(&masks_of(slot).entered[direction]);
                let Some(slot) = (0..self.places.len()).find(can_step) else { break };
                let to = masks_of(slot).next[direction];
                move_block(&mut key, &self.space.layout.packing.fields, &self.places, slot, to);
                children.push(key);
            }
        }
    }
}

impl<'a, B: Bitboard + 'a, const N: usize> MoveGenerator<'a, N> for GeneralGenerator<'a, B, N> {
    fn expand(
        &mut self,
        parents: &[Key<N>],
        children: &mut Vec<Key<N>>,
        batch_size: usize,
    ) -> usize {
        for (expanded, parent) in parents.iter().enumerate() {
            if children.len() >= batch_size {
                return expanded;
            }
            match self.space.metric {
                Metric::Multi => self.push_lines(parent, children),
                metric => self.move_single_blocks(parent, metric, children),
            }
        }
        parents.len()
    }

    fn canonicalize(&mut self, key: &mut Key<N>) {
        self.load(key);
        for view in &self.views {
            if view.key < *key {
                *key = view.key;
            }
        }
    }

    fn fork(&self) -> Result<BoxedGenerator<'a, N>, Limit> {
        Ok(Box::new(Self::new(self.space, Arc::clone(&self.precomputed), self.pool)?))
    }
}
