//! The kinds of block that fit a board, the stocks of them that fill it, and each shard's share.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use rustc_hash::FxBuildHasher;
use slide_model::Size;

use super::frame::Frame;
use super::{DesignSpec, Shapes, Shard};

/// A rectangle of one size, or any polyomino of one area.
pub struct Kind {
    name: String,
    pub area: usize,
    /// Every set of cells that such a block can cover, in order of first cells.
    pub placements: Vec<ShapePlacement>,
    /// The kind that a transposed board has in its place.
    transposed: usize,
}

#[derive(Clone, Copy)]
pub struct ShapePlacement {
    pub cells: u32,
    pub right: u32,
    pub down: u32,
}

/// How many blocks there are of each kind, the largest kind first.
#[derive(Clone)]
pub struct Stock {
    pub counts: Vec<(u8, u8)>,
    /// A guess at its number of configurations.
    pub weight: f64,
    pub is_own_transpose: bool,
}

/// The largest first, so the last is the 1×1.
pub fn kinds(brief: &DesignSpec, frame: &Frame) -> Vec<Kind> {
    let room = brief.size.area() - brief.gaps;
    let kind = |name: String, mut covers: Vec<u32>, transposed: usize| {
        covers.sort_unstable_by_key(|&cells| (cells.trailing_zeros(), cells));
        let placement = |&cells: &u32| {
            let joins = frame.joins(cells);
            ShapePlacement { cells, right: joins.right, down: joins.down }
        };
        let placements = covers.iter().map(placement).collect();
        Kind { name, area: covers[0].count_ones() as usize, placements, transposed }
    };
    match brief.shapes {
        Shapes::Rectangles => {
            let sizes = brief.size.cells().map(|far| Size::new(far.row + 1, far.column + 1));
            let mut sizes: Vec<Size> = sizes.filter(|size| size.area() <= room).collect();
            sizes.sort_unstable_by_key(|&size| Reverse((size.area(), size)));
            let each = sizes.iter().enumerate().map(|(own, &size)| {
                let turned = Size::new(size.columns, size.rows);
                let transposed = sizes.iter().position(|&other| other == turned).unwrap_or(own);
                kind(
                    format!("{}x{}", size.rows, size.columns),
                    rectangles(size, brief.size),
                    transposed,
                )
            });
            each.collect()
        }
        Shapes::Polyominoes => {
            let singles = (0..brief.size.area()).map(|bit| 1 << bit).collect();
            let grow = |smaller: &Vec<u32>| Some(one_cell_larger(smaller, frame));
            let by_area: Vec<Vec<u32>> =
                std::iter::successors(Some(singles), grow).take(room).collect();
            let largest_first = by_area.into_iter().rev().enumerate();
            largest_first.map(|(own, covers)| kind((room - own).to_string(), covers, own)).collect()
        }
    }
}

fn rectangles(size: Size, board: Size) -> Vec<u32> {
    let cover = |corner| size.cells().map(|offset| 1 << board.index(corner + offset)).sum();
    board.corners_for(size).map(cover).collect()
}

fn one_cell_larger(covers: &[u32], frame: &Frame) -> Vec<u32> {
    let mut larger: HashSet<u32, FxBuildHasher> = HashSet::default();
    for &cells in covers {
        let border = (0..4).fold(0, |border, way| border | frame.shifted(cells, way)) & !cells;
        larger.extend(
            (0..32).map(|bit| border & 1 << bit).filter(|&new| new != 0).map(|new| cells | new),
        );
    }
    larger.into_iter().collect()
}

impl Stock {
    /// The shard's stocks, the lightest first. Hard puzzles are not among the heaviest, so by the
    /// time that those come, there is a record that rules them out.
    pub fn dealt(brief: &DesignSpec, kinds: &[Kind], shard: Shard) -> Vec<Self> {
        let mut stocks = Vec::new();
        for_each_filling(
            kinds,
            0,
            brief.size.area() - brief.gaps,
            &mut Vec::new(),
            &mut |counts| {
                stocks.extend(Self::new(brief, kinds, counts));
            },
        );
        stocks.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        // Each goes to the shard that has least so far. Bits sort as the positive numbers do.
        let mut loads: BinaryHeap<_> =
            (1..=shard.of.min(stocks.len())).map(|number| Reverse((0_u64, number))).collect();
        stocks.retain(|stock| {
            let Some(mut least) = loads.peek_mut() else { return false };
            let Reverse((load, number)) = &mut *least;
            *load = (f64::from_bits(*load) + stock.weight).to_bits();
            *number == shard.number
        });
        stocks.reverse();
        stocks
    }

    /// `None` if its transpose stands for it.
    fn new(brief: &DesignSpec, kinds: &[Kind], counts: &[(u8, u8)]) -> Option<Self> {
        let turn = |&(kind, count): &(u8, u8)| (kinds[kind as usize].transposed as u8, count);
        let mut transposed: Vec<(u8, u8)> = counts.iter().map(turn).collect();
        transposed.sort_unstable();
        if brief.size.rows == brief.size.columns && *transposed < *counts {
            return None;
        }
        // The orders in which its blocks and gaps could come, by the chance that each fits where
        // it falls. Only multiplying and dividing, so that every machine deals alike.
        let (mut weight, mut placed) = (1.0, brief.gaps as f64);
        for &(kind, count) in counts {
            let chance = kinds[kind as usize].placements.len() as f64 / brief.size.area() as f64;
            for ordinal in 1..=count {
                placed += 1.0;
                weight *= chance * placed / f64::from(ordinal);
            }
        }
        Some(Self { counts: counts.to_vec(), weight, is_own_transpose: transposed == counts })
    }

    /// Checkpoints hold these, so they must never change.
    pub fn name(&self, kinds: &[Kind]) -> String {
        let word = |&(kind, count): &(u8, u8)| match (&kinds[kind as usize].name, count) {
            (name, 1) => name.clone(),
            (name, _) => format!("{name}*{count}"),
        };
        self.counts.iter().map(word).collect::<Vec<String>>().join(" ")
    }
}

fn for_each_filling(
    kinds: &[Kind],
    first: usize,
    room: usize,
    counts: &mut Vec<(u8, u8)>,
    visit: &mut impl FnMut(&[(u8, u8)]),
) {
    if room == 0 {
        return visit(counts);
    }
    for kind in first..kinds.len() {
        for count in 1..=room / kinds[kind].area {
            counts.push((kind as u8, count as u8));
            for_each_filling(kinds, kind + 1, room - count * kinds[kind].area, counts, visit);
            counts.pop();
        }
    }
}
