//! The move rules, which decide whether a step is legal and how far it goes.
//!
//! To add a move rule, check it here and give it an [`Obstacle`]. A rule that applies to only some
//! blocks also needs a field of `Class`. The solver's move generation and the player's `rules.js`
//! repeat these rules, and tests compare both with this module.

use std::collections::{BTreeSet, HashSet};

use crate::block::{BlockId, Class, Motion};
use crate::board::{Board, Terrain};
use crate::exit::Exit;
use crate::fences::Fence;
use crate::geometry::{Cell, Direction, Grid};
use crate::puzzle::Puzzle;
use crate::step::{Step, Travel};

/// Why a step is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    AlreadyOut,
    AxisLock,
    Edge,
    Wall(Cell),
    Gate(Cell),
    /// A cell outside the block's region.
    Closed(Cell),
    Fence(Fence),
    Block(BlockId),
    /// A docker could set off, but no block would be what stops it.
    NothingToDockAt,
}

/// How far the step goes when its block is at `corner`.
#[inline]
pub(crate) fn travel(
    puzzle: &Puzzle,
    occupants: &Grid<Option<BlockId>>,
    corner: Cell,
    Step { block, direction }: Step,
) -> Result<Travel, Obstacle> {
    let slider = Slider { board: puzzle.board(), class: puzzle.class_of(block), direction };
    if corner == Cell::OUT {
        return Err(Obstacle::AlreadyOut);
    }
    if !slider.class.axes.allow(direction) {
        return Err(Obstacle::AxisLock);
    }
    let other_block = |cell: Cell| occupants[cell].filter(|&other| other != block);
    let mut travel = Travel::default();
    loop {
        let at = corner.steps(direction, travel.distance);
        match slider.obstacle(at, other_block) {
            None if slider.is_at_exit(at) => return Ok(Travel { leaves: true, ..travel }),
            None => travel.distance += 1,
            Some(obstacle) if travel.distance == 0 => return Err(obstacle),
            Some(_) => {
                let fails_to_dock =
                    slider.class.motion == Motion::Dock && slider.obstacle(at, |_| None).is_some();
                return if fails_to_dock { Err(Obstacle::NothingToDockAt) } else { Ok(travel) };
            }
        }
        if slider.class.motion == Motion::Stepwise {
            return Ok(travel);
        }
    }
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
        let on_cell = |cell: Cell| match board.terrain(cell) {
            Terrain::Wall if !board.size().contains(cell) => {
                (!is_leaving).then_some(Obstacle::Edge)
            }
            Terrain::Wall => Some(Obstacle::Wall(cell)),
            Terrain::Gate if !class.passes_gates => Some(Obstacle::Gate(cell)),
            _ if class.closed.contains(cell) => Some(Obstacle::Closed(cell)),
            _ => occupant(cell).map(Obstacle::Block),
        };
        let cells_to_go = if is_leaving { class.shape.size().extent(direction) } else { 1 };
        (0..cells_to_go).map(|gone| corner.steps(direction, gone)).find_map(|at| {
            let fence = board.fences().against(&class.shape, at, direction).map(Obstacle::Fence);
            fence.or_else(|| class.shape.cells_at(at.step(direction)).find_map(on_cell))
        })
    }
}
