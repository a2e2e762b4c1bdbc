//! A symmetry of the board, applied to bitboards with a lookup table for each byte.

use slide_model::{Cell, Direction, Size, Symmetry};

use super::movegen::{Directions, UP_OR_LEFT};
use super::position::BitPosition;
use crate::bits::set_bits;

pub struct BitSymmetry {
    pub transposes: bool,
    /// If no block can step in any of these directions, the image of the position is a sink.
    pub sink_directions: Directions,
    /// One permutation for each bitboard of a position: `gaps`, `right` and `down`.
    permutations: Box<[BitPermutation; 3]>,
}

impl BitSymmetry {
    pub fn new(symmetry: Symmetry, size: Size) -> Self {
        // The bit that joins two cells belongs to the first of them in reading order.
        let permutation = |offset: Cell| {
            BitPermutation::new(|bit| {
                let ends = [size.cell(bit), size.cell(bit) + offset];
                let images =
                    size.contains(ends[1]).then(|| ends.map(|end| symmetry.cell(end, size)));
                images.map_or(0, |[a, b]| 1 << size.index(a.min(b)))
            })
        };
        let maps_up_or_left =
            |direction: &Direction| UP_OR_LEFT >> symmetry.direction(*direction) as u8 & 1 == 1;
        let offsets = [Cell::default(), Direction::Right.offset(), Direction::Down.offset()];
        Self {
            transposes: symmetry.direction(Direction::Up).is_horizontal(),
            sink_directions: Direction::ALL
                .into_iter()
                .filter(maps_up_or_left)
                .map(|direction| 1 << direction as u8)
                .sum(),
            permutations: Box::new(offsets.map(permutation)),
        }
    }

    pub fn image(&self, position: BitPosition) -> BitPosition {
        let [gaps, right, down] = &*self.permutations;
        let (across, along) = (right.apply(position.right), down.apply(position.down));
        let (right, down) = if self.transposes { (along, across) } else { (across, along) };
        BitPosition { gaps: gaps.apply(position.gaps), right, down }
    }
}

struct BitPermutation([[u32; 256]; 4]);

impl BitPermutation {
    fn new(image: impl Fn(usize) -> u32) -> Self {
        let images: [u32; 32] = std::array::from_fn(image);
        Self(std::array::from_fn(|byte| {
            std::array::from_fn(|bits| set_bits(bits).map(|bit| images[8 * byte + bit]).sum())
        }))
    }

    fn apply(&self, bits: u32) -> u32 {
        self.0
            .iter()
            .zip(bits.to_le_bytes())
            .fold(0, |all, (table, byte)| all | table[byte as usize])
    }
}
