//! The paths of a beam, with prefix compression: each is stored as the length that it shares with
//! the path before it, and the rest.
//!
//! The paths differ only near their ends, so one board can visit them all in a few steps each. A
//! state thus costs the same on any size of board.

use super::undo_board::{CellIndex, UndoBoard};
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::tracked_vec::TrackedVec;

pub struct Paths<'a> {
    entries: TrackedVec<'a, CompressedPath>,
    tails: TrackedVec<'a, CellIndex>,
}

#[derive(Clone, Copy)]
struct CompressedPath {
    shared: u32,
    start: u32,
    end: u32,
}

impl<'a> Paths<'a> {
    pub fn new(memory: &'a MemoryPool) -> Self {
        Self { entries: TrackedVec::new(memory), tails: TrackedVec::new(memory) }
    }

    pub fn clear(&mut self) {
        self.entries.truncate(0);
        self.tails.truncate(0);
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Adds the board's path, whose first `shared` cells are the same as in the last path added.
    #[inline(always)]
    pub fn push(&mut self, board: &UndoBoard, shared: usize) -> Result<(), Limit> {
        let start = self.tails.len() as u32;
        board.path()[shared..].iter().try_for_each(|&index| self.tails.push(index))?;
        self.entries.push(CompressedPath {
            shared: shared as u32,
            start,
            end: self.tails.len() as u32,
        })
    }

    /// Forgets the steps that all the paths share, up to this length. The board must have taken
    /// them.
    pub fn drop_common_prefix(&mut self, max_length: usize) {
        let [first, others @ ..] = &mut self.entries[..] else { return };
        let whole = (first.shared + first.end - first.start).min(max_length as u32);
        let prefix =
            others.iter().map(|entry| entry.shared).fold(whole, u32::min).max(first.shared);
        first.start += prefix - first.shared;
        first.shared = prefix;
    }

    /// Moves the board to a path from the one before it. Returns the length that they share.
    #[inline(always)]
    pub fn visit(&self, index: usize, board: &mut UndoBoard) -> Result<usize, Limit> {
        let CompressedPath { shared, start, end } = self.entries[index];
        board.rewind(shared as usize);
        board.follow(&self.tails[start as usize..end as usize])?;
        Ok(shared as usize)
    }
}
