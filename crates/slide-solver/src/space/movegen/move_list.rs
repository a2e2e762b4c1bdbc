//! Lists the moves of an unpacked state, with bitboards, for any board.

use std::sync::Arc;

use slide_model::Metric;

use super::masks::MoveMasks;
use crate::bits::set_bits;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::{MemoryPool, Reservation, try_reserve};
use crate::space::bitboard::{Bitboard, with_bitboard};
use crate::space::layout::Layout;
use crate::space::place::{NOWHERE, PlaceId};

/// The block in this slot of a state goes to this place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    pub slot: u32,
    pub to: PlaceId,
}

pub type BoxedLister<'a> = Box<dyn MoveLister<'a> + 'a>;

/// A state is a place for each slot, and need not be sorted.
pub trait MoveLister<'a>: Send + Sync {
    /// Appends the moves in which one block moves. For `multi`, those are the single steps.
    fn list(&mut self, state: &[PlaceId], metric: Metric, moves: &mut Vec<Move>);

    /// The same for the block in one slot.
    fn list_for(&mut self, state: &[PlaceId], slot: usize, metric: Metric, moves: &mut Vec<Move>);

    /// A lister for another thread, which shares the precomputed masks with this one.
    fn fork(&self) -> Result<BoxedLister<'a>, Limit>;
}

pub fn new_lister<'a>(
    layout: &'a Layout<'a>,
    memory: &'a MemoryPool,
    budget: &Budget,
) -> Result<BoxedLister<'a>, Limit> {
    with_bitboard!(layout.bits, B => {
        Lister::<B>::boxed(Arc::new(Precomputed::new(layout, memory, budget)?), memory)
    })
}

/// What all the forks of a lister share.
struct Precomputed<'a, B: Bitboard> {
    masks: Vec<MoveMasks<B>>,
    bits: usize,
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
        Ok(Self { masks, bits: layout.bits, _memory: reservation })
    }
}

/// The mask lets the compiler drop the bounds check where the result indexes an array of four.
#[inline(always)]
fn directions_in(mask: u32) -> impl Iterator<Item = usize> {
    set_bits(mask).map(|direction| direction & 3)
}

struct Lister<'a, B: Bitboard> {
    precomputed: Arc<Precomputed<'a, B>>,
    pool: &'a MemoryPool,
    occupied: B,
    /// Scratch space for the slots whose blocks can move, each with its directions.
    movable: Vec<(u32, u32)>,
    /// A finger move is found by a flood fill. For each place, this is the number of the last fill
    /// that visited it, so nothing need be cleared between fills.
    visited_in: Vec<u64>,
    flood_fill: u64,
    _memory: Reservation<'a>,
}

impl<'a, B: Bitboard + 'a> Lister<'a, B> {
    fn boxed(
        precomputed: Arc<Precomputed<'a, B>>,
        pool: &'a MemoryPool,
    ) -> Result<BoxedLister<'a>, Limit> {
        let places = precomputed.masks.len();
        Ok(Box::new(Self {
            _memory: pool.reserve(places * size_of::<u64>())?,
            occupied: B::empty(precomputed.bits),
            movable: Vec::new(),
            visited_in: vec![0; places],
            flood_fill: 0,
            precomputed,
            pool,
        }))
    }

    #[inline(always)]
    fn load(&mut self, state: &[PlaceId]) {
        self.occupied.clear();
        state
            .iter()
            .for_each(|&place| self.occupied.toggle(&self.precomputed.masks[place as usize].cells));
    }

    /// `directions` are those in which the block can take a first step.
    #[inline(always)]
    fn add_moves(
        &mut self,
        slot: u32,
        from: PlaceId,
        directions: u32,
        metric: Metric,
        moves: &mut Vec<Move>,
    ) {
        let Self { precomputed, occupied, visited_in, flood_fill, .. } = self;
        let masks = &precomputed.masks[..];
        let (here, mut done) = (&masks[from as usize], moves.len());
        directions_in(directions)
            .for_each(|direction| moves.push(Move { slot, to: here.next[direction] }));
        match metric {
            Metric::Unit | Metric::Multi => {}
            Metric::Straight => {
                occupied.toggle(&here.cells);
                for direction in directions_in(directions) {
                    let mut at = &masks[here.next[direction] as usize];
                    while at.next[direction] != NOWHERE
                        && !occupied.intersects(&at.entered[direction])
                    {
                        moves.push(Move { slot, to: at.next[direction] });
                        at = &masks[at.next[direction] as usize];
                    }
                }
                occupied.toggle(&here.cells);
            }
            Metric::Finger => {
                occupied.toggle(&here.cells);
                *flood_fill += 1;
                visited_in[from as usize] = *flood_fill;
                moves[done..].iter().for_each(|first| visited_in[first.to as usize] = *flood_fill);
                while let Some(&Move { to: at, .. }) = moves.get(done) {
                    done += 1;
                    let at = &masks[at as usize];
                    for to in directions_in(at.clear_directions(occupied))
                        .map(|direction| at.next[direction])
                    {
                        if to != NOWHERE
                            && std::mem::replace(&mut visited_in[to as usize], *flood_fill)
                                != *flood_fill
                        {
                            moves.push(Move { slot, to });
                        }
                    }
                }
                occupied.toggle(&here.cells);
            }
        }
    }
}

impl<'a, B: Bitboard + 'a> MoveLister<'a> for Lister<'a, B> {
    fn list(&mut self, state: &[PlaceId], metric: Metric, moves: &mut Vec<Move>) {
        self.load(state);
        self.movable.resize(state.len(), (0, 0));
        // Whether a block can move cannot be predicted, so this pass does not branch on it.
        let mut count = 0;
        for (slot, &place) in (0..).zip(state) {
            let directions =
                self.precomputed.masks[place as usize].clear_directions(&self.occupied);
            self.movable[count] = (slot, directions);
            count += usize::from(directions != 0);
        }
        for index in 0..count {
            let (slot, directions) = self.movable[index];
            self.add_moves(slot, state[slot as usize], directions, metric, moves);
        }
    }

    fn list_for(&mut self, state: &[PlaceId], slot: usize, metric: Metric, moves: &mut Vec<Move>) {
        self.load(state);
        let directions =
            self.precomputed.masks[state[slot] as usize].clear_directions(&self.occupied);
        self.add_moves(slot as u32, state[slot], directions, metric, moves);
    }

    fn fork(&self) -> Result<BoxedLister<'a>, Limit> {
        Self::boxed(Arc::clone(&self.precomputed), self.pool)
    }
}
