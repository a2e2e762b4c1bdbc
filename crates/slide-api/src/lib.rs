//! Check, solve, analyse and draw sliding puzzles.

#[doc(hidden)]
pub mod internal;
