//! Lists the moves of an unpacked state, with bitboards, for any board.
//! It is for puzzles in which every step goes one cell.

use std::sync::Arc;

use slide_model::Metric;

use super::lister::{BoxedLister, Move, MoveLister};
use super::masks::MaskTable;
use crate::bits::set_bits;
use crate::limit::Limit;
use crate::memory::{MemoryPool, Reservation};
use crate::space::bitboard::Bitboard;
use crate::space::place::{NOWHERE, PlaceId};

/// The mask lets the compiler drop the bounds check where the result indexes an array of four.
#[inline(always)]
fn directions_in(mask: u32) -> impl Iterator<Item = usize> {
    set_bits(mask).map(|direction| direction & 3)
}

pub struct StepLister<'a, B: Bitboard> {
    precomputed: Arc<MaskTable<'a, B>>,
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

impl<'a, B: Bitboard + 'a> StepLister<'a, B> {
    pub fn boxed(
        precomputed: Arc<MaskTable<'a, B>>,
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
            Metric::Unit | Metric::Multi | Metric::Pushes => {}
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

impl<'a, B: Bitboard + 'a> MoveLister<'a> for StepLister<'a, B> {
    fn list(&mut self, state: &[PlaceId], metric: Metric, moves: &mut Vec<Move>) {
        self.precomputed.load(state, &mut self.occupied);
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
        self.precomputed.load(state, &mut self.occupied);
        let directions =
            self.precomputed.masks[state[slot] as usize].clear_directions(&self.occupied);
        self.add_moves(slot as u32, state[slot], directions, metric, moves);
    }

    fn fork(&self) -> Result<BoxedLister<'a>, Limit> {
        Self::boxed(Arc::clone(&self.precomputed), self.pool)
    }
}
