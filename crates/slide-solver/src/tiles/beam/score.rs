//! What a beam aims at. Lower scores are better, and each is updated step by step.
//!
//! A tile's cost grows faster than its distance from home. So far tiles travel first, and no
//! stragglers are left to be fetched through a part that is already in order.

use slide_model::{Cell, Direction};

use super::walk::{Square, Walk};

// These were tuned on random boards from 5×5 to 30×30.
const NEAREST_WEIGHT: i32 = 10;
const WANTED_FACTOR: i32 = 4;
/// Without this, a beam leaves pairs of swapped tiles all over the board.
const CONFLICT_COST: i32 = 320;

pub trait Score {
    /// What a state must remember to be scored and tested without a look at the whole board.
    type Mark: Copy;

    fn start(&self, walk: &Walk) -> Self::Mark;

    /// The change in the cost of the tiles when this one takes a step.
    fn slide(
        &self,
        walk: &Walk,
        mark: &mut Self::Mark,
        tile: Square,
        from: Square,
        to: Square,
    ) -> i32;

    /// The part of the score that depends on where the gap is.
    fn outlook(&self, walk: &Walk, mark: Self::Mark, gap: Square) -> i32;

    fn is_met(&self, walk: &Walk, mark: Self::Mark) -> bool;
}

/// How much further from home a step takes a tile: in steps, and in cost.
#[inline]
fn drift(walk: &Walk, tile: Square, from: Square, to: Square) -> (i32, i32) {
    let measure = |square: Square| {
        let Cell { row, column } = walk.cell(square) - walk.cell(tile);
        let (row, column) = (i32::from(row), i32::from(column));
        let steps = row.abs() + column.abs();
        (steps, 2 * steps + row * row + column * column)
    };
    let (before, after) = (measure(from), measure(to));
    (after.0 - before.0, after.1 - before.1)
}

/// If the tile is in its home line, how many others of that line it must pass. `along` is the
/// offset of a step along the line.
#[inline]
fn conflicts(walk: &Walk, tile: Square, at: Square, along: i16) -> i32 {
    let line = |square| if along == 1 { walk.cell(square).row } else { walk.cell(square).column };
    if line(tile) != line(at) {
        return 0;
    }
    let mut count = 0;
    for offset in [-along, along] {
        let mut square = at.wrapping_add_signed(offset);
        while walk.is_open(square) {
            let other = walk.tile_on(square);
            count += i32::from((line(other) == line(at)) & ((other < tile) == (offset > 0)));
            square = square.wrapping_add_signed(offset);
        }
    }
    count
}

/// Some tiles home, and the rest as near as may be.
pub struct Gather {
    /// By tile. Those that belong far from the gap's home weigh more, as the gap must end there.
    weights: Vec<i32>,
    wanted: Vec<bool>,
}

impl Gather {
    pub fn everything(walk: &Walk, gap_home: Square) -> Self {
        let weight = |tile| NEAREST_WEIGHT + walk.distance(tile as Square, gap_home) as i32;
        Self {
            weights: (0..walk.squares()).map(weight).collect(),
            wanted: vec![true; walk.squares()],
        }
    }

    pub fn only(&self, tiles: &[Square]) -> Self {
        let mut only =
            Self { weights: self.weights.clone(), wanted: vec![false; self.wanted.len()] };
        for tile in tiles.iter().map(|&tile| usize::from(tile)) {
            only.weights[tile] *= WANTED_FACTOR;
            only.wanted[tile] = true;
        }
        only
    }
}

impl Score for Gather {
    /// The sum of the wanted tiles' distances.
    type Mark = u32;

    fn start(&self, walk: &Walk) -> u32 {
        let wanted = walk.loose_tiles().filter(|&(tile, _)| self.wanted[usize::from(tile)]);
        wanted.map(|(tile, square)| walk.distance(tile, square)).sum()
    }

    #[inline]
    fn slide(
        &self,
        walk: &Walk,
        distance: &mut u32,
        tile: Square,
        from: Square,
        to: Square,
    ) -> i32 {
        let (steps, cost) = drift(walk, tile, from, to);
        *distance = distance.wrapping_add_signed(steps * i32::from(self.wanted[usize::from(tile)]));
        let across =
            if from.abs_diff(to) == 1 { walk.offsets()[Direction::Down as usize] } else { 1 };
        let conflicts = conflicts(walk, tile, to, across) - conflicts(walk, tile, from, across);
        cost * self.weights[usize::from(tile)] + CONFLICT_COST * conflicts
    }

    #[inline]
    fn outlook(&self, _: &Walk, _: u32, _: Square) -> i32 {
        0
    }

    #[inline]
    fn is_met(&self, _: &Walk, distance: u32) -> bool {
        distance == 0
    }
}

/// One tile to within `slack` steps of its home, by the way that does the others most good.
pub struct Escort {
    pub tile: Square,
    pub slack: u32,
    /// What a move that the tile still needs weighs against the cost of the others.
    pub urgency: i32,
}

impl Score for Escort {
    /// Where the tile is.
    type Mark = Square;

    fn start(&self, walk: &Walk) -> Square {
        walk.find(self.tile)
    }

    #[inline]
    fn slide(&self, walk: &Walk, at: &mut Square, tile: Square, from: Square, to: Square) -> i32 {
        if tile == self.tile {
            *at = to;
            return 0;
        }
        drift(walk, tile, from, to).1
    }

    #[inline]
    fn outlook(&self, walk: &Walk, at: Square, gap: Square) -> i32 {
        self.urgency * moves_to_bring(walk, self.tile, at, gap) as i32
    }

    #[inline]
    fn is_met(&self, walk: &Walk, at: Square) -> bool {
        walk.distance(at, self.tile) <= self.slack
    }
}

/// About how many steps bring a tile home: those of the gap to get in front of it, then five for
/// each cell in a straight line, or three where it can zigzag.
#[inline]
pub fn moves_to_bring(walk: &Walk, tile: Square, at: Square, gap: Square) -> u32 {
    let (ahead, gap) = (walk.cell(tile) - walk.cell(at), walk.cell(gap) - walk.cell(at));
    let by_way_of = |along: i16, across: i16, gap_along: i16, gap_across: i16| {
        if along == 0 {
            return i16::MAX;
        }
        let gap_along = gap_along * along.signum();
        let detour = if gap_across == 0 && gap_along < 0 { 2 } else { 0 };
        let (along, across) = (along.abs() - 1, across.abs());
        let rest = 3 * (along + across) + 2 * (along - across).max(across - along - 1);
        (gap_along - 1).abs() + gap_across.abs() + detour + 1 + rest
    };
    let vertical = by_way_of(ahead.row, ahead.column, gap.row, gap.column);
    let horizontal = by_way_of(ahead.column, ahead.row, gap.column, gap.row);
    if at == tile { 0 } else { vertical.min(horizontal) as u32 }
}
