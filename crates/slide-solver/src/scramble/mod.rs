//! Random tile puzzles. A seed always gives the same puzzles, whatever the limits and the engines.

mod distance_table;
mod graded;
mod numbers;
mod random;

pub use self::graded::{GradedRequest, GradedScrambles, ScrambleError};
pub use self::random::{shuffled, uniform};
