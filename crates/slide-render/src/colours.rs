//! Which block gets which colour.

use std::collections::BTreeSet;

pub const COLOURS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Swatch {
    pub rgb: u32,
    /// The nearest of a terminal's 256 colours.
    pub terminal: u8,
}

/// Okabe and Ito's palette for colour-blind readers, made light enough for black letters, and with
/// grey in place of black. Editors use their own colours, to suit their themes.
pub const SWATCHES: [Swatch; COLOURS] = [
    Swatch { rgb: 0xE6_9F00, terminal: 214 },
    Swatch { rgb: 0x8F_D0F5, terminal: 117 },
    Swatch { rgb: 0x10_A57C, terminal: 36 },
    Swatch { rgb: 0xF0_E442, terminal: 227 },
    Swatch { rgb: 0x4A_8FE0, terminal: 68 },
    Swatch { rgb: 0xE0_6A1B, terminal: 166 },
    Swatch { rgb: 0xD9_8FB8, terminal: 175 },
    Swatch { rgb: 0xCF_CFC4, terminal: 252 },
];

/// The colour that a name has unless a neighbour has taken it. It keeps colours steady as blocks move.
pub fn default_colour(name: &str) -> usize {
    name.chars().fold(0, |sum, character| (sum * 3 + character as usize) % COLOURS)
}

/// A colour for each block, by greedy graph colouring in smallest-last order. Each grid is rows of
/// cells, with the number of the block on each.
///
/// Blocks that share an edge in the first grid get different colours, and those that meet anywhere
/// else do if possible. A planar graph always has a vertex with at most five neighbours, so the
/// colours never run out.
pub fn block_colours(grids: &[Vec<Vec<Option<usize>>>], preferred: &[usize]) -> Vec<usize> {
    let touching = neighbours(&grids[..grids.len().min(1)], preferred.len(), false);
    let also_touching = neighbours(grids, preferred.len(), true);

    let mut degrees: Vec<usize> = touching.iter().map(Vec::len).collect();
    let mut waiting: BTreeSet<(usize, usize)> = degrees.iter().copied().zip(0..).collect();
    let mut order = Vec::new();
    while let Some((_, block)) = waiting.pop_first() {
        order.push(block);
        for &other in &touching[block] {
            if waiting.remove(&(degrees[other], other)) {
                degrees[other] -= 1;
                waiting.insert((degrees[other], other));
            }
        }
    }

    let mut colours: Vec<Option<usize>> = vec![None; preferred.len()];
    for block in order.into_iter().rev() {
        let clashes = |colour: usize, others: &[usize]| {
            others.iter().any(|&other| colours[other] == Some(colour))
        };
        let choices = (0..COLOURS).map(|shift| (preferred[block] + shift) % COLOURS);
        colours[block] = choices
            .min_by_key(|&c| (clashes(c, &touching[block]), clashes(c, &also_touching[block])));
    }
    colours.into_iter().flatten().collect()
}

fn neighbours(grids: &[Vec<Vec<Option<usize>>>], blocks: usize, corners: bool) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); blocks];
    for rows in grids {
        let beside = rows.iter().flat_map(|row| row.iter().zip(row.iter().skip(1)));
        let below = rows.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1]));
        let diagonal = rows.windows(2).filter(|_| corners).flat_map(|pair| {
            pair[0].iter().zip(pair[1].iter().skip(1)).chain(pair[0].iter().skip(1).zip(&pair[1]))
        });
        for (a, b) in beside
            .chain(below)
            .chain(diagonal)
            .filter_map(|(a, b)| a.zip(*b))
            .filter(|(a, b)| a != b)
        {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
    }
    for list in &mut neighbours {
        list.sort_unstable();
        list.dedup();
    }
    neighbours
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_that_meet_at_a_corner_differ() {
        let colours = block_colours(&[vec![vec![Some(0), None], vec![None, Some(1)]]], &[3, 3]);
        assert_ne!(colours[0], colours[1]);
    }

    #[test]
    fn a_block_differs_from_neighbours_that_want_every_colour() {
        let grid = vec![(0..8).map(Some).collect(), vec![Some(8); 8]];
        let colours = block_colours(&[grid], &[0, 1, 2, 3, 4, 5, 6, 7, 0]);
        assert!(colours[..8].iter().all(|&colour| colour != colours[8]), "{colours:?}");
        assert!(colours[..8].windows(2).all(|pair| pair[0] != pair[1]), "{colours:?}");
    }
}
