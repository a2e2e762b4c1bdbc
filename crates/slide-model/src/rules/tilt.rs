//! Tilting: the player chooses only a direction, and every block that may go that way does so at once.

use super::obstacle::Obstacle;
use super::rounds::Trial;
use super::slider::View;
use crate::geometry::Direction;
use crate::transition::{Cause, Transition};

pub(super) fn apply(view: View, direction: Direction) -> Result<Transition, Obstacle> {
    let mut trial = Trial::after(view, Transition::default());
    match trial.slide_together(direction, Cause::Tilt, |class| class.axes.allow(direction))? {
        true => Ok(trial.transition),
        false => Err(Obstacle::NothingMoves),
    }
}
