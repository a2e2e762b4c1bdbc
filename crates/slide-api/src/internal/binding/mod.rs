//! The operations of the Python and JavaScript libraries, with JSON for their options and results.
//! Both call this, so they cannot disagree.

mod failure;
mod operations;
mod options;
mod solver_cache;

pub use self::failure::Failure;
pub use self::operations::{Imported, import, on_game, on_puzzle, play, summary};
pub use self::options::Options;
pub use self::solver_cache::SolverCache;
