//! Lists the moves of an unpacked state in a puzzle that has gliders, dockers or exits.

use std::sync::Arc;

use slide_model::{Metric, Motion};

use super::lister::{BoxedLister, Move, MoveLister};
use super::masks::{MaskTable, MoveMasks};
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::space::bitboard::Bitboard;
use crate::space::layout::Layout;
use crate::space::place::{NOWHERE, PlaceId};
use crate::tracked_vec::TrackedVec;

pub struct GlideLister<'a, B: Bitboard> {
    layout: &'a Layout<'a>,
    table: Arc<MaskTable<'a, B>>,
    pool: &'a MemoryPool,
    /// The motion of the block in each slot.
    motions: Vec<Motion>,
    occupied: B,
    /// For each place, the number of the last search that reached it, so that no move is listed
    /// twice and nothing need be cleared between searches.
    reached_in: TrackedVec<'a, u64>,
    searches: u64,
}

impl<'a, B: Bitboard + 'a> GlideLister<'a, B> {
    pub fn boxed(
        layout: &'a Layout<'a>,
        table: Arc<MaskTable<'a, B>>,
        pool: &'a MemoryPool,
    ) -> Result<BoxedLister<'a>, Limit> {
        Ok(Box::new(Self {
            motions: layout.start.iter().map(|&place| layout.class_at(place).motion).collect(),
            occupied: B::empty(table.bits),
            reached_in: TrackedVec::filled(pool, table.masks.len(), 0)?,
            searches: 0,
            layout,
            table,
            pool,
        }))
    }

    #[inline(always)]
    fn add_moves(&mut self, slot: usize, from: PlaceId, metric: Metric, moves: &mut Vec<Move>) {
        let (masks, reached_in) = (&self.table.masks[..], &mut self.reached_in[..]);
        self.occupied.toggle(&masks[from as usize].cells);
        self.searches += 1;
        let (search, motion) = (self.searches, self.motions[slot]);
        let block = LiftedBlock { layout: self.layout, masks, others: &self.occupied, motion };
        reached_in[from as usize] = search;
        let mut add = |to: PlaceId, moves: &mut Vec<Move>| {
            if std::mem::replace(&mut reached_in[to as usize], search) != search {
                moves.push(Move { slot: slot as u32, to });
            }
        };
        let steps_go_on = metric == Metric::Straight && motion == Motion::Stepwise;
        let (mut origin, mut done) = (Some(from), moves.len());
        while let Some(at) = origin {
            for direction in 0..4 {
                let mut end = block.step(at, direction);
                while let Some(to) = end {
                    add(to, moves);
                    end = if steps_go_on { block.step(to, direction) } else { None };
                }
            }
            origin = moves.get(done).filter(|_| metric == Metric::Finger).map(|next| next.to);
            done += 1;
        }
        self.occupied.toggle(&masks[from as usize].cells);
    }
}

/// A block that has been taken off the bitboard, so that it is not in its own way.
struct LiftedBlock<'b, B: Bitboard> {
    layout: &'b Layout<'b>,
    masks: &'b [MoveMasks<B>],
    others: &'b B,
    motion: Motion,
}

impl<B: Bitboard> LiftedBlock<'_, B> {
    /// Where one step ends, or `None` if it is illegal.
    #[inline(always)]
    fn step(&self, from: PlaceId, direction: usize) -> Option<PlaceId> {
        let mut at = from;
        loop {
            let here = &self.masks[at as usize];
            if here.next[direction] == NOWHERE {
                let may_stop = self.motion != Motion::Dock || self.layout.is_out(at);
                return (may_stop && at != from).then_some(at);
            }
            if self.others.intersects(&here.entered[direction]) {
                return (at != from).then_some(at);
            }
            at = here.next[direction];
            if self.motion == Motion::Stepwise {
                return Some(at);
            }
        }
    }
}

impl<'a, B: Bitboard + 'a> MoveLister<'a> for GlideLister<'a, B> {
    fn list(&mut self, state: &[PlaceId], metric: Metric, moves: &mut Vec<Move>) {
        self.table.load(state, &mut self.occupied);
        for (slot, &place) in state.iter().enumerate() {
            self.add_moves(slot, place, metric, moves);
        }
    }

    fn list_for(&mut self, state: &[PlaceId], slot: usize, metric: Metric, moves: &mut Vec<Move>) {
        self.table.load(state, &mut self.occupied);
        self.add_moves(slot, state[slot], metric, moves);
    }

    fn fork(&self) -> Result<BoxedLister<'a>, Limit> {
        Self::boxed(self.layout, Arc::clone(&self.table), self.pool)
    }
}
