//! Keeps a solver from one call to the next, with its threads and its pattern databases.

use crate::limits::Limits;
use crate::solver::Solver;

#[derive(Default)]
pub struct SolverCache(Option<(Limits, Solver)>);

impl SolverCache {
    pub const fn new() -> Self {
        Self(None)
    }

    /// `make` is called unless the last solver has the same memory and threads.
    pub fn get(&mut self, limits: Limits, make: impl FnOnce(Limits) -> Solver) -> Solver {
        let same_machine = |(old, _): &(Limits, Solver)| {
            (old.memory, old.threads) == (limits.memory, limits.threads)
        };
        let solver = match self.0.take().filter(same_machine) {
            Some((old, solver))
                if (old.time, old.always_prove) == (limits.time, limits.always_prove) =>
            {
                solver
            }
            Some((_, solver)) => solver.with_time_of(&limits),
            None => make(limits.clone()),
        };
        self.0.insert((limits, solver)).1.clone()
    }
}
