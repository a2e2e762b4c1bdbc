//! The state space of a sliding-block puzzle, which all the block engines search.
//!
//! A *place* is somewhere that a block of some class can stand. A state is a sorted list of places,
//! so swapping interchangeable blocks leaves it the same, and it packs into a [`key::Key`]. Blocks
//! that have left the board share one place, which covers no cells.
//!
//! # Where a move is defined, and where to add a move rule
//!
//! [`step_rules::StepRules`] is the one definition of which steps a class of block can make from a
//! place, and of which cells each step needs empty. Everything else is derived from it:
//!
//! - [`frozen`] asks it which blocks can never move.
//! - [`layout`] asks it for every place and the steps between them ([`place::Place::next`]). The
//!   symmetries and the heuristic of `routes` read those steps.
//! - [`movegen`] turns the steps into bitmasks, from which all the move generators work. The
//!   breadth-first search, its route recovery, the quick search and the graph use the generators.
//! - [`route`] asks it for the steps that make up each move of a solution.
//!
//! A rule that restricts where a block may stand or step therefore belongs in `step_rules.rs`, and
//! in `slide-model`, which replays every route.
//!
//! Glides and exits cannot be undone. Code that relies on undoing a step takes a
//! [`reversible::Reversible`], which cannot be made for a puzzle that has them.
//!
//! The inner loop of `design` is the exception. It has no puzzle yet, only free blocks on a plain
//! floor, so it has a move generator of its own. Its results are measured again with this one.

pub mod bitboard;
pub mod distances;
mod frozen;
pub mod goal_test;
pub mod goals;
pub mod key;
pub mod layout;
pub mod movegen;
pub mod packing;
pub mod place;
pub mod prepare;
pub mod reversible;
pub mod route;
pub mod state_space;
pub mod step_rules;
pub mod symmetry;
