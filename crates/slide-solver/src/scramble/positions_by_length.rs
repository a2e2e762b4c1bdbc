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

pub struct PositionsByLength<'a> {
    size: Size,
    layers: Vec<TrackedVec<'a, PackedPosition>>,
}

impl<'a> PositionsByLength<'a> {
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
        Ok(Self { size, layers })
    }

    pub fn greatest_length(&self) -> u32 {
        self.layers.len() as u32 - 1
    }

    /// How many positions are at least this far from the target. Mirror images count once.
    pub fn count_from(&self, min_length: u32) -> usize {
        let Size { rows, columns } = self.size;
        let is_first =
            |&&it: &&PackedPosition| rows != columns || it <= transposed(it, rows as usize);
        self.layers
            .iter()
            .skip(min_length as usize)
            .map(|layer| layer.iter().filter(is_first).count())
            .sum()
    }

    /// Removes and returns a random position of this length, if one is left.
    pub fn draw(&mut self, length: u32, rng: &mut Rng) -> Option<Numbers> {
        let layer = &mut self.layers[length as usize];
        let (last, chosen) = (layer.len().checked_sub(1)?, rng.below(layer.len()));
        let position = layer[chosen];
        layer[chosen] = layer[last];
        layer.truncate(last);
        Some((0..self.size.area()).map(|cell| number(position, cell)).collect())
    }
}

fn number(position: PackedPosition, cell: usize) -> u16 {
    (position >> (4 * cell) & 15) as u16
}

/// The image in the main diagonal of a square board, renumbered so that it has the same target.
fn transposed(position: PackedPosition, side: usize) -> PackedPosition {
    let image = |cell: usize| cell % side * side + cell / side;
    let tiles =
        (0..side * side).map(|cell| (cell, number(position, cell))).filter(|it| it.1 != GAP);
    tiles
        .map(|(cell, tile)| {
            (image(usize::from(tile) - 1) as PackedPosition + 1) << (4 * image(cell))
        })
        .sum()
}
