//! Random tile puzzles. What a seed gives is fixed for good: it depends on no limit and no engine.

mod census;
mod graded;
mod rng;

use slide_model::{
    Axes, BlockSpec, Board, Class, Direction, Game, Goal, Grid, Label, Placement, Puzzle,
    Requirement, Shape, Size, Step, Target, Terrain,
};

pub use self::graded::{GradedScrambles, ScrambleError};
pub(crate) use self::rng::Rng;
use crate::tiles::theory;

/// The number on each cell, in reading order.
type Numbers = Vec<u16>;

const GAP: u16 = 0;

/// Endless independent draws, in which every solvable position is as likely as any other.
/// The board must be at least 2×2.
pub fn uniform(size: Size, seed: u64) -> impl Iterator<Item = Puzzle> {
    let mut rng = Rng::new(seed);
    std::iter::repeat_with(move || {
        let mut numbers = ordered(size);
        rng.shuffle(&mut numbers);
        let drawn = puzzle(size, &numbers);
        if theory::verdict(&drawn) == Some(Ok(())) {
            return drawn;
        }
        // Swapping the first two tiles pairs each unsolvable position with one solvable one.
        numbers.swap(size.index(drawn.start()[0]), size.index(drawn.start()[1]));
        puzzle(size, &numbers)
    })
}

/// A tile puzzle after a long random walk of its gap, so it is as solvable as before.
pub fn shuffled(puzzle: &Puzzle, seed: u64) -> Option<Puzzle> {
    const LONGEST_WALK: usize = 2_000_000;
    let (mut rng, mut game) = (Rng::new(seed), Game::new(puzzle));
    let mut gap = game.gaps().next().filter(|_| puzzle.is_tile_puzzle())?;
    let mut directions = Direction::ALL;
    for _ in 0..(100 * puzzle.blocks().len().pow(2)).min(LONGEST_WALK) {
        rng.shuffle(&mut directions);
        let (direction, from) = (directions[0], gap.step(directions[0].opposite()));
        if game.occupant(from).is_some_and(|block| game.play(Step { block, direction }).is_ok()) {
            gap = from;
        }
    }
    Some(puzzle.starting_from(game.position().clone()))
}

fn ordered(size: Size) -> Numbers {
    (1..size.area() as u16).chain([GAP]).collect()
}

/// Its target is the numbers in order, and then the gap.
fn puzzle(size: Size, numbers: &[u16]) -> Puzzle {
    let tiles = || size.cells().zip(numbers).filter(|&(_, &number)| number != GAP);
    let class =
        Class { shape: Shape::rectangle(Size::new(1, 1)), axes: Axes::Free, passes_gates: false };
    let specs = tiles().map(|(corner, number)| BlockSpec {
        name: number.to_string(),
        class: class.clone(),
        label: Label::Named,
        corner,
    });
    let puzzle = Puzzle::new(Board::new(Grid::filled(size, Terrain::Floor)), specs.collect());

    let mut classes = vec![0; puzzle.blocks().len()];
    for ((_, &number), block) in tiles().zip(puzzle.blocks()) {
        classes[usize::from(number) - 1] = block.class;
    }
    let homes = classes.into_iter().zip(size.cells());
    let requirements = homes
        .map(|(class, home)| Requirement { class, placement: Placement::Corner(home) })
        .collect();
    puzzle.with_target(Target { goals: vec![Goal { requirements, ..Goal::default() }] })
}

/// For each cell, those that touch it, all by their numbers in reading order.
fn neighbours(size: Size) -> Vec<Vec<usize>> {
    let around = size.cells().map(|cell| cell.neighbours().into_iter());
    around
        .map(|cells| {
            cells.filter(|&cell| size.contains(cell)).map(|cell| size.index(cell)).collect()
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn every_solvable_position_is_equally_likely() {
        const EACH: usize = 60;
        let mut tally = HashMap::new();
        for puzzle in uniform(Size::new(2, 3), 1).take(360 * EACH) {
            assert_eq!(theory::verdict(&puzzle), Some(Ok(())));
            let names: String = puzzle.blocks().iter().map(|tile| tile.name.as_str()).collect();
            *tally.entry((names, puzzle.start().clone())).or_insert(0_usize) += 1;
        }
        assert_eq!(tally.len(), 360);
        // With 359 degrees of freedom, χ² has that mean, and a standard deviation of 27.
        let squares: usize = tally.values().map(|count| count.abs_diff(EACH).pow(2)).sum();
        assert!((270..450).contains(&(squares / EACH)), "χ² is {}", squares / EACH);
    }
}
