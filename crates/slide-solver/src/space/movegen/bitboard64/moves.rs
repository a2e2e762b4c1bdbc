//! The moves of a batch. For each block, they are a flood fill of its places in all the parents at once.

use std::ops::Range;

use super::tables::Tables;
use crate::bits::set_bits;
use crate::space::key::Field;
use crate::space::movegen::parent_batch::{Column, MAX_PARENTS, ParentBatch};
use crate::space::movegen::place_table::{NUMBERS, number_in};
use crate::space::state_space::StateSpace;

#[derive(Clone, Copy, Default)]
pub struct Move {
    parent: u8,
    to: u8,
}

impl Move {
    #[inline(always)]
    pub fn parent(self) -> usize {
        self.parent as usize % MAX_PARENTS
    }

    /// The number of the place at which it ends.
    #[inline(always)]
    pub fn to(self) -> usize {
        self.to as usize % NUMBERS
    }
}

pub struct MoveList {
    /// Those of one slot are together.
    moves: Vec<Move>,
    /// Where the moves of each slot begin, and then how many there are in all.
    starts: Vec<usize>,
    /// The parents in which the fill goes on.
    unfinished: [u8; MAX_PARENTS],
    /// For each parent, the cells of the other blocks.
    others: Column,
    /// For each parent, the numbers that the block has reached and not yet been listed at.
    unlisted: Column,
    /// For each parent, the numbers that the block has not reached, and might in one move.
    unreached: Column,
}

impl MoveList {
    pub fn bytes(space: StateSpace, parents: usize) -> usize {
        size_of::<Self>() + parents * space.max_children() * size_of::<Move>()
    }

    pub fn new(space: StateSpace, parents: usize) -> Self {
        Self {
            moves: vec![Move::default(); parents * space.max_children()],
            starts: vec![0; space.layout.start.len() + 1],
            unfinished: [0; MAX_PARENTS],
            others: [0; MAX_PARENTS],
            unlisted: [0; MAX_PARENTS],
            unreached: [0; MAX_PARENTS],
        }
    }

    #[inline(always)]
    pub fn all(&self) -> &[Move] {
        &self.moves[..self.starts[self.starts.len() - 1]]
    }

    #[inline(always)]
    pub fn of_slot(&self, slot: usize) -> Range<usize> {
        self.starts[slot]..self.starts[slot + 1]
    }

    #[inline(always)]
    pub fn find<const N: usize>(&mut self, parents: &ParentBatch<N>, tables: &Tables) {
        let mut end = 0;
        for (slot, &field) in tables.space.layout.packing.fields.iter().enumerate() {
            let movable =
                in_which_can_move(parents, field, tables) & !parents.in_which_is_used(slot);
            let mut count = movable.count_ones() as usize;
            if count > 0 {
                self.take_first_steps(movable, parents, field, tables);
            }
            while count > 0 {
                (end, count) = (end + count, self.list_one_each(end, count, field, tables));
            }
            self.starts[slot + 1] = end;
        }
    }

    #[inline(always)]
    fn take_first_steps<const N: usize>(
        &mut self,
        movable: u64,
        parents: &ParentBatch<N>,
        field: Field,
        tables: &Tables,
    ) {
        let (cells, entered, next) =
            (tables.cells.of(field), tables.entered.of(field), tables.next.of(field));
        let (in_range, words) = (tables.in_range.of(field), parents.words_of(field));
        for (parent, entry) in set_bits(movable).zip(&mut self.unfinished) {
            let (from, occupied) = (number_in(words[parent], field), parents.occupied[parent]);
            let reached = next[from][entered[from].index_of_clear(occupied)];
            debug_assert_ne!(reached, 0, "a clear direction has a step");
            *entry = parent as u8;
            self.others[parent] = occupied ^ cells[from];
            (self.unlisted[parent], self.unreached[parent]) = (reached, in_range[from] & !reached);
        }
    }

    /// Lists one move in each unfinished parent, and steps on from its end. Returns how many are left.
    #[inline(always)]
    fn list_one_each(
        &mut self,
        first: usize,
        count: usize,
        field: Field,
        tables: &Tables,
    ) -> usize {
        let (entered, next, mut left) = (tables.entered.of(field), tables.next.of(field), 0);
        for (index, listed) in self.moves[first..first + count].iter_mut().enumerate() {
            let parent = self.unfinished[index % MAX_PARENTS] as usize % MAX_PARENTS;
            let unlisted = self.unlisted[parent];
            let to = unlisted.trailing_zeros() as usize % NUMBERS;
            *listed = Move { parent: parent as u8, to: to as u8 };
            let directions = entered[to].index_of_clear(self.others[parent]);
            let reached = next[to][directions] & self.unreached[parent];
            self.unreached[parent] ^= reached;
            self.unlisted[parent] = unlisted & unlisted.wrapping_sub(1) | reached;
            self.unfinished[left % MAX_PARENTS] = parent as u8;
            left += usize::from(self.unlisted[parent] != 0);
        }
        left
    }
}

/// A bit for each parent in which the block with this field can take a step.
#[inline(always)]
fn in_which_can_move<const N: usize>(
    parents: &ParentBatch<N>,
    field: Field,
    tables: &Tables,
) -> u64 {
    let (entered, words, mut movable) = (tables.entered.of(field), parents.words_of(field), 0);
    for parent in (0..parents.len()).rev() {
        let entered = &entered[number_in(words[parent], field)];
        movable = 2 * movable + u64::from(entered.clear_directions(parents.occupied[parent]) != 0);
    }
    movable
}
