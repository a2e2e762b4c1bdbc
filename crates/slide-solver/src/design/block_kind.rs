//! The kinds of block that fit a board, and every way to place each kind.

use std::cmp::Reverse;

use slide_model::Size;

use super::movegen::BoardMasks;
use super::spec::{DesignSpec, Shapes};
use crate::bits::set_bits;
use crate::budget::Budget;
use crate::hash_index::HashIndex;
use crate::limit::Limit;
use crate::memory::{MemoryPool, Reservation};
use crate::space::key::Key;

/// A rectangle of one size, or any polyomino of one area.
pub struct BlockKind {
    pub name: String,
    pub area: usize,
    /// Every set of cells that such a block can cover, in order of first cells.
    pub placements: Vec<ShapePlacement>,
    /// The kind that a transposed board has in its place.
    pub transposed: usize,
}

/// The cells of one or more blocks, with their `right` and `down` bits as in a position.
#[derive(Clone, Copy)]
pub struct ShapePlacement {
    pub cells: u32,
    pub right: u32,
    pub down: u32,
}

/// The kinds are listed from the largest down, so the last is the 1×1. Their memory is added to the
/// reservation.
pub fn kinds(
    spec: &DesignSpec,
    board: &BoardMasks,
    memory: &MemoryPool,
    reservation: &mut Reservation,
    budget: &Budget,
) -> Result<Vec<BlockKind>, Limit> {
    let room = spec.size.area() - spec.gaps;
    let kind = |name: String, mut cell_sets: Vec<u32>, transposed: usize| {
        cell_sets.sort_unstable_by_key(|&cells| (cells.trailing_zeros(), cells));
        let placement = |&cells: &u32| {
            let joins = board.joins(cells);
            ShapePlacement { cells, right: joins.right, down: joins.down }
        };
        let placements = cell_sets.iter().map(placement).collect();
        BlockKind { name, area: cell_sets[0].count_ones() as usize, placements, transposed }
    };
    Ok(match spec.shapes {
        Shapes::Rectangles => {
            let sizes = spec.size.cells().map(|far| Size::new(far.row + 1, far.column + 1));
            let mut sizes: Vec<Size> = sizes.filter(|size| size.area() <= room).collect();
            sizes.sort_unstable_by_key(|&size| Reverse((size.area(), size)));
            let each = sizes.iter().enumerate().map(|(index, &size)| {
                let turned = Size::new(size.columns, size.rows);
                let transposed = sizes.iter().position(|&other| other == turned).unwrap_or(index);
                kind(
                    format!("{}x{}", size.rows, size.columns),
                    rectangles(size, spec.size),
                    transposed,
                )
            });
            each.collect()
        }
        Shapes::Polyominoes => {
            let singles = (0..spec.size.area()).map(|bit| 1 << bit).collect();
            let mut by_area: Vec<Vec<u32>> = vec![singles];
            while by_area.len() < room {
                let larger = one_cell_larger(&by_area[by_area.len() - 1], board, memory, budget)?;
                reservation
                    .grow(larger.len() * (size_of::<u32>() + size_of::<ShapePlacement>()))?;
                by_area.push(larger);
            }
            let largest_first = by_area.into_iter().rev().enumerate();
            largest_first
                .map(|(index, cell_sets)| kind((room - index).to_string(), cell_sets, index))
                .collect()
        }
    })
}

fn rectangles(size: Size, board: Size) -> Vec<u32> {
    let cell_set = |corner| size.cells().map(|offset| 1 << board.index(corner + offset)).sum();
    board.corners_for(size).map(cell_set).collect()
}

fn one_cell_larger(
    cell_sets: &[u32],
    board: &BoardMasks,
    memory: &MemoryPool,
    budget: &Budget,
) -> Result<Vec<u32>, Limit> {
    let mut larger = HashIndex::<Key<1>>::new(memory, 0)?;
    for batch in cell_sets.chunks(1024) {
        budget.check()?;
        for &cells in batch {
            let border = (0..4)
                .fold(0, |border, direction| border | board.shifted(cells, direction))
                & !cells;
            for bit in set_bits(border) {
                larger.insert(&Key([u64::from(cells | 1 << bit)]))?;
            }
        }
    }
    Ok(larger.keys().iter().map(|key| key.0[0] as u32).collect())
}
