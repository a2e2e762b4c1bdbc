//! The fewest sideways steps that the tiles of one kind need before they can all match.
//!
//! The tiles are taken to pass through all others, and to fall only when it suits them. Those that match
//! together are connected, so they can be split into stars: a centre with one to four tiles beside it.
//! The bound is the cheapest way to gather the tiles into stars. If there is none, the board is lost.

use std::collections::VecDeque;

use slide_model::{Board, Direction};

use super::bits::Bits;
use crate::bits::{mix_bits, set_bits};

/// The cost of what cannot be done. A sum saturates at it.
const NEVER: u8 = u8::MAX;

/// With more tiles of a kind than this, there are too many ways to split them.
const MAX_SPLIT_TILES: usize = 6;

/// No sum of so many distances may be taken for [`NEVER`], so each is capped at this.
const MAX_DISTANCE: u8 = (NEVER - 1) / MAX_SPLIT_TILES as u8;

/// A state shares the cells of most of its kinds with many others.
const CACHE_SLOTS: usize = 1 << 14;

pub struct KindBound<B, const CELLS: usize> {
    /// For a tile on each cell, the sideways steps to each cell.
    onto: Vec<[u8; CELLS]>,
    /// The same, to any cell beside that one.
    beside: Vec<[u8; CELLS]>,
    columns: usize,
    /// The bounds that were found last, by the hash of their cells.
    cache: Vec<(B, u8)>,
}

impl<B: Bits, const CELLS: usize> KindBound<B, CELLS> {
    pub fn new(board: &Board) -> Self {
        let size = board.size();
        let onto = Vec::from_iter((0..size.area()).map(|cell| sideways_steps(board, cell)));
        let beside = |steps: &[u8; CELLS]| {
            let mut beside = [NEVER; CELLS];
            for cell in size.cells() {
                let around = cell.neighbours().into_iter().filter(|&it| size.contains(it));
                beside[size.index(cell)] =
                    around.map(|it| steps[size.index(it)]).min().unwrap_or(NEVER);
            }
            beside
        };
        Self {
            beside: onto.iter().map(beside).collect(),
            onto,
            columns: size.columns as usize,
            cache: vec![(B::zero(), 0); CACHE_SLOTS],
        }
    }

    /// `None` if the tiles can never all match.
    #[inline(always)]
    pub fn of(&mut self, tiles: B) -> Option<u8> {
        let folded =
            (0..B::WORDS).fold(0, |hash, word| mix_bits(hash ^ (tiles >> (64 * word)).as_()));
        let slot = folded as usize % CACHE_SLOTS;
        if self.cache[slot].0 != tiles {
            self.cache[slot] = (tiles, self.compute(tiles));
        }
        Some(self.cache[slot].1).filter(|&bound| bound != NEVER)
    }

    #[inline(never)]
    fn compute(&self, tiles: B) -> u8 {
        let cells = Vec::from_iter(tiles.cells());
        let by_columns = self.by_columns(&cells);
        if cells.len() > MAX_SPLIT_TILES {
            let to_a_partner = |&one: &usize| {
                cells
                    .iter()
                    .filter(|&&it| it != one)
                    .map(|&other| self.star(&[one, other], 0b11))
                    .min()
            };
            return cells.iter().filter_map(to_a_partner).fold(by_columns, u8::max);
        }
        // For each subset of the tiles, the cost of gathering it into one star, and into any number.
        let (mut one_star, mut stars) = ([NEVER; 1 << MAX_SPLIT_TILES], [0; 1 << MAX_SPLIT_TILES]);
        let all = (1_usize << cells.len()) - 1;
        // A subset that leaves a single tile over is of no use.
        for subset in (1..=all).filter(|it| (all ^ it).count_ones() != 1 || *it == all) {
            if (2..=5).contains(&subset.count_ones()) {
                one_star[subset] = self.star(&cells, subset as u32);
            }
            let parts = std::iter::successors(Some(subset), |&part| {
                Some((part - 1) & subset).filter(|&it| it != 0)
            });
            stars[subset] = parts
                .map(|part| one_star[part].saturating_add(stars[subset ^ part]))
                .min()
                .unwrap_or(NEVER);
        }
        stars[all].max(by_columns)
    }

    /// The cost of gathering a subset of the tiles round any one of them, on any cell.
    fn star(&self, cells: &[usize], subset: u32) -> u8 {
        let around = |centre: usize| {
            let mut costs = self.onto[cells[centre]];
            for other in set_bits(subset ^ 1 << centre) {
                costs
                    .iter_mut()
                    .zip(&self.beside[cells[other]])
                    .for_each(|(cost, &more)| *cost = cost.saturating_add(more));
            }
            costs.into_iter().fold(NEVER, u8::min)
        };
        set_bits(subset).map(around).min().unwrap_or(NEVER)
    }

    /// Each tile must close the gap to the next column that has one, on its left or on its right.
    fn by_columns(&self, cells: &[usize]) -> u8 {
        let mut columns = Vec::from_iter(cells.iter().map(|cell| (cell % self.columns) as u8));
        columns.sort_unstable();
        // The costs so far, where the last tile has a partner, and where it may still lack one.
        let (mut paired, mut open) = (if cells.is_empty() { 0 } else { NEVER }, 0_u8);
        for pair in columns.windows(2) {
            let joined = open + (pair[1] - pair[0]).saturating_sub(1);
            (paired, open) = (joined, joined.min(paired));
        }
        paired
    }
}

/// A breadth-first search in which a fall costs nothing.
fn sideways_steps<const CELLS: usize>(board: &Board, from: usize) -> [u8; CELLS] {
    let (size, mut steps) = (board.size(), [NEVER; CELLS]);
    let mut queue = VecDeque::from([(size.cell(from), 0)]);
    while let Some((cell, count)) = queue.pop_front() {
        if !board.is_wall(cell) && steps[size.index(cell)] == NEVER {
            steps[size.index(cell)] = MAX_DISTANCE.min(count);
            queue.push_front((cell.step(Direction::Down), count));
            queue
                .extend([Direction::Left, Direction::Right].map(|way| (cell.step(way), count + 1)));
        }
    }
    steps
}
