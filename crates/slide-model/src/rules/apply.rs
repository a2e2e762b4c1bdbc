//! Puts the rules together: the one definition of whether a step is legal, and of what it does.

use std::collections::{BTreeSet, HashSet};

use super::exits::Exit;
use super::obstacle::Obstacle;
use super::slider::{Slider, View};
use super::{layers, locks, push, settling, tilt};
use crate::block::Class;
use crate::board::Board;
use crate::geometry::{Cell, Direction};
use crate::step::Step;
use crate::transition::{Cause, Effect, Shift, Transition};

#[inline]
pub(crate) fn apply(view: View, step: Step) -> Result<Transition, Obstacle> {
    match view.puzzle.board().tilts() {
        true if step.block < view.position.len() => Err(Obstacle::Tilts),
        true => tilt::apply(view, step.direction),
        false if view.puzzle.settles() => settling::apply(view, move_block(view, step)?),
        false => move_block(view, step),
    }
}

#[inline]
fn move_block(view: View, step: Step) -> Result<Transition, Obstacle> {
    let (View { puzzle, position, occupants }, Step { block, direction }) = (view, step);
    let (board, class, from) = (puzzle.board(), puzzle.class_of(block), position[block]);
    if !from.is_on_board() {
        return Err(if from == Cell::OUT { Obstacle::AlreadyOut } else { Obstacle::Hidden });
    } else if class.is_passive {
        return Err(Obstacle::Passive);
    }
    let departures = || view.departures();
    locks::obstacle(&class.locks, departures).map_or(Ok(()), Err)?;
    class.axes.obstacle(direction).map_or(Ok(()), Err)?;

    let slider = Slider { board, class, direction };
    let other_block = |cell: Cell| occupants[cell].filter(|&other| other != block);
    let mut shift = Shift::at_rest(block, from, direction, Cause::Choice);
    loop {
        let at = shift.end;
        let is_leaving = slider.has_open_exit(at, departures);
        match slider.obstacle(at, is_leaving, other_block) {
            None => {}
            Some(_) if shift.distance > 0 => {
                let is_stopped_by_board = || slider.obstacle(at, is_leaving, |_| None).is_some();
                class.motion.obstacle(is_stopped_by_board).map_or(Ok(()), Err)?;
                return Ok(shift.into());
            }
            Some(_) if !is_leaving && class.is_at_exit(at, direction, board.size()) => {
                return Err(Obstacle::ClosedExit);
            }
            Some(Obstacle::Block(_)) if !is_leaving && class.push_limit > 0 => {
                return push::apply(view, step);
            }
            Some(obstacle) => return Err(obstacle),
        }
        slider.hole(at, is_leaving).map_or(Ok(()), Err)?;
        if is_leaving {
            let mut transition = Transition::from(Shift { effect: Effect::Exits, ..shift });
            transition.extend(layers::revealed(puzzle.blocks(), position, shift));
            return Ok(transition);
        }
        slider.advance(&mut shift);
        if shift.leaves() || !slider.goes_on_from(at) {
            return Ok(shift.into());
        }
    }
}

/// The exits that blocks of this class could use, from these corners, if each had the board to itself,
/// could stop on any cell, and found every exit open. The corners must be on the board.
pub fn exits_within_reach(board: &Board, class: &Class, starts: &[Cell]) -> BTreeSet<Exit> {
    let (mut seen, mut waiting) =
        (HashSet::<Cell>::from_iter(starts.iter().copied()), starts.to_vec());
    let mut exits = BTreeSet::new();
    while let Some(corner) = waiting.pop().filter(|_| exits.len() < class.exits.len()) {
        for direction in Direction::ALL.into_iter().filter(|&it| class.axes.allow(it)) {
            let is_leaving = class.is_at_exit(corner, direction, board.size());
            match (Slider { board, class, direction }).obstacle(corner, is_leaving, |_| None) {
                None if is_leaving => exits.extend(class.exits_at(corner, direction, board.size())),
                None if seen.insert(corner.step(direction)) => waiting.push(corner.step(direction)),
                _ => {}
            }
        }
    }
    exits
}
