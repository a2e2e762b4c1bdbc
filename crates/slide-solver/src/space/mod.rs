//! The state space that the block engines share.

pub mod bitboard;
mod frozen;
pub mod goals;
pub mod key;
pub mod layout;
mod movegen;
pub mod rules;
pub mod symmetry;
