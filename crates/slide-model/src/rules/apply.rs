//! Puts the rules together: the one definition of whether a step is legal, and of what it does.

use std::collections::{BTreeSet, HashSet};

use super::conditions::Departures;
use super::exits::Exit;
use super::obstacle::Obstacle;
use super::{holes, layers, locks};
use crate::block::Class;
use crate::board::Board;
use crate::geometry::{Cell, Direction, Grid};
use crate::puzzle::Puzzle;
use crate::step::{BlockId, Step};
use crate::transition::{Effect, Shift, Transition};

/// `occupants` says which block covers each cell in that position.
#[inline]
pub(crate) fn apply(
    puzzle: &Puzzle,
    position: &[Cell],
    occupants: &Grid<Option<BlockId>>,
    Step { block, direction }: Step,
) -> Result<Transition, Obstacle> {
    let (board, class, from) = (puzzle.board(), puzzle.class_of(block), position[block]);
    if !from.is_on_board() {
        return Err(if from == Cell::OUT { Obstacle::AlreadyOut } else { Obstacle::Hidden });
    }
    let departures = || puzzle.departures(position);
    locks::obstacle(&class.locks, departures).map_or(Ok(()), Err)?;
    class.axes.obstacle(direction).map_or(Ok(()), Err)?;
    let slider = Slider { board, class, direction };
    let other_block = |cell: Cell| occupants[cell].filter(|&other| other != block);
    let mut shift = Shift { block, from, direction, distance: 0, effect: Effect::Stays };
    loop {
        let at = shift.to();
        let is_leaving = slider.has_open_exit(at, departures);
        if let Some(obstacle) = slider.obstacle(at, is_leaving, other_block) {
            if shift.distance == 0 {
                let is_at_door = !is_leaving && class.is_at_exit(at, direction, board.size());
                return Err(if is_at_door { Obstacle::ClosedExit } else { obstacle });
            }
            let is_stopped_by_board = || slider.obstacle(at, is_leaving, |_| None).is_some();
            class.motion.obstacle(is_stopped_by_board).map_or(Ok(()), Err)?;
            return Ok(shift.into());
        }
        slider.hole(at, is_leaving).map_or(Ok(()), Err)?;
        if is_leaving {
            let mut transition = Transition::from(Shift { effect: Effect::Exits, ..shift });
            transition.extend(layers::revealed(puzzle.blocks(), position, shift));
            return Ok(transition);
        }
        shift.distance += 1;
        if class.holes.contains(shift.to()) {
            return Ok(Shift { effect: Effect::Drops, ..shift }.into());
        }
        if !class.motion.goes_on() || board.ends_glide(&class.shape, at, direction) {
            return Ok(shift.into());
        }
    }
}

/// The exits that blocks of this class could use, from these corners, if each had the board to itself,
/// could stop on any cell, and found every exit open.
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

/// A block on its way in one direction.
#[derive(Clone, Copy)]
struct Slider<'a> {
    board: &'a Board,
    class: &'a Class,
    direction: Direction,
}

impl Slider<'_> {
    #[inline]
    fn has_open_exit(self, corner: Cell, departures: impl Fn() -> Departures) -> bool {
        let mut exits = self.class.exits_at(corner, self.direction, self.board.size());
        exits.any(|exit| exit.is_open(&departures))
    }

    /// What keeps the block from going one cell on or, if it is leaving, wholly off the board.
    #[inline]
    fn obstacle(
        self,
        corner: Cell,
        is_leaving: bool,
        occupant: impl Fn(Cell) -> Option<BlockId>,
    ) -> Option<Obstacle> {
        let (Self { board, class, direction }, shape) = (self, &self.class.shape);
        let on_cell = |cell: Cell| match board.size().contains(cell) {
            true => board.obstacle(class, cell).or_else(|| occupant(cell).map(Obstacle::Block)),
            false => Some(Obstacle::Edge),
        };
        if is_leaving {
            let fence = board.fences().on_the_way_out(shape, corner, direction);
            return fence.map(Obstacle::Fence).or_else(|| self.swept(corner).find_map(on_cell));
        }
        let fence = board.fences().against(shape, corner, direction);
        fence
            .map(Obstacle::Fence)
            .or_else(|| shape.cells_at(corner.step(direction)).find_map(on_cell))
    }

    /// The hole that forbids the same, where nothing else does.
    #[inline]
    fn hole(self, corner: Cell, is_leaving: bool) -> Option<Obstacle> {
        let (all, class) = (self.board.holes(), self.class);
        match is_leaving {
            true => holes::obstacle(all, class, self.swept(corner)),
            false => holes::obstacle(all, class, class.shape.cells_at(corner.step(self.direction))),
        }
    }

    fn swept(self, corner: Cell) -> impl Iterator<Item = Cell> {
        let offsets = self.class.shape.swept_by_leaving(self.direction);
        offsets.into_iter().map(move |offset| corner + offset)
    }
}
