//! A solution in a few pictures, each of which is a hint that gives away no move.

use slide_model::Puzzle;

use crate::keyframes::Keyframe;
use crate::listing::Solution;

const MAX_PICTURES: usize = 12;
const MAX_CELLS: usize = 10_000;

pub const OUTLINE_HEADING: &str = "Outline: the board at the end of a stage";

pub struct Milestone<'a> {
    /// Such as "stage 3".
    pub caption: String,
    pub name: &'a str,
    pub board: Keyframe,
}

impl Solution {
    /// The ends of evenly spaced stages, the last among them. There are none unless there are several.
    pub(crate) fn outline(&self, puzzle: &Puzzle) -> Vec<Milestone<'_>> {
        let stages = Vec::from_iter(self.numbered_stages());
        let count = stages.len().min(MAX_PICTURES).min(MAX_CELLS / puzzle.board().size().area());
        if count < 2 {
            return Vec::new();
        }
        let chosen = Vec::from_iter((1..=count).map(|it| stages[it * stages.len() / count - 1]));
        let boards = self.keyframes_at(puzzle, chosen.iter().map(|(_, stage)| stage.moves.end));
        let pairs = chosen.into_iter().zip(boards);
        pairs
            .map(|((number, stage), board)| Milestone {
                caption: format!("stage {number}"),
                name: &stage.name,
                board,
            })
            .collect()
    }
}
