//! One block going one cell, which every kind of step is made of.

use super::conditions::Departures;
use super::holes;
use super::obstacle::Obstacle;
use crate::block::Class;
use crate::board::Board;
use crate::geometry::{Cell, Direction, Grid};
use crate::puzzle::Puzzle;
use crate::step::BlockId;
use crate::transition::{Effect, Shift};

/// A position, as the rules read it.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub puzzle: &'a Puzzle,
    pub position: &'a [Cell],
    /// Which block covers each cell.
    pub occupants: &'a Grid<Option<BlockId>>,
}

impl View<'_> {
    #[inline]
    pub fn departures(self) -> Departures {
        self.puzzle.departures(self.position)
    }
}

/// A block on its way in one direction.
#[derive(Clone, Copy)]
pub(super) struct Slider<'a> {
    pub board: &'a Board,
    pub class: &'a Class,
    pub direction: Direction,
}

impl Slider<'_> {
    #[inline]
    pub fn has_open_exit(self, corner: Cell, departures: impl Fn() -> Departures) -> bool {
        let mut exits = self.class.exits_at(corner, self.direction, self.board.size());
        exits.any(|exit| exit.is_open(&departures))
    }

    /// The cells that the block covers once it has gone one cell on.
    #[inline]
    pub fn cells_ahead(self, corner: Cell) -> impl Iterator<Item = Cell> {
        self.class.shape.cells_at(self.board.next(corner, self.direction))
    }

    /// What keeps the block from going one cell on or, if it is leaving, wholly off the board.
    #[inline]
    pub fn obstacle(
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
        fence.map(Obstacle::Fence).or_else(|| self.cells_ahead(corner).find_map(on_cell))
    }

    /// The hole that forbids the same, where nothing else does.
    #[inline]
    pub fn hole(self, corner: Cell, is_leaving: bool) -> Option<Obstacle> {
        let (all, class) = (self.board.holes(), self.class);
        match is_leaving {
            true => holes::obstacle(all, class, self.swept(corner)),
            false => holes::obstacle(all, class, self.cells_ahead(corner)),
        }
    }

    /// Takes the block one cell on, and into its hole if that is there.
    #[inline]
    pub fn advance(self, shift: &mut Shift) {
        shift.distance += 1;
        shift.end = self.board.next(shift.end, self.direction);
        if self.class.holes.contains(shift.end) {
            shift.effect = Effect::Drops;
        }
    }

    /// Whether a block that goes one cell on from this corner tries to go further.
    #[inline]
    pub fn goes_on_from(self, corner: Cell) -> bool {
        self.class.motion.goes_on()
            && !self.board.ends_glide(&self.class.shape, corner, self.direction)
    }

    fn swept(self, corner: Cell) -> impl Iterator<Item = Cell> {
        let offsets = self.class.shape.swept_by_leaving(self.direction);
        offsets.into_iter().map(move |offset| corner + offset)
    }
}
