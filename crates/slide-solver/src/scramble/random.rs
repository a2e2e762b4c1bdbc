//! Scrambles of no particular difficulty: a uniform shuffle of the tiles, or a random walk of the
//! gap.

use slide_model::{Direction, Game, Puzzle, Size, Step};

use super::numbers::{ordered, to_puzzle};
use crate::rng::Rng;
use crate::tiles::theory;

/// An endless series of independent scrambles, in which every solvable position is equally likely.
/// The board must be at least 2×2.
pub fn uniform(size: Size, seed: u64) -> impl Iterator<Item = Puzzle> {
    let mut rng = Rng::new(seed);
    std::iter::repeat_with(move || {
        let mut numbers = ordered(size);
        rng.shuffle(&mut numbers);
        let drawn = to_puzzle(size, &numbers);
        if theory::verdict(&drawn) == Some(Ok(())) {
            return drawn;
        }
        // Swapping the first two tiles pairs each unsolvable position with one solvable one.
        numbers.swap(size.index(drawn.start()[0]), size.index(drawn.start()[1]));
        to_puzzle(size, &numbers)
    })
}

/// The puzzle after a long random walk of its gap, which cannot change whether it is solvable.
/// `None` unless it is a tile puzzle.
pub fn shuffled(puzzle: &Puzzle, seed: u64) -> Option<Puzzle> {
    const MAX_WALK_STEPS: usize = 2_000_000;
    let (mut rng, mut game) = (Rng::new(seed), Game::new(puzzle));
    let mut gap = game.gaps().next().filter(|_| puzzle.is_tile_puzzle())?;
    let mut directions = Direction::ALL;
    for _ in 0..(100 * puzzle.blocks().len().pow(2)).min(MAX_WALK_STEPS) {
        rng.shuffle(&mut directions);
        let (direction, from) = (directions[0], gap.step(directions[0].opposite()));
        if game.occupant(from).is_some_and(|block| game.play(Step { block, direction }).is_ok()) {
            gap = from;
        }
    }
    Some(puzzle.starting_from(game.position().clone()))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn every_solvable_position_is_equally_likely() {
        const EACH: usize = 60;
        let mut counts = HashMap::new();
        for puzzle in uniform(Size::new(2, 3), 1).take(360 * EACH) {
            assert_eq!(theory::verdict(&puzzle), Some(Ok(())));
            let names: String = puzzle.blocks().iter().map(|tile| tile.name.as_str()).collect();
            *counts.entry((names, puzzle.start().clone())).or_insert(0_usize) += 1;
        }
        assert_eq!(counts.len(), 360);
        // With 359 degrees of freedom, χ² has that mean, and a standard deviation of 27.
        let squares: usize = counts.values().map(|count| count.abs_diff(EACH).pow(2)).sum();
        assert!((270..450).contains(&(squares / EACH)), "χ² is {}", squares / EACH);
    }
}
