//! Falling and matching, which go on after a step until nothing changes.

use super::obstacle::Obstacle;
use super::rounds::Trial;
use super::slider::View;
use crate::geometry::Direction;
use crate::step::BlockId;
use crate::transition::{Cause, Effect, Shift, Transition};

/// Adds all that follows from the step's own shifts.
pub(crate) fn apply(view: View, step: Transition) -> Result<Transition, Obstacle> {
    let gravity = view.puzzle.classes().iter().find_map(|class| class.falls);
    let mut trial = Trial::after(view, step);
    loop {
        // A block that leaves as it falls may open the lock of another, which then falls too.
        if let Some(down) = gravity
            && trial.slide_together(down, Cause::Settling, |class| class.falls.is_some())?
        {
            continue;
        }
        let matches = matches(trial.view());
        if !trial.add_phase(matches) {
            return Ok(trial.transition);
        }
    }
}

/// Matching blocks are labeled, so those of one name are those of one class.
fn matches(View { puzzle, position, occupants }: View) -> Vec<Shift> {
    let class = |block: BlockId| puzzle.blocks()[block].class;
    let has_twin_beside = |&block: &BlockId| {
        let mut beside =
            position[block].neighbours().into_iter().filter_map(|cell| *occupants.get(cell)?);
        puzzle.class_of(block).matches && beside.any(|other| class(other) == class(block))
    };
    let vanish = |block: BlockId| Shift {
        effect: Effect::Matches,
        ..Shift::at_rest(block, position[block], Direction::Down, Cause::Settling)
    };
    (0..position.len()).filter(has_twin_beside).map(vanish).collect()
}
