//! Counting formulas and permutation parity, which several engines share.

use num_bigint::BigUint;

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
