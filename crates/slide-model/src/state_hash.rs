//! Zobrist hashing, by which the player finds its position on a map.

use crate::geometry::Cell;
use crate::puzzle::Puzzle;

/// It is the same for positions that differ only by swapping interchangeable blocks, on every machine.
pub fn state_hash(puzzle: &Puzzle, position: &[Cell]) -> u32 {
    let mixed = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hashes = puzzle.blocks().iter().zip(position).map(|(block, corner)| {
        let bits =
            (block.class as u64 + 1) << 32 | (corner.row as u64) << 16 | corner.column as u64;
        (mixed(mixed(mixed(bits))) >> 32) as u32
    });
    hashes.fold(0, u32::wrapping_add)
}
