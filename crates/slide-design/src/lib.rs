//! The search for the hardest puzzles on a board, with its records, checkpoints and shards. Internal to
//! `slidec`: nothing here is a stable interface, but the stored formats are.

pub mod checkpoint;
pub mod merge;
mod records;
mod spec;

use slide_api::{Limit, Solver};
use slide_solver::Budget;
pub use slide_solver::design::{Checkpoint, Design, DesignSearch, DesignSpec, Shapes, Shard};

pub use self::records::{json, slide_text};
pub use self::spec::checked;

/// Why a search gave no designs.
pub enum Stopped {
    Limit(Limit),
    /// A diameter in the checkpoint is not that of its board.
    WrongDiameter,
}

/// A search with its time limit, which covers both the set-up and the run.
pub struct TimedSearch {
    pub search: DesignSearch,
    budget: Budget,
}

/// Lists the blocks and the sets of blocks to search, which may itself take a while.
pub fn set_up(
    solver: &Solver,
    spec: DesignSpec,
    shard: Shard,
    saved: Checkpoint,
) -> Result<TimedSearch, Limit> {
    let (resources, budget) = solver.resources();
    let search = DesignSearch::new(spec, shard, saved, resources, &budget)?;
    Ok(TimedSearch { search, budget })
}

/// The hardest puzzles, in order of rank.
pub fn run(
    solver: &Solver,
    TimedSearch { search, budget }: &TimedSearch,
) -> Result<Vec<Design>, Stopped> {
    use slide_solver::design::DesignError;
    let outcome = search.run(solver.resources().0, budget);
    outcome.map_err(|error| match error {
        DesignError::Limit(limit) => Stopped::Limit(limit.into()),
        DesignError::WrongDiameter => Stopped::WrongDiameter,
    })
}
