//! Move generation on packed keys.
//!
//! There are three generators. They make the same moves, because all work from the [`masks`] of the
//! step rules. Two are faster than the general one, but support only some puzzles. The general
//! one is built on a [`lister`], which the route searches also use.

mod bitboard64;
mod general;
mod generator;
mod glides;
mod lanes;
mod lister;
mod masks;
mod move_list;

use std::sync::Arc;

use self::bitboard64::Bitboard64Generator;
use self::general::GeneralGenerator;
pub use self::generator::{BoxedGenerator, MoveGenerator, UsedSlots};
use self::glides::GlideLister;
use self::lanes::LaneGenerator;
pub use self::lister::{BoxedLister, Move};
use self::masks::MaskTable;
use self::move_list::StepLister;
use super::bitboard::with_bitboard;
use super::layout::Layout;
use super::reversible::Reversible;
use super::state_space::StateSpace;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::MemoryPool;

/// The fastest generator that supports the state space.
pub fn new_generator<'a, const N: usize>(
    space: StateSpace<'a>,
    memory: &'a MemoryPool,
    budget: &Budget,
) -> Result<BoxedGenerator<'a, N>, Limit> {
    if let Some(space) = Reversible::new(space) {
        // A constant condition keeps the compiler from building the generator for wider keys.
        if const { N <= 2 } && lanes::supports(*space) {
            return Ok(Box::new(LaneGenerator::new(space, memory)?));
        }
        if const { N <= 4 } && bitboard64::supports(*space) {
            return Ok(Box::new(Bitboard64Generator::new(space, memory)?));
        }
    }
    Ok(Box::new(GeneralGenerator::new(space, new_lister(space.layout, memory, budget)?, memory)?))
}

pub fn new_lister<'a>(
    layout: &'a Layout<'a>,
    memory: &'a MemoryPool,
    budget: &Budget,
) -> Result<BoxedLister<'a>, Limit> {
    with_bitboard!(layout.bits, B => {
        let table = Arc::new(MaskTable::<B>::new(layout, memory, budget)?);
        match layout.puzzle.is_reversible() {
            true => StepLister::boxed(table, memory),
            false => GlideLister::boxed(layout, table, memory),
        }
    })
}
