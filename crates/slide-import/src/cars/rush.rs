//! Rush Hour boards in symbols: drawn as pictures, which a goal may follow, or one on each line.

use super::database;
use super::lot::Lot;
use super::pictures::{Picture, pictures};
use super::red_car::RedCarHints;
use crate::context::ImportContext;
use crate::format::Format;
use crate::line_message::{Choice, LineMessage};
use crate::lines::Line;
use crate::outcome::Outcome;
use crate::outline::Part;

/// This many lines hold the first picture, even if it is double-spaced.
const OPENING: usize = 2 * slide_model::MAX_SIDE + 20;

fn first_picture(lines: &[Line]) -> Option<Picture> {
    pictures(&lines[..lines.len().min(OPENING)]).into_iter().next()
}

pub fn resembles(lines: &[Line]) -> bool {
    database::resembles(lines) || first_picture(lines).is_some_and(|it| it.unfolded().shows_cars())
}

/// Each of nine rows of nine cells could be a whole 3×3 board, so the cars decide.
fn is_drawn(lines: &[Line]) -> bool {
    first_picture(lines).is_some_and(|first| match database::resembles(lines) {
        true => first.has_usual_size() && first.shows_cars(),
        false => first.unfolded().height() > 1,
    })
}

pub fn read(part: Part, context: &mut ImportContext) -> Vec<Outcome> {
    if part.goal.is_none() && !is_drawn(part.lines) {
        return database::read(part.lines, context);
    }
    let starts = boards(part.lines, context);
    let goal = match (part.goal, &starts[..]) {
        (Some(lines), _) => labelled_goal(lines, context).map(Some),
        (None, [first, second]) => unlabelled_goal(first, second, context),
        (None, _) => Ok(None),
    };
    match goal {
        Err(error) => vec![Err(error)],
        Ok(Some(goal)) => {
            let starts = if part.goal.is_some() { &starts[..] } else { &starts[..1] };
            starts.iter().map(|start| start.lot(context)?.with_goal(&goal, context)).collect()
        }
        Ok(None) => {
            let hints = RedCarHints { is_database: false, is_one_of_several: starts.len() > 1 };
            starts.iter().map(|start| puzzle(start, hints, context)).collect()
        }
    }
}

fn boards(lines: &[Line], context: &mut ImportContext) -> Vec<Picture> {
    let pictures = pictures(lines);
    let headings = pictures.iter().flat_map(|picture| &picture.headings);
    headings.for_each(|heading| context.skip_heading(heading));
    pictures.into_iter().map(Picture::unfolded).collect()
}

fn puzzle(picture: &Picture, hints: RedCarHints, context: &mut ImportContext) -> Outcome {
    let lot = picture.lot(context)?;
    let size = format!("{}×{}", picture.height(), picture.width());
    let message = match (picture.has_usual_size(), picture.may_be_padded()) {
        (false, _) => format!("these blocks look like cars, but {size} is no usual board"),
        (true, true) => format!("the empty edges of this {size} board may be the sheet's margins"),
        (true, false) => return lot.with_red_car(hints, context),
    };
    if context.options.format.is_some() {
        return lot.with_red_car(hints, context);
    }
    let error = LineMessage::new(picture.line(), message);
    // Two such pictures are far more often a `grid` and its target than two boards of cars.
    Err(match hints.is_one_of_several {
        true => error,
        false => error.reading("if it is a whole Rush Hour board", Choice::Format(Format::Rush)),
    })
}

fn labelled_goal(lines: &[Line], context: &mut ImportContext) -> Result<Lot, LineMessage> {
    match &boards(lines, context)[..] {
        [goal] => goal.lot(context),
        [_, second, ..] => Err(LineMessage::after_goal(second.line())),
        [] => Err(lines[0].message("the goal shows no car")),
    }
}

/// The second of two boards, if it is the goal of the first and not a puzzle of its own.
fn unlabelled_goal(
    first: &Picture,
    second: &Picture,
    context: &mut ImportContext,
) -> Result<Option<Lot>, LineMessage> {
    let titles = first.headings.last().zip(second.headings.last());
    let are_numbered = titles.is_some_and(|(first, second)| second.repeats(first));
    let (false, Ok(start), Ok(goal)) = (are_numbered, first.lot(context), second.lot(context))
    else {
        return Ok(None);
    };
    let (fits, is_partial) =
        (start.mismatch(&goal).is_none(), goal.car_count() < start.car_count());
    if is_partial && (fits || goal.car_count() <= 1) || fits && start.lets_car_out(&goal) {
        let note = "this board was taken for the goal of the one above; write `Start:` above it if \
                    it is a second puzzle";
        context.assume(LineMessage::new(goal.line(), note));
        Ok(Some(goal))
    } else if fits || goal.mismatch(&start).is_none() {
        let message = "these two boards may be two puzzles, or a puzzle and its goal; write \
                       `Start:` or `Goal:` above each";
        Err(LineMessage::new(goal.line(), message))
    } else {
        Ok(None)
    }
}
