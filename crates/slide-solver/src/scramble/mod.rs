//! Random tile puzzles. A seed always gives the same puzzles, whatever the limits and the engines.

mod graded;
mod numbers;
mod positions_by_length;
mod random;

pub use self::graded::{GradedRequest, GradedScrambles, ScrambleError};
pub use self::random::{shuffled, uniform};
