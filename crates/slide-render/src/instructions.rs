//! A solution as step-by-step instructions, independent of the output format.

use crate::keyframes::{DiagramInterval, Keyframe};
use crate::listing::{Listing, Solution};
use crate::words;

pub const COORDINATES_NOTE: &str =
    "Rows count from the top, and columns from the left, to a block's first cell.";

/// One item of the instructions.
pub enum Instruction {
    /// Explains how rows and columns are counted, if any move mentions them.
    CoordinatesNote,
    Stage(String),
    /// A list of moves begins without a stage heading.
    ListStart,
    Move(usize, String),
    Board(Keyframe),
}

/// No board comes before the first move, and one comes after the last.
pub fn instructions(
    listing: &Listing,
    solution: &Solution,
    interval: DiagramInterval,
) -> Vec<Instruction> {
    let mut keyframes =
        solution.keyframes(&listing.puzzle, interval).into_iter().skip(1).peekable();
    let mut stages = solution.numbered_stages().peekable();
    let mut instructions = Vec::new();
    for (index, words) in
        words::of_route(&listing.puzzle, &solution.route, solution.metric).enumerate()
    {
        if let Some((number, stage)) = stages.next_if(|(_, stage)| stage.moves.start == index) {
            instructions.push(Instruction::Stage(format!("Stage {number}: {}", stage.name)));
        } else if matches!(instructions.last(), None | Some(Instruction::Board(_))) {
            instructions.push(Instruction::ListStart);
        }
        instructions.push(Instruction::Move(index + 1, words));
        instructions.extend(
            keyframes.next_if(|keyframe| keyframe.moves.start == index + 1).map(Instruction::Board),
        );
    }
    let has_coordinates = |instruction: &Instruction| match instruction {
        Instruction::Move(_, words) => words::mentions_coordinates(words),
        Instruction::Stage(name) => name.contains(" row ") || name.contains(" column "),
        _ => false,
    };
    if instructions.iter().any(has_coordinates) {
        instructions.insert(0, Instruction::CoordinatesNote);
    }
    instructions
}
