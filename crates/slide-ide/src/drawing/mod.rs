//! Turns a gesture on a drawn board into an edit of the text, which stays the only truth.
//!
//! A gesture rewrites the words that it concerns in a draft of the one puzzle. The draft is then lowered, and
//! whatever errors follow from the gesture are repaired. If one is left, the gesture is refused.

mod blocks;
mod board;
mod draft;
mod gesture;
mod grids;
mod lists;
mod places;
mod repair;
mod resize;
mod rules;
mod sketch;
mod targets;

use slide_check::Document;
use slide_syntax::{Edit, LineDiff, Span};

use self::draft::{Draft, Outcome};
pub use self::gesture::{Gesture, Ground, Spot};
pub use self::sketch::Sketch;

/// The error is a sentence that says why the gesture cannot be made.
pub fn edits(document: &Document, puzzle: usize, gesture: &Gesture) -> Result<Vec<Edit>, String> {
    let mut draft = Draft::new(document.text_of(puzzle));
    apply(&mut draft, gesture)?;
    let [defaults_end, start, end] = [0, puzzle, puzzle + 1].map(|it| document.start_of_text(it));
    let mut edits =
        LineDiff::new(&document.text()[start..end], &draft.text()[defaults_end..]).edits();
    for Edit { span, .. } in &mut edits {
        *span = Span::new(span.start + start as u32, span.end + start as u32);
    }
    Ok(edits)
}

fn apply(draft: &mut Draft, gesture: &Gesture) -> Outcome {
    let puzzle = &draft.puzzle()?;
    match *gesture {
        Gesture::Draw { ref cells } => blocks::draw(draft, puzzle, cells),
        Gesture::Move { from, to } => blocks::shift(draft, puzzle, from, to),
        Gesture::Turn { at, corner } => blocks::turn(draft, puzzle, at, corner),
        Gesture::Copy { at, corner, turned } => blocks::copy(draft, puzzle, at, corner, turned),
        Gesture::Paint { ground, ref cells, user } => {
            places::paint(draft, puzzle, ground, cells, user)
        }
        Gesture::Erase { ref cells } => blocks::erase(draft, puzzle, cells),
        Gesture::Fence { between } => places::toggle_fence(draft, puzzle, between),
        Gesture::Exit { edge, first, last, user } => {
            places::toggle_exit(draft, puzzle, edge.into(), [first, last], user)
        }
        Gesture::Resize { edge, grows } => resize::resize(draft, puzzle, edge.into(), grows),
        Gesture::Target { from, to } => targets::place(draft, puzzle, from, to),
        Gesture::TargetAllOut => targets::replace(draft, Some("target all out")),
        Gesture::ClearTarget => targets::replace(draft, None),
        Gesture::Colour { at, ref colour } => rules::colour(draft, puzzle, at, colour.as_deref()),
        Gesture::Rule { at, ref rule, on } => rules::of_block(draft, puzzle, at, rule, on),
        Gesture::Lock { at, ref until } => rules::lock(draft, puzzle, at, until.as_deref()),
        Gesture::BoardRule { ref rule, on } => rules::of_board(draft, rule, on),
        Gesture::Metric { ref metric } => rules::metric(draft, metric),
        Gesture::Name { ref name } => rules::name(draft, name),
        Gesture::StartFrom { ref steps } => blocks::start_from(draft, puzzle, steps),
        Gesture::Several { ref gestures } => gestures.iter().try_for_each(|it| apply(draft, it)),
    }?;
    repair::repair(draft)
}
