//! Moves as the words of a `solution`.

use std::fmt::Write;

use slide_model::{Metric, Puzzle, Route, Step};

/// One word for each move.
pub fn moves(puzzle: &Puzzle, route: &Route, metric: Metric) -> Vec<String> {
    let tiles = puzzle.is_tile_puzzle();
    route
        .moves(metric)
        .map(|steps| if tiles { letters(steps) } else { spell(puzzle, steps) })
        .collect()
}

/// Steps of one block, as `b:D2L`.
pub fn spell(puzzle: &Puzzle, steps: &[Step]) -> String {
    format!("{}:{}", puzzle.blocks()[steps[0].block].unique_name(), letters(steps))
}

fn letters(steps: &[Step]) -> String {
    let mut word = String::new();
    for run in steps.chunk_by(|a, b| a.direction == b.direction) {
        word.push(run[0].direction.letter());
        if run.len() > 1 {
            let _ = write!(word, "{}", run.len());
        }
    }
    word
}
