//! Counting formulas and permutation parity, which several engines share.

use num_bigint::BigUint;
use slide_model::{Puzzle, Terrain};

use crate::proofs::OneBlockMoves;

/// The multinomial coefficient: the number of ways to put classes of 1×1 blocks on `cells` cells.
pub fn placements(cells: usize, class_sizes: &[usize]) -> BigUint {
    let mut count = BigUint::from(1_u8);
    let ordinals = class_sizes.iter().flat_map(|&size| 1..=size);
    for (free, ordinal) in (1..=cells).rev().zip(ordinals) {
        count *= free;
        if ordinal > 1 {
            count /= ordinal;
        }
    }
    count
}

/// The fewest swaps that sort a permutation, found by following its cycles. `homes` says where each
/// item belongs, and every entry must be `Some`.
pub fn swaps_to_sort(mut homes: Vec<Option<usize>>) -> u32 {
    let mut swaps = 0;
    for first in 0..homes.len() {
        let mut at = first;
        while let Some(next) = homes[at].take() {
            swaps += u32::from(next != first);
            at = next;
        }
    }
    swaps
}

/// Whether a permutation is even, given where each item belongs.
pub fn is_even(homes: impl Iterator<Item = usize>) -> bool {
    swaps_to_sort(homes.map(Some).collect()).is_multiple_of(2)
}

/// For 1×1 blocks on a board without gates or regions, the number of configurations is a multinomial.
pub fn configurations_by_formula(puzzle: &Puzzle) -> Option<BigUint> {
    let applies = OneBlockMoves::new(puzzle).is_some()
        && !puzzle.board().has(Terrain::Gate)
        && puzzle.classes().iter().all(|class| class.shape.is_single() && class.closed.is_empty());
    let sizes: Vec<usize> = puzzle.members().iter().map(Vec::len).collect();
    applies.then(|| placements(puzzle.board().open_cells().count(), &sizes))
}
