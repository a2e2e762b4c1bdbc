//! Keeps a solver from one call to the next, with its threads and its pattern databases.

use slide_api::{Limits, Solver};

#[derive(Default)]
pub struct SolverCache(Option<Solver>);

impl SolverCache {
    pub const fn new() -> Self {
        Self(None)
    }

    /// `make` is called unless the last solver can be [reused](Solver::reused_for) for these limits.
    pub fn get(&mut self, limits: Limits, make: impl FnOnce(Limits) -> Solver) -> Solver {
        let reused = self.0.take().and_then(|last| last.reused_for(&limits));
        self.0.insert(reused.unwrap_or_else(|| make(limits))).clone()
    }
}
