//! The order in which a solution is told in words, whatever the format.

use crate::listing::{Frame, Pace};
use crate::{Listing, Solution, words};

pub const BEARINGS: &str =
    "Rows count from the top, and columns from the left, to a block's first cell.";

/// A piece of a solution that is told in words.
pub enum Part<'a> {
    /// How places are given, if any are.
    Bearings,
    Stage(String),
    /// A run of moves begins, with no stage to head it.
    Break,
    Move(usize, String),
    Board(Frame<'a>),
}

/// No board comes before the first move, and one comes after the last.
pub fn parts<'a>(listing: &'a Listing, solution: &'a Solution, pace: Pace) -> Vec<Part<'a>> {
    let mut frames = solution.frames(&listing.puzzle, pace).into_iter().skip(1).peekable();
    let mut stages = (1..).zip(solution.stages()).peekable();
    let mut parts = Vec::new();
    for (index, words) in
        words::of_route(&listing.puzzle, &solution.route, solution.metric).enumerate()
    {
        if let Some((number, (stage, _))) = stages.next_if(|(_, (_, moves))| moves.start == index) {
            parts.push(Part::Stage(format!("Stage {number}: {}", solution.stage_names[stage])));
        } else if matches!(parts.last(), None | Some(Part::Board(_))) {
            parts.push(Part::Break);
        }
        parts.push(Part::Move(index + 1, words));
        parts.extend(frames.next_if(|frame| frame.moves.start == index + 1).map(Part::Board));
    }
    if parts.iter().any(|part| matches!(part, Part::Move(_, words) if words::gives_a_place(words)))
    {
        parts.insert(0, Part::Bearings);
    }
    parts
}
