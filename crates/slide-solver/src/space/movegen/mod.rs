//! Move generation.

pub mod bitboard64;
pub mod general;
pub mod lanes;
