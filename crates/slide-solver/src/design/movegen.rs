//! Move generation on bitboards, for free blocks on a plain floor.
//!
//! Only a block beside a gap can move. Eight such cells at a time are flood-filled into their blocks,
//! in the lanes of one SIMD vector, so a position costs the same however many blocks it has.

use std::array::from_fn;

use multiversion::multiversion;
use slide_model::{Direction, Metric, Size};

use super::position::BitPosition;
use super::tiling::Tiling;
use crate::bits::set_bits;
use crate::space::key::Key;

/// A vector has a lane for each of the four directions from each of two gaps.
const LANES: usize = 8;

/// A set of directions, with a bit for each.
pub type Directions = u8;

pub const UP_OR_LEFT: Directions = 1 << Direction::Up as u8 | 1 << Direction::Left as u8;

/// A board's geometry. Each array is indexed by lane, so it lists the four directions twice.
pub struct BoardMasks {
    pub size: Size,
    pub cells: u32,
    metric: Metric,
    /// The cells from which there is no step in the lane's direction.
    edge: [u32; LANES],
    /// The same for the opposite direction.
    back_edge: [u32; LANES],
    /// A step shifts a bitboard by both of these amounts, of which one is zero.
    left_shift: [u32; LANES],
    right_shift: [u32; LANES],
}

impl BoardMasks {
    pub fn new(size: Size, metric: Metric) -> Self {
        let edge = |direction: Direction| {
            let cells = size.cells().filter(|cell| !size.contains(cell.step(direction)));
            cells.map(|cell| 1 << size.index(cell)).sum()
        };
        let stride = |direction: Direction| {
            direction.offset().row * size.columns + direction.offset().column
        };
        let directions: [Direction; LANES] = from_fn(|lane| Direction::ALL[lane % 4]);
        Self {
            size,
            cells: u32::MAX >> (32 - size.area()),
            metric,
            edge: directions.map(edge),
            back_edge: directions.map(Direction::opposite).map(edge),
            left_shift: directions.map(|direction| stride(direction).max(0) as u32),
            right_shift: directions.map(|direction| (-stride(direction)).max(0) as u32),
        }
    }

    /// The cells one step further in this direction. Those that would leave the board are dropped.
    #[inline(always)]
    pub fn shifted(&self, cells: u32, direction: usize) -> u32 {
        (cells & !self.edge[direction])
            .wrapping_shl(self.left_shift[direction])
            .wrapping_shr(self.right_shift[direction])
    }

    /// The `right` and `down` bits of a block that covers these cells.
    pub fn joins(&self, cells: u32) -> BitPosition {
        let joined = |direction: Direction| cells & self.shifted(cells, direction as usize);
        BitPosition { gaps: 0, right: joined(Direction::Left), down: joined(Direction::Up) }
    }

    pub fn tiling(&self, position: BitPosition) -> Tiling {
        Tiling::new(self.size, |cell| {
            let bit = 1 << self.size.index(cell) & !position.gaps;
            (bit != 0).then(|| self.blocks_on(position, [bit]))
        })
    }

    /// Grows each set of cells until it is whole blocks.
    #[inline(always)]
    fn blocks_on<const L: usize>(&self, position: BitPosition, mut blocks: [u32; L]) -> [u32; L] {
        let (BitPosition { right, down, .. }, row) = (position, self.size.columns as u32);
        let grown = |cells: u32| {
            let cells = cells | (cells & right) << 1 | cells >> 1 & right;
            cells | (cells & down).wrapping_shl(row) | cells.wrapping_shr(row) & down
        };
        blocks = blocks.map(grown);
        loop {
            let larger = blocks.map(grown);
            if (0..L).fold(0, |change, lane| change | larger[lane] ^ blocks[lane]) == 0 {
                return blocks;
            }
            blocks = larger;
        }
    }

    /// The position after the block's step, and the cells that it enters, which are none if it
    /// cannot make the step.
    #[inline(always)]
    fn step(&self, from: BitPosition, block: u32, direction: usize) -> (BitPosition, u32) {
        let moved = |bits: u32| bits & !block | self.shifted(bits & block, direction);
        let there = self.shifted(block, direction);
        let is_clear = block & self.edge[direction] | there & !(block | from.gaps) == 0;
        let gaps = (from.gaps | block) & !there;
        let to = BitPosition { gaps, right: moved(from.right), down: moved(from.down) };
        (to, there & !block & u32::from(is_clear).wrapping_neg())
    }

    /// Appends the positions that are one move away, some of them perhaps twice. Returns the
    /// directions in which some block can step.
    #[inline(always)]
    pub fn moves(&self, from: BitPosition, children: &mut Vec<Key<2>>) -> Directions {
        let (mut untried, mut directions) = (from.gaps, 0);
        while untried != 0 {
            let pair = [(); 2].map(|()| {
                let gap = untried & untried.wrapping_neg();
                untried ^= gap;
                gap
            });
            let gaps: [u32; LANES] = from_fn(|lane| pair[lane / 4]);
            let behind = |lane: usize| {
                let gap = gaps[lane] & !self.back_edge[lane];
                gap.wrapping_shl(self.right_shift[lane]).wrapping_shr(self.left_shift[lane])
                    & !from.gaps
            };
            let blocks: [u32; LANES] = self.blocks_on(from, from_fn(behind));
            // A block that enters several gaps moves in the lane of the first.
            let is_legal = |lane: usize| {
                let (_, entered) = self.step(from, blocks[lane], lane);
                entered & entered.wrapping_neg() & gaps[lane] != 0
            };
            let legal = (0..LANES).fold(0, |legal, lane| legal | u8::from(is_legal(lane)) << lane);
            directions |= (legal | legal >> 4) & 0b1111;
            for lane in set_bits(legal) {
                // The remainder lets the compiler drop the bounds checks.
                let lane = lane % LANES;
                match self.metric {
                    Metric::Unit => children.push(self.step(from, blocks[lane], lane).0.key()),
                    _ => self.slide(from, blocks[lane], lane % 4, children),
                }
            }
        }
        directions
    }

    /// Appends every position in which a move that begins with this step can end.
    #[inline(never)]
    fn slide(&self, from: BitPosition, block: u32, direction: usize, children: &mut Vec<Key<2>>) {
        let mut visited = block & block.wrapping_neg();
        self.slide_on(from, block, direction, &mut visited, children);
    }

    /// This recurses at most once for each of the 32 cells.
    fn slide_on(
        &self,
        from: BitPosition,
        block: u32,
        direction: usize,
        visited: &mut u32,
        children: &mut Vec<Key<2>>,
    ) {
        let ((to, entered), block) =
            (self.step(from, block, direction), self.shifted(block, direction));
        let first_cell = block & block.wrapping_neg();
        if entered != 0 && *visited & first_cell == 0 {
            *visited |= first_cell;
            children.push(to.key());
            for onward in
                (0..4).filter(|&onward| onward == direction || self.metric == Metric::Finger)
            {
                self.slide_on(to, block, onward, visited, children);
            }
        }
    }
}

/// Appends the children of all the parents, and notes the directions in which each can step.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn expand(
    board: &BoardMasks,
    parents: &[Key<2>],
    children: &mut Vec<Key<2>>,
    directions: &mut [Directions],
) {
    for (parent, directions) in parents.iter().zip(directions) {
        *directions = board.moves(BitPosition::from_key(parent), children);
    }
}
