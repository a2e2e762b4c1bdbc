//! Weighted A* that brings a few tiles home, and sees only them and the gap.
//!
//! Unlike a beam it keeps every state, so it always succeeds, even where the beam makes no
//! progress.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};

use super::score::estimate_steps_home;
use super::undo_board::{CellIndex, UndoBoard};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::MemoryPool;

/// The memory for a state's entries in the map and the heap, with their spare capacity.
const STATE_BYTES: usize = 128;

/// The cells of the gap and of up to three tiles. Unused entries are 0, a cell of the border.
type State = [CellIndex; 4];

/// The tiles must be able to reach their homes through the cells that are not locked.
pub fn bring_home(
    board: &mut UndoBoard,
    tiles: &[CellIndex],
    memory: &MemoryPool,
    budget: &Budget,
) -> Result<(), Limit> {
    if tiles.iter().all(|&tile| board.gap() != tile && board.tile_on(tile) == tile) {
        return Ok(());
    }
    let mut start: State = [board.gap(), 0, 0, 0];
    start[1..].iter_mut().zip(tiles).for_each(|(index, &tile)| *index = board.find(tile));
    let mut reservation = memory.reserve(0)?;
    let mut parents = HashMap::from([(start, start)]);
    let mut frontier = BinaryHeap::from([Reverse((0, 0, start))]);
    let end = loop {
        budget.check()?;
        let Reverse((_, steps, state)) = frontier.pop().expect("the tiles can reach their homes");
        if state[1..].starts_with(tiles) {
            break state;
        }
        let neighbours = board.offsets().map(|offset| state[0].wrapping_add_signed(offset));
        for gap in neighbours.into_iter().filter(|&index| board.is_open(index)) {
            let mut next = state.map(|index| if index == gap { state[0] } else { index });
            next[0] = gap;
            if let Entry::Vacant(entry) = parents.entry(next) {
                reservation.grow(STATE_BYTES)?;
                entry.insert(state);
                let each = tiles.iter().zip(&next[1..]);
                let left: u32 =
                    each.map(|(&tile, &at)| estimate_steps_home(board, tile, at, gap)).sum();
                frontier.push(Reverse((steps + 1 + 2 * left, steps + 1, next)));
            }
        }
    };
    let back = std::iter::successors(Some(end), |state| Some(parents[state]));
    let gaps: Vec<CellIndex> =
        back.take_while(|&state| state != start).map(|state| state[0]).collect();
    gaps.into_iter().rev().try_for_each(|gap| board.step(gap))
}
