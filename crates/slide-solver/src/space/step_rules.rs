//! The move rules: where a class of block can stand, and which steps it can make from there.
//!
//! This is the only code in the fast engines that reads the rules of movement from the model. It
//! considers a block alone on the board, with every lock and exit open. Other blocks matter only in that
//! a step needs its [entered cells](StepRules::entered_cells) to be empty. A step here goes one cell, or
//! off the board. `movegen/glides.rs` follows a glide to its end, and tests the conditions.

use either::Either;
use slide_model::{Axes, Board, Cell, Class, ClassId, Direction, Metric, Puzzle};

use crate::proofs::OneBlockMoves;

pub struct StepRules<'a> {
    board: &'a Board,
    class: &'a Class,
    gap_count: usize,
    /// For each [`Direction`], the cells that a step enters, as offsets from the block's corner.
    entered: [Vec<Cell>; 4],
}

impl<'a> StepRules<'a> {
    /// `gap_count` is the most cells that are empty in any state.
    pub fn new(puzzle: OneBlockMoves<&'a Puzzle>, class: ClassId, gap_count: usize) -> Self {
        let (board, class) = (Puzzle::board(*puzzle), &Puzzle::classes(*puzzle)[class]);
        let entered = Direction::ALL.map(|direction| class.shape.entered_by(direction).collect());
        Self { board, class, gap_count, entered }
    }

    /// The corner that a step leads to, or `None` if no state allows that step. The block must be
    /// able to stand where it starts.
    pub fn destination(&self, corner: Cell, direction: Direction) -> Option<Cell> {
        let (class, fences) = (self.class, self.board.fences());
        if !corner.is_on_board() || !class.axes.allow(direction) {
            return None;
        }
        let (leaves, ahead) =
            (class.is_at_exit(corner, direction, self.board.size()), corner.step(direction));
        let fence = match leaves {
            true => fences.on_the_way_out(&class.shape, corner, direction),
            false => fences.against(&class.shape, corner, direction),
        };
        if fence.is_none() && !leaves && class.holes.contains(ahead) {
            return self.board.obstacle(class, ahead).is_none().then_some(Cell::OUT);
        }
        // A step on the board needs a gap for each cell that it enters.
        let is_allowed = fence.is_none()
            && (leaves || self.entered[direction as usize].len() <= self.gap_count)
            && self.entered_cells(corner, direction).all(|cell| self.board.admits(class, cell));
        is_allowed.then_some(if leaves { Cell::OUT } else { ahead })
    }

    /// The cells that must be empty for a step, in reading order.
    #[inline]
    pub fn entered_cells(&self, corner: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
        if self.class.is_at_exit(corner, direction, self.board.size()) {
            let swept = self.class.shape.swept_by_leaving(direction);
            return Either::Left(swept.into_iter().map(move |offset| corner + offset));
        }
        Either::Right(self.entered[direction as usize].iter().map(move |&offset| corner + offset))
    }

    /// Whether only another's hole keeps a 1×1 block from this step. A glide may not end that way.
    pub fn is_barred_by_hole(&self, corner: Cell, direction: Direction) -> bool {
        let (class, ahead) = (self.class, corner.step(direction));
        self.board.holes().contains(ahead)
            && !class.holes.contains(ahead)
            && self.board.obstacle(class, ahead).is_none()
            && self.board.fences().between(corner, ahead).is_none()
    }

    /// As [`Self::destination`], but the step must also enter only cells that pass `is_free`.
    pub fn destination_if_free(
        &self,
        corner: Cell,
        direction: Direction,
        is_free: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        let destination = self.destination(corner, direction)?;
        self.entered_cells(corner, direction).all(is_free).then_some(destination)
    }

    /// Whether the block keeps to one axis and each step enters one cell, as in Rush Hour.
    pub fn is_car(&self) -> bool {
        let mut directions = Direction::ALL.into_iter().filter(|&it| self.class.axes.allow(it));
        self.class.axes != Axes::Free
            && directions.all(|direction| self.entered[direction as usize].len() == 1)
    }
}

/// A bit for each direction in which a block can go on, within the same move, after a step.
pub fn continuations(metric: Metric, step: Direction) -> u8 {
    match metric {
        Metric::Straight => 1 << step as u8,
        Metric::Finger => 0b1111 ^ 1 << step.opposite() as u8,
        Metric::Unit | Metric::Multi | Metric::Pushes => 0,
    }
}
