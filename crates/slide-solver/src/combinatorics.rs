//! Counting formulas that the tile theory and the state graph share.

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
