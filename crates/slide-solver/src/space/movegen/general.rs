//! Move generation for any board. Whether a block can step is one test of a prepared area against the bitboard.

use std::sync::Arc;

use slide_model::{Cell, Direction, Metric};

use crate::bits::set_bits;
use crate::memory::{MemoryPool, Reservation};
use crate::space::bitboard::{Bitboard, with_bitboard};
use crate::space::key::{Field, Key};
use crate::space::layout::{Layout, NOWHERE, PlaceId};
use crate::space::rules::{Expand, Rules};
use crate::space::symmetry::Mirror;
use crate::{Budget, Limit};

pub fn general<'a, const N: usize>(
    rules: Rules<'a>,
    memory: &'a MemoryPool,
    budget: &Budget,
) -> Result<Box<dyn Expand<'a, N> + 'a>, Limit> {
    with_bitboard!(rules.layout.bits, B => {
        let stands = Arc::new(Stands::<B>::new(rules.layout, memory, budget)?);
        Ok(Box::new(Expander::new(rules, stands, memory)?))
    })
}

/// A place, ready for testing.
struct Stand<B: Bitboard> {
    /// The cells that a step needs empty, by [`Direction`].
    entering: [B::Area; 4],
    cells: B::Area,
    next: [PlaceId; 4],
}

impl<B: Bitboard> Stand<B> {
    /// A bit for each direction in which the way is clear.
    #[inline(always)]
    fn clear_ways(&self, occupied: &B) -> u32 {
        (0..4).map(|way| u32::from(!occupied.meets(&self.entering[way])) << way).sum()
    }
}

struct Stands<'a, B: Bitboard> {
    each: Vec<Stand<B>>,
    _memory: Reservation<'a>,
}

impl<'a, B: Bitboard> Stands<'a, B> {
    fn new(layout: &Layout, memory: &'a MemoryPool, budget: &Budget) -> Result<Self, Limit> {
        let mut reservation = memory.reserve(layout.places.len() * size_of::<Stand<B>>())?;
        let mut each = Vec::new();
        each.try_reserve_exact(layout.places.len()).map_err(|_| Limit::Memory)?;
        for group in &layout.groups {
            budget.check()?;
            let shape = &layout.puzzle.classes()[group.class].shape;
            reservation.grow(group.places.len() * 5 * B::heap_bytes(shape.cells().len()))?;
            let entered: [Vec<Cell>; 4] = Direction::ALL.map(|way| shape.entered_by(way).collect());
            for place in group.places.clone() {
                let (corner, next) = (layout.corner(place), layout.places[place as usize].next);
                let entering = std::array::from_fn(|way| match next[way] {
                    NOWHERE => B::never_free(),
                    _ => B::area(entered[way].iter().map(|&offset| layout.bit_of[corner + offset])),
                });
                each.push(Stand { entering, cells: B::area(layout.covered_bits(place)), next });
            }
        }
        Ok(Self { each, _memory: reservation })
    }
}

/// The mask lets the compiler drop the bounds check where the result indexes an array of four.
#[inline(always)]
fn directions_in(mask: u32) -> impl Iterator<Item = usize> {
    set_bits(mask).map(|direction| direction & 3)
}

/// The parent as seen in one mirror.
struct View<'a, const N: usize> {
    mirror: &'a Mirror,
    key: Key<N>,
    places: Vec<PlaceId>,
    /// The slot here of the block in each slot of the parent.
    slots: Vec<usize>,
    order: Vec<u64>,
}

impl<const N: usize> View<'_, N> {
    #[inline(always)]
    fn look_at(&mut self, layout: &Layout, parent: &[PlaceId]) {
        for (slot, (&place, &near)) in parent.iter().zip(&self.mirror.slots).enumerate() {
            self.order[near] = u64::from(self.mirror.places[place as usize]) << 32 | slot as u64;
        }
        // Already sorted but for a few neighbours, which suits insertion.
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

/// The key of the state in which the block in this slot has gone to another place.
#[inline(always)]
fn moved<const N: usize>(
    mut key: Key<N>,
    fields: &[Field],
    places: &[PlaceId],
    mut slot: usize,
    to: PlaceId,
) -> Key<N> {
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
    key
}

struct Expander<'a, B: Bitboard, const N: usize> {
    rules: Rules<'a>,
    stands: Arc<Stands<'a, B>>,
    pool: &'a MemoryPool,
    places: Vec<PlaceId>,
    occupied: B,
    views: Vec<View<'a, N>>,
    /// For each place, the number of the last flood that reached it.
    flooded: Vec<u64>,
    floods: u64,
    shore: Vec<PlaceId>,
    _memory: Reservation<'a>,
}

impl<'a, B: Bitboard + 'a, const N: usize> Expander<'a, B, N> {
    fn new(
        rules: Rules<'a>,
        stands: Arc<Stands<'a, B>>,
        pool: &'a MemoryPool,
    ) -> Result<Self, Limit> {
        let (blocks, places) = (rules.layout.start.len(), rules.layout.places.len());
        // One parent's children can overshoot whatever the caller has room for.
        let memory = pool
            .reserve(places * size_of::<u64>() + 2 * rules.most_children() * size_of::<Key<N>>())?;
        let view = |mirror| View {
            mirror,
            key: Key::NONE,
            places: vec![0; blocks],
            slots: vec![0; blocks],
            order: vec![0; blocks],
        };
        Ok(Self {
            rules,
            stands,
            pool,
            places: vec![0; blocks],
            occupied: B::empty(rules.layout.bits),
            views: rules.mirrors.iter().map(view).collect(),
            flooded: vec![0; places],
            floods: 0,
            shore: Vec::new(),
            _memory: memory,
        })
    }

    #[inline(always)]
    fn load(&mut self, key: &Key<N>) {
        self.occupied.clear();
        for (place, &field) in self.places.iter_mut().zip(&self.rules.layout.packing.fields) {
            *place = key.place(field);
            self.occupied.toggle(&self.stands.each[*place as usize].cells);
        }
        self.views.iter_mut().for_each(|view| view.look_at(self.rules.layout, &self.places));
    }

    /// Appends the moves of one block at a time, which are all that most metrics have.
    #[inline(always)]
    fn slide(&mut self, parent: &Key<N>, metric: Metric, children: &mut Vec<Key<N>>) {
        self.load(parent);
        let (stands, fields) = (&self.stands.each[..], &self.rules.layout.packing.fields[..]);
        let Self { places, occupied, views, flooded, floods, shore, .. } = self;
        for (slot, &from) in places.iter().enumerate() {
            let stand = &stands[from as usize];
            let ways = stand.clear_ways(occupied);
            if ways == 0 {
                continue;
            }
            let mut arrive = |to: PlaceId| {
                let images = views.iter().map(|view| {
                    moved(
                        view.key,
                        fields,
                        &view.places,
                        view.slots[slot],
                        view.mirror.places[to as usize],
                    )
                });
                children.push(images.fold(moved(*parent, fields, places, slot, to), Key::min));
            };
            match metric {
                Metric::Unit | Metric::Multi => {
                    directions_in(ways).for_each(|way| arrive(stand.next[way]));
                }
                Metric::Straight => {
                    occupied.toggle(&stand.cells);
                    for way in directions_in(ways) {
                        let mut at = stand.next[way];
                        arrive(at);
                        while stands[at as usize].next[way] != NOWHERE
                            && !occupied.meets(&stands[at as usize].entering[way])
                        {
                            at = stands[at as usize].next[way];
                            arrive(at);
                        }
                    }
                    occupied.toggle(&stand.cells);
                }
                Metric::Finger => {
                    occupied.toggle(&stand.cells);
                    *floods += 1;
                    flooded[from as usize] = *floods;
                    shore.push(from);
                    while let Some(at) = shore.pop() {
                        let here = &stands[at as usize];
                        for to in directions_in(here.clear_ways(occupied)).map(|way| here.next[way])
                        {
                            if to != NOWHERE
                                && std::mem::replace(&mut flooded[to as usize], *floods) != *floods
                            {
                                shore.push(to);
                                arrive(to);
                            }
                        }
                    }
                    occupied.toggle(&stand.cells);
                }
            }
        }
    }

    /// Appends the moves that push a line of tiles: the same direction, again and again.
    fn push_lines(&mut self, parent: &Key<N>, children: &mut Vec<Key<N>>) {
        for way in 0..4 {
            let mut key = *parent;
            loop {
                self.load(&key);
                let stand_of = |slot: usize| &self.stands.each[self.places[slot] as usize];
                let can_step = |&slot: &usize| !self.occupied.meets(&stand_of(slot).entering[way]);
                let Some(slot) = (0..self.places.len()).find(can_step) else { break };
                key = moved(
                    key,
                    &self.rules.layout.packing.fields,
                    &self.places,
                    slot,
                    stand_of(slot).next[way],
                );
                children.push(key);
            }
        }
    }
}

impl<'a, B: Bitboard + 'a, const N: usize> Expand<'a, N> for Expander<'a, B, N> {
    fn expand(&mut self, parents: &[Key<N>], children: &mut Vec<Key<N>>, enough: usize) -> usize {
        for (taken, parent) in parents.iter().enumerate() {
            if children.len() >= enough {
                return taken;
            }
            match self.rules.metric {
                Metric::Multi => self.push_lines(parent, children),
                metric => self.slide(parent, metric, children),
            }
        }
        parents.len()
    }

    fn canonical(&mut self, key: &Key<N>) -> Key<N> {
        self.load(key);
        self.views.iter().map(|view| view.key).fold(*key, Key::min)
    }

    fn twin(&self) -> Result<Box<dyn Expand<'a, N> + 'a>, Limit> {
        Ok(Box::new(Self::new(self.rules, Arc::clone(&self.stands), self.pool)?))
    }
}
