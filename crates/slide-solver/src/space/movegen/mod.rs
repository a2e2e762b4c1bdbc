//! Move generation on packed keys.
//!
//! The [`model`] generator works for any puzzle. Where one block moves at a time there are three faster
//! ones, which work from the [`masks`] of the step rules. One is built on a [`lister`], which the route
//! searches also use, and the other two support only some boards.

mod bitboard64;
mod generator;
mod glides;
mod lanes;
mod listed;
mod lister;
mod masks;
mod model;
mod numbering;
mod parent_batch;
mod place_table;
mod step_ends;
mod steps;

use std::sync::Arc;

use self::bitboard64::Bitboard64Generator;
pub use self::generator::{BoxedGenerator, ChildLists, MoveGenerator, UsedSlots};
use self::glides::GlideLister;
use self::lanes::LaneGenerator;
use self::listed::ListGenerator;
pub use self::lister::{BoxedLister, Move};
use self::masks::MaskTable;
use self::model::ModelGenerator;
use self::step_ends::StepEnds;
use self::steps::StepLister;
use super::bitboard::with_bitboard;
use super::layout::Layout;
use super::state_space::StateSpace;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::proofs::{OneBlockMoves, Reversible};

/// The fastest generator that supports the state space.
pub fn new_generator<'a, const N: usize>(
    space: StateSpace<'a>,
    memory: &'a MemoryPool,
    budget: &Budget,
) -> Result<BoxedGenerator<'a, N>, Limit> {
    let Some(space) = OneBlockMoves::new(space) else {
        return Ok(Box::new(ModelGenerator::new(space, memory, budget.clone())?));
    };
    if let Some(space) = Reversible::new(space) {
        // A constant condition keeps the compiler from building the generator for wider keys.
        if const { N <= 2 } && lanes::supports(*space) {
            return Ok(Box::new(LaneGenerator::new(space, memory)?));
        }
        if const { N <= 4 } && bitboard64::supports(**space) {
            return Ok(Box::new(Bitboard64Generator::new(space, memory)?));
        }
    }
    let lister = new_lister(space.map(|space| space.layout), memory, budget)?;
    Ok(Box::new(ListGenerator::new(*space, lister, memory)?))
}

pub fn new_lister<'a>(
    layout: OneBlockMoves<&'a Layout<'a>>,
    memory: &'a MemoryPool,
    budget: &Budget,
) -> Result<BoxedLister<'a>, Limit> {
    with_bitboard!(layout.bits, B => {
        let table = Arc::new(MaskTable::<B>::new(layout, memory, budget)?);
        match layout.puzzle.is_reversible() {
            true => StepLister::boxed(table, memory),
            false => {
                let ends = Arc::new(StepEnds::of_places(layout, memory, budget)?);
                GlideLister::boxed(*layout, table, ends, memory)
            }
        }
    })
}
