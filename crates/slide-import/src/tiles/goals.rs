//! Decides which boards of tiles are puzzles, and which one is their goal.

use super::numbered::Tiles;
use super::rows::{BoardRows, Row, tile};
use crate::context::ImportContext;
use crate::line_message::{Choice, LineMessage};
use crate::lines::Line;
use crate::options::TileGoal;
use crate::outcome::Outcome;
use crate::tile_target::TileTarget;

/// The one board under a goal's label.
pub fn labelled(boards: Vec<BoardRows>, line: usize) -> Result<Tiles, LineMessage> {
    let mut boards = boards.into_iter();
    let goal = boards.next().ok_or(LineMessage::new(line, "there is no goal here"))??;
    match boards.next() {
        Some(second) => Err(LineMessage::after_goal(second?[0].line)),
        None => Tiles::of(&goal),
    }
}

/// The one puzzle that two boards without labels make, or `None` if they are two puzzles.
pub fn unlabelled(
    [upper, lower]: [&[Row]; 2],
    lines: &[Line],
    context: &mut ImportContext,
) -> Option<Outcome> {
    let (first, second) = (Tiles::of(upper).ok()?, Tiles::of(lower).ok()?);
    match &context.options.tile_goal {
        _ if !first.are_same_as(&second) => return None,
        None => {}
        Some(TileGoal::Named(_)) => return None,
        Some(TileGoal::Board(board)) => {
            let homes = first.homes_in(board).ok()?;
            let pairs = [(&first, &second), (&second, &first)];
            let (start, _) = pairs.into_iter().find(|(_, goal)| goal.cells == homes)?;
            return Some(start.with_homes(&homes, context));
        }
    }
    let two_puzzles = |message: LineMessage| {
        message.reading("if they are two puzzles in row order", Choice::Target(TileTarget::Ordered))
    };
    let end = upper[upper.len() - 1].line;
    let above = Vec::from_iter(lines.iter().filter(|line| line.number <= first.line));
    let between =
        Vec::from_iter(lines.iter().filter(|it| it.number > end && it.number <= second.line));
    match heading(&between) {
        Some(words) if heading(&above).is_some_and(|first| first.ends_with(&words)) => None,
        Some(_) => {
            let question = "the titles do not say whether one of these two boards is the goal";
            let question = LineMessage::new(second.line, question)
                .reading("if the second is", Choice::TargetBoard(second.on_one_line()))
                .reading("if the first is", Choice::TargetBoard(first.on_one_line()));
            Some(Err(two_puzzles(question)))
        }
        None if between.iter().any(|line| line.is_blank()) => {
            let note = "this board was taken for the goal of the one above";
            context.assume(two_puzzles(LineMessage::new(second.line, note)));
            Some(first.with_homes(&second.cells, context))
        }
        None => None,
    }
}

/// The words that these lines put before a board, without the numbers that may count the boards.
fn heading<'a>(lines: &[&'a Line]) -> Option<Vec<&'a str>> {
    let words = lines.iter().flat_map(|line| line.text.split(|it: char| !it.is_alphabetic()));
    let words = Vec::from_iter(words.filter(|word| tile(word).is_none()));
    (!words.is_empty() || lines.iter().any(|line| line.is_comment())).then_some(words)
}
