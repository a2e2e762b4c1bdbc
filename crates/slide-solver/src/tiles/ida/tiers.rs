//! Chooses the patterns for a board. A *tier* is a set of patterns that are used together, and each
//! tier gives a stronger heuristic than the one before, from larger databases.

use slide_model::{Cell, Symmetry};

use super::canonical::CanonicalBoard;
use crate::tiles::pdb::{CostModel, MAX_CELLS, MAX_TILES, Pattern};

/// No tier is larger than this, which is enough for the 7-8 partition of 4×4 and the zero-aware
/// 6-6-6-6 partition of 5×5.
const MAX_TIER_BYTES: u64 = 370_000_000;
/// The regions that six tiles leave on 5×5, summed over all their sets. Counting them takes too long
/// for a search that may need no database, so the build checks this instead.
const REGIONS_OF_SIX_ON_5X5: u32 = 251_400;

/// The tiers from the weakest to the strongest. The first has no pattern.
pub fn tiers(board: CanonicalBoard) -> Vec<Vec<Pattern>> {
    let mut tiers = vec![Vec::new()];
    let tiles = board.size.area() - 1;
    if board.size.area() > MAX_CELLS {
        return tiers;
    }
    let largest = |tier: &[Pattern]| tier.iter().map(|pattern| pattern.tiles()).max();
    for max_tiles in 4..=MAX_TILES.min(tiles) {
        let tier = match board.costs {
            CostModel::Steps => partition(board, max_tiles),
            CostModel::Pushes => vec![far_corner_pattern(board, max_tiles)],
        };
        if tier.iter().map(|pattern| pattern.bytes()).sum::<u64>() <= MAX_TIER_BYTES
            && Some(largest(&tier)) > tiers.last().map(|last| largest(last))
        {
            tiers.push(tier);
        }
    }
    tiers
}

/// Partitions the tiles into disjoint patterns of at most `max_tiles`. Each pattern is compact,
/// because tiles with neighbouring homes hinder each other most.
fn partition(board: CanonicalBoard, max_tiles: usize) -> Vec<Pattern> {
    let pattern = |cells: &[usize]| Pattern {
        size: board.size,
        costs: CostModel::Steps,
        homes: cells.iter().map(|cell| 1 << cell).sum(),
        gap_homes: 1 << board.gap_home,
        zero_aware_regions: None,
    };
    let tiles = board.size.area() - 1;
    let sizes = match (board.size.rows, board.size.columns, max_tiles) {
        // The partition of Korf and Felner: three 2×3 blocks round the rim, and the rest.
        (5, 5, 6) if board.gap_home == 0 => {
            let blocks = [
                [1, 2, 5, 6, 7, 12],
                [3, 4, 8, 9, 13, 14],
                [10, 11, 15, 16, 20, 21],
                [17, 18, 19, 22, 23, 24],
            ];
            let zero_aware_regions = Some(REGIONS_OF_SIX_ON_5X5);
            return blocks
                .iter()
                .map(|cells| Pattern { zero_aware_regions, ..pattern(cells) })
                .collect();
        }
        // Five tiles round the gap and one beside them, a 2×3 block and a column. That was the best of the 260 partitions that were tried. A pattern of
        // seven would take ten times as long to build and only halve the search, so the next tier is 7-8.
        (4, 4, 6 | 7) if board.gap_home == 0 => {
            let blocks: [&[usize]; 3] =
                [&[1, 2, 3, 4, 5, 6], &[8, 9, 10, 12, 13, 14], &[7, 11, 15]];
            return blocks.map(pattern).to_vec();
        }
        (4, 4, 6) => vec![3, 6, 6],
        (4, 4, 7) => vec![7, 2, 6],
        _ => {
            let count = tiles.div_ceil(max_tiles);
            (0..count).map(|index| (tiles + index) / count).collect()
        }
    };
    // The tiles are taken along bands of two rows, in alternating directions.
    let cells = sorted_homes(board, &|Cell { row, column }| {
        [row / 2, if row / 2 % 2 == 0 { column } else { -column }, row]
    });
    let mut rest = &cells[..];
    sizes.into_iter().filter_map(|size| rest.split_off(..size)).map(pattern).collect()
}

/// A compact pattern in the corner farthest from the gap's home. In measurements, that is several
/// times better than a pattern without a corner. It is looked up under every symmetry that keeps it
/// clear of the gap's home.
fn far_corner_pattern(board: CanonicalBoard, tiles: usize) -> Pattern {
    let size = board.size;
    let images: Vec<usize> = Symmetry::of(size)
        .map(|symmetry| size.index(symmetry.cell(size.cell(board.gap_home), size)))
        .collect();
    let cells =
        sorted_homes(board, &|Cell { row, column }| [(size.rows - 1 - row) / 2, -column, -row]);
    let homes: u32 = cells[..tiles.min(cells.len())].iter().map(|cell| 1 << cell).sum();
    let gap_homes = images.iter().fold(0, |all, cell| all | 1 << cell) & !homes;

    Pattern { size, costs: CostModel::Pushes, homes, gap_homes, zero_aware_regions: None }
}

/// The homes of all the tiles, in the order of a key that differs for each.
fn sorted_homes(board: CanonicalBoard, key: &dyn Fn(Cell) -> [i16; 3]) -> Vec<usize> {
    let mut homes: Vec<usize> =
        (0..board.size.area()).filter(|&cell| cell != board.gap_home).collect();
    homes.sort_unstable_by_key(|&cell| key(board.size.cell(cell)));
    homes
}
