//! Breadth-first search from the target that lists every position of a small board by its distance.

use slide_model::Size;

use super::numbers::{GAP, Numbers, neighbours, ordered};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::rng::Rng;
use crate::tracked_vec::TrackedVec;

/// A 2×5 board has 1,814,400 positions, and the next larger board has 132 times as many.
pub const MAX_LISTED_CELLS: usize = 10;

/// A position, with four bits for the number on each cell.
type PackedPosition = u64;

pub struct DistanceTable<'a> {
    cells: usize,
    layers: Vec<TrackedVec<'a, PackedPosition>>,
}

impl<'a> DistanceTable<'a> {
    /// Lists the positions that are at most `max_length` moves from the target.
    pub fn build(
        size: Size,
        max_length: u32,
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let (cells, neighbours) = (size.area(), neighbours(size));
        let target =
            ordered(size).iter().rfold(0, |rest, &tile| rest << 4 | PackedPosition::from(tile));
        let mut layers = vec![TrackedVec::filled(memory, 1, target)?];
        for depth in 0..max_length as usize {
            budget.check()?;
            // Every move changes the parity, so a position is new unless it is one layer back.
            let before = depth.checked_sub(1).map_or(&[][..], |before| &layers[before]);
            let mut found = TrackedVec::new(memory);
            for &position in layers[depth].iter() {
                let gap = (0..cells).take_while(|&cell| number(position, cell) != GAP).count();
                for &from in &neighbours[gap] {
                    let tile = PackedPosition::from(number(position, from));
                    let next = position ^ tile << (4 * from) ^ tile << (4 * gap);
                    if before.binary_search(&next).is_err() {
                        found.push(next)?;
                    }
                }
            }
            if found.is_empty() {
                break;
            }
            found.sort_unstable();
            let mut layer = TrackedVec::new(memory);
            found.chunk_by(|a, b| a == b).try_for_each(|copies| layer.push(copies[0]))?;
            layers.push(layer);
        }
        Ok(Self { cells, layers })
    }

    pub fn greatest_length(&self) -> u32 {
        self.layers.len() as u32 - 1
    }

    pub fn count_from(&self, min_length: u32) -> usize {
        self.layers.iter().skip(min_length as usize).map(|layer| layer.len()).sum()
    }

    /// Removes and returns a random position. Every length that still has a position is equally
    /// likely.
    pub fn draw(&mut self, min_length: u32, rng: &mut Rng) -> Numbers {
        let far_enough = self.layers.iter_mut().skip(min_length as usize);
        let mut non_empty: Vec<_> = far_enough.filter(|layer| !layer.is_empty()).collect();
        let layer = non_empty.swap_remove(rng.below(non_empty.len()));
        let (chosen, last) = (rng.below(layer.len()), layer.len() - 1);
        let position = layer[chosen];
        layer[chosen] = layer[last];
        layer.truncate(last);
        (0..self.cells).map(|cell| number(position, cell)).collect()
    }
}

fn number(position: PackedPosition, cell: usize) -> u16 {
    (position >> (4 * cell) & 15) as u16
}
