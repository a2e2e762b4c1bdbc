//! Positions as three bitboards that say nothing of which blocks there are, and their moves.
//!
//! Only a block beside a gap can move. Eight such cells at a time grow into their blocks, side by
//! side in one vector, so a position costs the same however many blocks it has.

use std::array::from_fn;

use multiversion::multiversion;
use slide_model::{Direction, Metric, Size};

use super::Tiling;
use crate::space::key::Key;

/// Two gaps, each with its four directions.
const LANES: usize = 8;

/// A set of directions.
pub type Ways = u8;

pub const UP_OR_LEFT: Ways = 1 << Direction::Up as u8 | 1 << Direction::Left as u8;

/// A bit for each cell, in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Planes {
    pub gaps: u32,
    /// Cells that are of one block with their neighbour on that side.
    pub right: u32,
    pub down: u32,
}

impl Planes {
    #[inline(always)]
    pub fn key(self) -> Key<2> {
        Key([u64::from(self.gaps) | u64::from(self.right) << 32, self.down.into()])
    }

    #[inline(always)]
    pub fn of(&Key([first, second]): &Key<2>) -> Self {
        Self { gaps: first as u32, right: (first >> 32) as u32, down: second as u32 }
    }
}

/// A board's geometry. Each array is by lane, and so by direction twice over.
pub struct Frame {
    pub size: Size,
    pub cells: u32,
    metric: Metric,
    /// The cells from which there is no step that way, and none the other way.
    edge: [u32; LANES],
    back_edge: [u32; LANES],
    /// A step shifts bits up by the one and down by the other.
    raise: [u32; LANES],
    lower: [u32; LANES],
}

impl Frame {
    pub fn new(size: Size, metric: Metric) -> Self {
        let edge = |way: Direction| {
            let cells = size.cells().filter(|cell| !size.contains(cell.step(way)));
            cells.map(|cell| 1 << size.index(cell)).sum()
        };
        let stride = |way: Direction| way.offset().row * size.columns + way.offset().column;
        let ways: [Direction; LANES] = from_fn(|lane| Direction::ALL[lane % 4]);
        Self {
            size,
            cells: u32::MAX >> (32 - size.area()),
            metric,
            edge: ways.map(edge),
            back_edge: ways.map(Direction::opposite).map(edge),
            raise: ways.map(|way| stride(way).max(0) as u32),
            lower: ways.map(|way| (-stride(way)).max(0) as u32),
        }
    }

    /// The cells one step on. Those at the edge fall off.
    #[inline(always)]
    pub fn shifted(&self, cells: u32, way: usize) -> u32 {
        (cells & !self.edge[way]).wrapping_shl(self.raise[way]).wrapping_shr(self.lower[way])
    }

    /// The joins within a block that covers these cells.
    pub fn joins(&self, cells: u32) -> Planes {
        let joined = |way: Direction| cells & self.shifted(cells, way as usize);
        Planes { gaps: 0, right: joined(Direction::Left), down: joined(Direction::Up) }
    }

    pub fn tiling(&self, planes: Planes) -> Tiling {
        Tiling::new(self.size, |cell| {
            let bit = 1 << self.size.index(cell) & !planes.gaps;
            (bit != 0).then(|| self.blocks_on(planes, [bit]))
        })
    }

    /// Grows each set of cells until it is whole blocks.
    #[inline(always)]
    fn blocks_on<const L: usize>(&self, planes: Planes, mut blocks: [u32; L]) -> [u32; L] {
        let (Planes { right, down, .. }, row) = (planes, self.size.columns as u32);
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

    /// The position after the block's step, and the cells that it enters: none if it cannot.
    #[inline(always)]
    fn step(&self, from: Planes, block: u32, way: usize) -> (Planes, u32) {
        let moved = |plane: u32| plane & !block | self.shifted(plane & block, way);
        let there = self.shifted(block, way);
        let is_clear = block & self.edge[way] | there & !(block | from.gaps) == 0;
        let gaps = (from.gaps | block) & !there;
        let to = Planes { gaps, right: moved(from.right), down: moved(from.down) };
        (to, there & !block & u32::from(is_clear).wrapping_neg())
    }

    /// Appends the positions one move on, some perhaps twice. Returns the ways that blocks can go.
    #[inline(always)]
    pub fn moves(&self, from: Planes, children: &mut Vec<Key<2>>) -> Ways {
        let (mut untried, mut ways) = (from.gaps, 0);
        while untried != 0 {
            let pair = [(); 2].map(|()| {
                let gap = untried & untried.wrapping_neg();
                untried ^= gap;
                gap
            });
            let gaps: [u32; LANES] = from_fn(|lane| pair[lane / 4]);
            let behind = |lane: usize| {
                let gap = gaps[lane] & !self.back_edge[lane];
                gap.wrapping_shl(self.lower[lane]).wrapping_shr(self.raise[lane]) & !from.gaps
            };
            let blocks: [u32; LANES] = self.blocks_on(from, from_fn(behind));
            // A block that enters several gaps moves in the lane of the first.
            let is_legal = |lane: usize| {
                let (_, entered) = self.step(from, blocks[lane], lane);
                entered & entered.wrapping_neg() & gaps[lane] != 0
            };
            let mut legal =
                (0..LANES).fold(0, |legal, lane| legal | u8::from(is_legal(lane)) << lane);
            ways |= (legal | legal >> 4) & 0b1111;
            while legal != 0 {
                let lane = legal.trailing_zeros() as usize % LANES;
                legal &= legal - 1;
                match self.metric {
                    Metric::Unit => children.push(self.step(from, blocks[lane], lane).0.key()),
                    _ => self.slide(from, blocks[lane], lane % 4, children),
                }
            }
        }
        ways
    }

    /// Appends where a longer move can end that begins with this step.
    #[inline(never)]
    fn slide(&self, from: Planes, block: u32, way: usize, children: &mut Vec<Key<2>>) {
        let mut visited = block & block.wrapping_neg();
        self.slide_on(from, block, way, &mut visited, children);
    }

    fn slide_on(
        &self,
        from: Planes,
        block: u32,
        way: usize,
        visited: &mut u32,
        children: &mut Vec<Key<2>>,
    ) {
        let ((to, entered), block) = (self.step(from, block, way), self.shifted(block, way));
        let first_cell = block & block.wrapping_neg();
        if entered != 0 && *visited & first_cell == 0 {
            *visited |= first_cell;
            children.push(to.key());
            for onward in (0..4).filter(|&onward| onward == way || self.metric == Metric::Finger) {
                self.slide_on(to, block, onward, visited, children);
            }
        }
    }
}

/// Appends the children of all the parents, and for each the ways in which its blocks can go.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn expand(frame: &Frame, parents: &[Key<2>], children: &mut Vec<Key<2>>, ways: &mut [Ways]) {
    for (parent, ways) in parents.iter().zip(ways) {
        *ways = frame.moves(Planes::of(parent), children);
    }
}
