//! Puts the rules together: the one definition of whether a step is legal, and of what it does.

use std::collections::{BTreeSet, HashSet};

use super::exits::Exit;
use super::obstacle::Obstacle;
use crate::block::Class;
use crate::board::Board;
use crate::geometry::{Cell, Direction, Grid};
use crate::puzzle::Puzzle;
use crate::step::{BlockId, Step};
use crate::transition::{Shift, Transition};

/// `occupants` says which block covers each cell in that position.
#[inline]
pub(crate) fn apply(
    puzzle: &Puzzle,
    position: &[Cell],
    occupants: &Grid<Option<BlockId>>,
    Step { block, direction }: Step,
) -> Result<Transition, Obstacle> {
    let (class, from) = (puzzle.class_of(block), position[block]);
    if from == Cell::OUT {
        return Err(Obstacle::AlreadyOut);
    }
    class.axes.obstacle(direction).map_or(Ok(()), Err)?;
    let slider = Slider { board: puzzle.board(), class, direction };
    let other_block = |cell: Cell| occupants[cell].filter(|&other| other != block);
    let mut shift = Shift { block, from, direction, distance: 0, leaves: false };
    while !shift.leaves && (shift.distance == 0 || class.motion.goes_on()) {
        let at = shift.to();
        match slider.obstacle(at, other_block) {
            None if slider.is_at_exit(at) => shift.leaves = true,
            None => shift.distance += 1,
            Some(obstacle) if shift.distance == 0 => return Err(obstacle),
            Some(_) => {
                let is_stopped_by_board = || slider.obstacle(at, |_| None).is_some();
                class.motion.obstacle(is_stopped_by_board).map_or(Ok(()), Err)?;
                break;
            }
        }
    }
    Ok(shift.into())
}

/// The exits that blocks of this class could use, from these corners, if each had the board to itself
/// and could stop on any cell.
pub fn exits_within_reach(board: &Board, class: &Class, starts: &[Cell]) -> BTreeSet<Exit> {
    let (mut seen, mut waiting) =
        (HashSet::<Cell>::from_iter(starts.iter().copied()), starts.to_vec());
    let mut exits = BTreeSet::new();
    while let Some(corner) = waiting.pop().filter(|_| exits.len() < class.exits.len()) {
        for direction in Direction::ALL.into_iter().filter(|&it| class.axes.allow(it)) {
            let slider = Slider { board, class, direction };
            match slider.obstacle(corner, |_| None) {
                None if slider.is_at_exit(corner) => {
                    let is_here = |exit: &&Exit| {
                        exit.edge == direction && exit.spans(corner, class.shape.size())
                    };
                    exits.extend(class.exits.iter().filter(is_here));
                }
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
    fn is_at_exit(self, corner: Cell) -> bool {
        self.class.is_at_exit(corner, self.direction, self.board.size())
    }

    /// What keeps the block from going one cell on or, at an exit, wholly off the board.
    #[inline]
    fn obstacle(
        self,
        corner: Cell,
        occupant: impl Fn(Cell) -> Option<BlockId>,
    ) -> Option<Obstacle> {
        let Self { board, class, direction } = self;
        let is_leaving = self.is_at_exit(corner);
        let on_cell = |cell: Cell| match board.size().contains(cell) {
            true => board.obstacle(class, cell).or_else(|| occupant(cell).map(Obstacle::Block)),
            false => (!is_leaving).then_some(Obstacle::Edge),
        };
        let cells_to_go = if is_leaving { class.shape.size().extent(direction) } else { 1 };
        (0..cells_to_go).map(|gone| corner.steps(direction, gone)).find_map(|at| {
            let fence = board.fences().obstacle(&class.shape, at, direction);
            fence.or_else(|| class.shape.cells_at(at.step(direction)).find_map(on_cell))
        })
    }
}
