//! Brings a few tiles home without fail, by a best-first search that sees only them and the gap.
//!
//! It forgets nothing, so it gets out of the corners in which a beam is stuck.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};

use super::score::moves_to_bring;
use super::walk::{Square, Walk};
use crate::memory::MemoryPool;
use crate::{Budget, Limit};

/// For a state's entries in the map and the heap, and their spare capacity.
const STATE_BYTES: usize = 128;

/// The squares of the gap and of up to three tiles. Those not used stay on the border.
type State = [Square; 4];

/// The open squares must allow it.
pub fn settle(
    walk: &mut Walk,
    tiles: &[Square],
    memory: &MemoryPool,
    budget: &Budget,
) -> Result<(), Limit> {
    if tiles.iter().all(|&tile| walk.gap() != tile && walk.tile_on(tile) == tile) {
        return Ok(());
    }
    let mut start: State = [walk.gap(), 0, 0, 0];
    start[1..].iter_mut().zip(tiles).for_each(|(square, &tile)| *square = walk.find(tile));
    let mut reservation = memory.reserve(0)?;
    let mut parents = HashMap::from([(start, start)]);
    let mut queue = BinaryHeap::from([Reverse((0, 0, start))]);
    let end = loop {
        budget.check()?;
        let Reverse((_, steps, state)) = queue.pop().expect("the tiles can reach their homes");
        if state[1..].starts_with(tiles) {
            break state;
        }
        let neighbours = walk.offsets().map(|offset| state[0].wrapping_add_signed(offset));
        for gap in neighbours.into_iter().filter(|&square| walk.is_open(square)) {
            let mut next = state.map(|square| if square == gap { state[0] } else { square });
            next[0] = gap;
            if let Entry::Vacant(entry) = parents.entry(next) {
                reservation.grow(STATE_BYTES)?;
                entry.insert(state);
                let each = tiles.iter().zip(&next[1..]);
                let left: u32 = each.map(|(&tile, &at)| moves_to_bring(walk, tile, at, gap)).sum();
                queue.push(Reverse((steps + 1 + 2 * left, steps + 1, next)));
            }
        }
    };
    let back = std::iter::successors(Some(end), |state| Some(parents[state]));
    let gaps: Vec<Square> =
        back.take_while(|&state| state != start).map(|state| state[0]).collect();
    gaps.into_iter().rev().try_for_each(|gap| walk.step(gap))
}
