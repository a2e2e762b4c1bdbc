//! The search for the hardest puzzles on a board, with its records, checkpoints and shards.

pub mod checkpoint;
pub mod merge;
mod records;
mod spec;

pub use slide_solver::design::{Checkpoint, Design, DesignSearch, DesignSpec, Shapes, Shard};

pub use self::records::{json, slide_text};
pub use self::spec::checked;
use crate::enums::Limit;
use crate::solver::Solver;

/// Why a search gave no designs.
pub enum Stopped {
    Limit(Limit),
    /// A diameter in the checkpoint is not that of its board.
    WrongDiameter,
}

/// The hardest puzzles, in order of rank. The solver's time limit is for the whole search.
pub fn run(solver: &Solver, search: &DesignSearch) -> Result<Vec<Design>, Stopped> {
    use slide_solver::design::DesignError;

    let outcome = solver.tracked("design", |budget| {
        search.run(solver.backend.resources(), &budget.with_time(solver.time_limit))
    });
    outcome.map_err(|error| match error {
        DesignError::Limit(limit) => Stopped::Limit(limit.into()),
        DesignError::WrongDiameter => Stopped::WrongDiameter,
    })
}
