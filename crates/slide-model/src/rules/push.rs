//! Pushing: a step that also moves the blocks in its way.

use super::locks;
use super::obstacle::Obstacle;
use super::slider::{Slider, View};
use crate::step::Step;
use crate::transition::{Cause, Shift, Transition};

/// Moves the chosen block and all that are in its way by one cell.
pub(super) fn apply(view: View, Step { block, direction }: Step) -> Result<Transition, Obstacle> {
    let (puzzle, board) = (view.puzzle, view.puzzle.board());
    let (mut moving, mut transition) = (vec![block], Transition::default());
    while let Some(&next) = moving.get(transition.shifts().len()) {
        let (class, from) = (puzzle.class_of(next), view.position[next]);
        let slider = Slider { board, class, direction };
        let obstacle = locks::obstacle(&class.locks, || view.departures())
            .or_else(|| class.axes.obstacle(direction))
            .or_else(|| slider.obstacle(from, false, |_| None))
            .or_else(|| slider.hole(from, false));
        if let Some(obstacle) = obstacle {
            return Err(if next == block { obstacle } else { Obstacle::Unpushable(next) });
        }
        for other in slider.cells_ahead(from).filter_map(|cell| view.occupants[cell]) {
            // Only one cell lies behind a single one, so a long row needs no search of the list.
            let is_new = other != block
                && (puzzle.class_of(other).shape.is_single() || !moving.contains(&other));
            moving.extend(is_new.then_some(other));
        }
        if moving.len() - 1 > puzzle.class_of(block).push_limit.into() {
            return Err(Obstacle::TooHeavy);
        }
        let mut shift = Shift::at_rest(
            next,
            from,
            direction,
            if next == block { Cause::Choice } else { Cause::Push },
        );
        slider.advance(&mut shift);
        transition.extend([shift]);
    }
    Ok(transition)
}
