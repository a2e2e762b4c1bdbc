//! Every position of a small board, by its distance from the target.

use slide_model::Size;

use super::{GAP, Numbers, Rng, neighbours, ordered};
use crate::memory::{MemoryPool, TrackedVec};
use crate::{Budget, Limit};

/// 2×5 has 1,814,400 positions, and the next board 132 times as many.
pub const MOST_CELLS: usize = 10;

/// Four bits for each cell.
type Packed = u64;

pub struct DistanceTable<'a> {
    cells: usize,
    layers: Vec<TrackedVec<'a, Packed>>,
}

impl<'a> DistanceTable<'a> {
    /// Goes no further than `most` moves.
    pub fn take(
        size: Size,
        most: u32,
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let (cells, neighbours) = (size.area(), neighbours(size));
        let target = ordered(size).iter().rfold(0, |rest, &tile| rest << 4 | Packed::from(tile));
        let mut layers = vec![TrackedVec::filled(memory, 1, target)?];
        for depth in 0..most as usize {
            budget.check()?;
            // Every move changes the parity, so a position is new unless it is one layer back.
            let before = depth.checked_sub(1).map_or(&[][..], |before| &layers[before]);
            let mut found = TrackedVec::new(memory);
            for &position in layers[depth].iter() {
                let gap = (0..cells).take_while(|&cell| number(position, cell) != GAP).count();
                for &from in &neighbours[gap] {
                    let tile = Packed::from(number(position, from));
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

    pub fn count_from(&self, least: u32) -> usize {
        self.layers.iter().skip(least as usize).map(|layer| layer.len()).sum()
    }

    /// Removes a position. Each length is as likely as any other that still has one.
    pub fn draw(&mut self, least: u32, rng: &mut Rng) -> Numbers {
        let far_enough = self.layers.iter_mut().skip(least as usize);
        let mut stocked: Vec<_> = far_enough.filter(|layer| !layer.is_empty()).collect();
        let layer = stocked.swap_remove(rng.below(stocked.len()));
        let (chosen, last) = (rng.below(layer.len()), layer.len() - 1);
        let position = layer[chosen];
        layer[chosen] = layer[last];
        layer.truncate(last);
        (0..self.cells).map(|cell| number(position, cell)).collect()
    }
}

fn number(position: Packed, cell: usize) -> u16 {
    (position >> (4 * cell) & 15) as u16
}
