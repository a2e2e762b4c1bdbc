//! Lists the moves of an unpacked state where one block moves at a time, but not always back: with
//! gliders, dockers, exits, holes, locks and layers.

use std::sync::Arc;

use slide_model::{Cell, Class, Departures, Direction, KeyId, Metric, Motion};

use super::lister::{BoxedLister, Move, MoveLister};
use super::masks::{MaskTable, MoveMasks};
use super::step_ends::StepEnds;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::space::bitboard::Bitboard;
use crate::space::layout::Layout;
use crate::space::place::{NOWHERE, PlaceId};
use crate::tracked_vec::TrackedVec;

pub struct GlideLister<'a, B: Bitboard> {
    layout: &'a Layout<'a>,
    table: Arc<MaskTable<'a, B>>,
    ends: Arc<TrackedVec<'a, StepEnds>>,
    pool: &'a MemoryPool,
    /// The class of the block in each slot.
    classes: Vec<&'a Class>,
    /// The frozen blocks, if the puzzle has conditions. They have no slot, but may be keys.
    frozen: Option<Vec<(Option<KeyId>, Cell)>>,
    occupied: B,
    departures: Departures,
    /// For each place, the number of the last search that reached it, so that no move is listed
    /// twice and nothing need be cleared between searches.
    reached_in: TrackedVec<'a, u64>,
    searches: u64,
}

impl<'a, B: Bitboard + 'a> GlideLister<'a, B> {
    pub fn boxed(
        layout: &'a Layout<'a>,
        table: Arc<MaskTable<'a, B>>,
        ends: Arc<TrackedVec<'a, StepEnds>>,
        pool: &'a MemoryPool,
    ) -> Result<BoxedLister<'a>, Limit> {
        let puzzle = layout.puzzle;
        let has_conditions =
            puzzle.classes().iter().any(|class| class.conditions().next().is_some());
        let frozen = (0..layout.frozen.len()).filter(|&block| layout.frozen[block]);
        Ok(Box::new(Self {
            classes: layout.start.iter().map(|&place| layout.class_at(place)).collect(),
            frozen: has_conditions
                .then(|| frozen.map(|it| (puzzle.class_of(it).key, puzzle.start()[it])).collect()),
            occupied: B::empty(table.bits),
            departures: Departures::default(),
            reached_in: TrackedVec::filled(pool, table.masks.len(), 0)?,
            searches: 0,
            layout,
            table,
            ends,
            pool,
        }))
    }

    #[inline(always)]
    fn load(&mut self, state: &[PlaceId]) {
        self.table.load(state, &mut self.occupied);
        if let Some(frozen) = &self.frozen {
            let corners = state.iter().map(|&place| self.layout.corner(place));
            self.departures = Departures::of(
                self.classes
                    .iter()
                    .map(|class| class.key)
                    .zip(corners)
                    .chain(frozen.iter().copied()),
            );
        }
    }

    #[inline(always)]
    fn add_moves(&mut self, slot: usize, from: PlaceId, metric: Metric, moves: &mut Vec<Move>) {
        if !self.classes[slot].locks.iter().all(|lock| lock.holds(self.departures)) {
            return;
        }
        // Most puzzles have no such ends, and their loop is compiled without the tests for them.
        match self.ends.is_empty() {
            true => self.search::<false>(slot, from, metric, moves),
            false => self.search::<true>(slot, from, metric, moves),
        }
    }

    #[inline(always)]
    fn search<const HAS_ENDS: bool>(
        &mut self,
        slot: usize,
        from: PlaceId,
        metric: Metric,
        moves: &mut Vec<Move>,
    ) {
        let (masks, reached_in) = (&self.table.masks[..], &mut self.reached_in[..]);
        self.occupied.toggle(&masks[from as usize].cells);
        self.searches += 1;
        let (search, class) = (self.searches, self.classes[slot]);
        let block = LiftedBlock {
            layout: self.layout,
            masks,
            ends: &self.ends,
            others: &self.occupied,
            departures: &self.departures,
            motion: class.motion,
        };
        reached_in[from as usize] = search;
        let mut add = |to: PlaceId, moves: &mut Vec<Move>| {
            if std::mem::replace(&mut reached_in[to as usize], search) != search {
                moves.push(Move { slot: slot as u32, to });
            }
        };
        let group = self.layout.places[from as usize].group;
        // The block that comes out of this one takes no part in this move.
        let is_own =
            |place: PlaceId| !HAS_ENDS || self.layout.places[place as usize].group == group;
        // Only rough ground lets a glider go on the same way.
        let steps_go_on =
            metric == Metric::Straight && (HAS_ENDS || class.motion == Motion::Stepwise);
        let (mut origin, mut done) = (Some(from), moves.len());
        while let Some(at) = origin {
            for direction in (0..4).filter(|_| is_own(at)) {
                let mut end = block.step::<HAS_ENDS>(at, direction);
                while let Some(to) = end {
                    add(to, moves);
                    end = if steps_go_on && is_own(to) {
                        block.step::<HAS_ENDS>(to, direction)
                    } else {
                        None
                    };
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
    ends: &'b [StepEnds],
    others: &'b B,
    departures: &'b Departures,
    motion: Motion,
}

impl<B: Bitboard> LiftedBlock<'_, B> {
    /// Where one step ends, or `None` if it is illegal.
    #[inline(always)]
    fn step<const HAS_ENDS: bool>(&self, from: PlaceId, direction: usize) -> Option<PlaceId> {
        let mut at = from;
        loop {
            let (here, ends) =
                (&self.masks[at as usize], HAS_ENDS.then(|| &self.ends[at as usize]));
            let is_shut = || {
                ends.is_some_and(|it| it.has_door[direction]) && !self.has_open_exit(at, direction)
            };
            if here.next[direction] == NOWHERE || is_shut() {
                let may_stop = self.motion != Motion::Dock || self.layout.is_out(at);
                let is_barred = ends.is_some_and(|it| it.is_barred[direction]);
                return (may_stop && !is_barred && at != from).then_some(at);
            }
            if self.others.intersects(&here.entered[direction]) {
                return (at != from).then_some(at);
            }
            at = here.next[direction];
            match ends {
                Some(ends) if ends.revealed != NOWHERE && self.layout.is_out(at) => {
                    return Some(ends.revealed);
                }
                Some(ends) if ends.stops[direction] => return Some(at),
                _ if self.motion == Motion::Stepwise => return Some(at),
                _ => {}
            }
        }
    }

    fn has_open_exit(&self, place: PlaceId, direction: usize) -> bool {
        let (corner, board) = (self.layout.corner(place), self.layout.puzzle.board().size());
        let mut exits =
            self.layout.class_at(place).exits_at(corner, Direction::ALL[direction], board);
        exits.any(|exit| exit.is_open(|| *self.departures))
    }
}

impl<'a, B: Bitboard + 'a> MoveLister<'a> for GlideLister<'a, B> {
    fn list(&mut self, state: &[PlaceId], metric: Metric, moves: &mut Vec<Move>) {
        self.load(state);
        for (slot, &place) in state.iter().enumerate() {
            self.add_moves(slot, place, metric, moves);
        }
    }

    fn list_for(&mut self, state: &[PlaceId], slot: usize, metric: Metric, moves: &mut Vec<Move>) {
        self.load(state);
        self.add_moves(slot, state[slot], metric, moves);
    }

    fn fork(&self) -> Result<BoxedLister<'a>, Limit> {
        Self::boxed(self.layout, Arc::clone(&self.table), Arc::clone(&self.ends), self.pool)
    }
}
