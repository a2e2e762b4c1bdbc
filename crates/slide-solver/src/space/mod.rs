//! The state space of a sliding-block puzzle, which all the block engines search.
//!
//! A *place* is somewhere that a block of some class can stand. A state is a sorted list of places,
//! so swapping interchangeable blocks leaves it the same, and it packs into a [`key::Key`]. Blocks
//! that have left the board share one place, which covers no cells, and so do those that are hidden.
//!
//! # Where a move is defined
//!
//! The model defines it, and [`movegen`] can make the moves of any puzzle by asking the model. A new
//! rule therefore needs nothing here.
//!
//! Given the proof that [one block moves](crate::proofs::OneBlockMoves) at a time,
//! [`step_rules::StepRules`] lists the steps that a class of block can make from a place, and the cells
//! that each needs empty. The short cuts are derived from it:
//!
//! - [`frozen`] and [`locked`] ask it which blocks can never move.
//! - [`layout`] asks it for the places that can be reached, and the steps between them
//!   ([`place::Place::next`]). The symmetries and the heuristics read those steps.
//! - [`movegen`] turns the steps into bitmasks, from which the fast generators work.
//! - [`route`] asks it for the steps that make up each move of a solution.
//!
//! To make a rule fast, teach it to `step_rules.rs`, and then let it keep that property.
//!
//! The inner loop of `design` has no puzzle yet, only free blocks on a plain floor, so it has a move
//! generator of its own. Its results are measured again with this one.

pub mod abstraction;
pub mod bitboard;
pub mod configurations;
pub mod distances;
mod frozen;
pub mod goal_test;
pub mod goals;
pub mod key;
pub mod layout;
mod locked;
pub mod movegen;
pub mod packing;
pub mod place;
pub mod prepare;
pub mod route;
pub mod state_space;
pub mod step_rules;
pub mod symmetry;
