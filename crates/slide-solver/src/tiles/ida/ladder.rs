//! Which tables to use for a board, from the smallest to the largest.

use slide_model::{Cell, Symmetry};

use super::frame::Frame;
use crate::tiles::pdb::{Costs, MOST_CELLS, MOST_TILES, Pattern};

/// No rung is larger. It is what 7-8 on 4×4 and 6-6-6-6 on 5×5 take.
const MOST_BYTES: u64 = 300_000_000;

/// Each rung is stronger than the last. The first has no table.
pub fn rungs(frame: Frame) -> Vec<Vec<Pattern>> {
    let mut rungs = vec![Vec::new()];
    let tiles = frame.size.area() - 1;
    if frame.size.area() > MOST_CELLS {
        return rungs;
    }
    let largest = |rung: &[Pattern]| rung.iter().map(|pattern| pattern.tiles()).max();
    for most in 4..=MOST_TILES.min(tiles) {
        let rung = match frame.costs {
            Costs::Steps => partition(frame, most),
            Costs::Pushes => vec![far_pattern(frame, most)],
        };
        if rung.iter().map(|pattern| pattern.bytes()).sum::<u64>() <= MOST_BYTES
            && Some(largest(&rung)) > rungs.last().map(|last| largest(last))
        {
            rungs.push(rung);
        }
    }
    rungs
}

/// Disjoint clumps of at most so many tiles, since neighbours are the ones that hinder each other.
fn partition(frame: Frame, most: usize) -> Vec<Pattern> {
    let pattern = |cells: &[usize]| Pattern {
        size: frame.size,
        costs: Costs::Steps,
        homes: cells.iter().map(|cell| 1 << cell).sum(),
        gap_homes: 1 << frame.gap_home,
    };
    let tiles = frame.size.area() - 1;
    let sizes = match (frame.size.rows, frame.size.columns, most) {
        // The partition of Korf and Felner: three 2×3 blocks round the rim, and the rest.
        (5, 5, 6) if frame.gap_home == 0 => {
            let blocks = [
                [1, 2, 5, 6, 7, 12],
                [3, 4, 8, 9, 13, 14],
                [10, 11, 15, 16, 20, 21],
                [17, 18, 19, 22, 23, 24],
            ];
            return blocks.iter().map(|cells| pattern(cells)).collect();
        }
        (4, 4, 6) => vec![3, 6, 6],
        (4, 4, 7) => vec![7, 4, 4],
        _ => {
            let count = tiles.div_ceil(most);
            (0..count).map(|index| (tiles + index) / count).collect()
        }
    };
    // Along bands of two rows, to and fro.
    let mut cells: Vec<usize> = (0..=tiles).filter(|&cell| cell != frame.gap_home).collect();
    cells.sort_by_key(|&cell| {
        let Cell { row, column } = frame.size.cell(cell);
        (row / 2, if row / 2 % 2 == 0 { column } else { -column })
    });
    let mut rest = &cells[..];
    sizes.into_iter().filter_map(|size| rest.split_off(..size)).map(pattern).collect()
}

/// A clump in the corner farthest from the gap, which measures several times better than a pattern
/// without a corner. It is to be looked up in every mirror that keeps it clear of the gap's home.
fn far_pattern(frame: Frame, tiles: usize) -> Pattern {
    let size = frame.size;
    let images: Vec<usize> = Symmetry::of(size)
        .map(|symmetry| size.index(symmetry.cell(size.cell(frame.gap_home), size)))
        .collect();
    let mut cells: Vec<usize> = (0..size.area()).filter(|&cell| cell != frame.gap_home).collect();
    cells.sort_by_key(|&cell| {
        let Cell { row, column } = size.cell(cell);
        ((size.rows - 1 - row) / 2, -column, -row)
    });
    let homes: u32 = cells[..tiles.min(cells.len())].iter().map(|cell| 1 << cell).sum();
    let gap_homes = images.iter().fold(0, |all, cell| all | 1 << cell) & !homes;

    Pattern { size, costs: Costs::Pushes, homes, gap_homes }
}
