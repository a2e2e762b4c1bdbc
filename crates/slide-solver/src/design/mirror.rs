//! A symmetry of the board, applied to bitboards a byte at a time.

use slide_model::{Cell, Direction, Size, Symmetry};

use super::frame::{Planes, UP_OR_LEFT, Ways};

pub struct Mirror {
    pub transposes: bool,
    /// A position whose blocks can go none of these ways has a sink for its image.
    pub downhill: Ways,
    /// For the gaps, the joins to the right and the joins down.
    shuffles: Box<[Shuffle; 3]>,
}

impl Mirror {
    pub fn new(symmetry: Symmetry, size: Size) -> Self {
        // A join belongs to the first of its two cells.
        let shuffle = |offset: Cell| {
            Shuffle::new(|bit| {
                let ends = [size.cell(bit), size.cell(bit) + offset];
                let images =
                    size.contains(ends[1]).then(|| ends.map(|end| symmetry.cell(end, size)));
                images.map_or(0, |[a, b]| 1 << size.index(a.min(b)))
            })
        };
        let is_downhill = |way: &Direction| UP_OR_LEFT >> symmetry.direction(*way) as u8 & 1 == 1;
        let offsets = [Cell::default(), Direction::Right.offset(), Direction::Down.offset()];
        Self {
            transposes: symmetry.direction(Direction::Up).is_horizontal(),
            downhill: Direction::ALL
                .into_iter()
                .filter(is_downhill)
                .map(|way| 1 << way as u8)
                .sum(),
            shuffles: Box::new(offsets.map(shuffle)),
        }
    }

    pub fn image(&self, planes: Planes) -> Planes {
        let [gaps, right, down] = &*self.shuffles;
        let (across, along) = (right.apply(planes.right), down.apply(planes.down));
        let (right, down) = if self.transposes { (along, across) } else { (across, along) };
        Planes { gaps: gaps.apply(planes.gaps), right, down }
    }
}

struct Shuffle([[u32; 256]; 4]);

impl Shuffle {
    fn new(image: impl Fn(usize) -> u32) -> Self {
        let images: [u32; 32] = std::array::from_fn(image);
        Self(std::array::from_fn(|byte| {
            std::array::from_fn(|bits| {
                (0..8).filter(|bit| bits >> bit & 1 == 1).map(|bit| images[8 * byte + bit]).sum()
            })
        }))
    }

    fn apply(&self, bits: u32) -> u32 {
        self.0
            .iter()
            .zip(bits.to_le_bytes())
            .fold(0, |all, (table, byte)| all | table[byte as usize])
    }
}
