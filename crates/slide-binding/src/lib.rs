//! The operations of the Python and JavaScript libraries, with JSON for their options and results.
//! Both call this, so they cannot disagree. Internal to `slidec`: nothing here is a stable interface.

#[cfg(feature = "javascript")]
pub mod clock;
mod failure;
mod making;
mod operations;
mod options;
pub mod records;
mod solver_cache;

pub use failure::Failure;
pub use making::{Inputs, make, progress};
pub use operations::{Imported, import, on_game, on_puzzle, play, summary};
pub use options::Options;
pub use solver_cache::SolverCache;
