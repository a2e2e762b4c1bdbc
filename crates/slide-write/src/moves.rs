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

/// Such as `b:D2L`, with a word for each block in turn. The letters stand alone for a tilt, and for the one
/// block that can be chosen among others.
pub fn spell(puzzle: &Puzzle, steps: &[Step]) -> String {
    if puzzle.board().tilts() || puzzle.blocks().len() > 1 && puzzle.only_choice().is_some() {
        return letters(steps);
    }
    let word =
        |own: &[Step]| format!("{}:{}", puzzle.blocks()[own[0].block].unique_name(), letters(own));
    Vec::from_iter(steps.chunk_by(|a, b| a.block == b.block).map(word)).join(" ")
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
