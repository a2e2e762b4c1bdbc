//! Runs the tasks of a round in parallel, with a result that does not depend on the threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::beam::{Beam, BeamOutcome};
use super::expander::Expander;
use super::novelty::Partition;
use super::problem::{Path, Problem};
use super::shorten::shorten;
use super::{best_first, greedy, subgoals};
use crate::limit::Limit;
use crate::resources::Resources;

#[derive(Clone, Copy, Debug)]
pub enum Algorithm {
    BestFirst(Partition),
    Greedy,
    Beam(Beam),
    Subgoals(Beam),
    /// Shortens the best route so far.
    Shorten,
}

#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub algorithm: Algorithm,
    pub max_work: u64,
}

pub struct Round {
    pub tasks: Vec<Task>,
    pub seed: u64,
}

impl Round {
    /// Adds the routes that are found to `found`, in the order of their tasks, also if a limit
    /// stops the round. Without a best route so far, the first task to find one ends the round.
    pub fn run(
        &self,
        problem: &Problem,
        best: Option<&Path>,
        resources: &Resources,
        found: &mut Vec<Path>,
    ) -> Result<(), Limit> {
        let first_success = AtomicUsize::new(usize::MAX);
        let results = resources.map_tasks(self.tasks.len(), |index| {
            let check = || match first_success.load(Relaxed) < index {
                true => Err(Limit::Cancelled),
                false => problem.budget.check(),
            };
            check()?;
            let (Task { algorithm, max_work }, seed) =
                (self.tasks[index], self.seed << 8 | index as u64);
            let mut expander = Expander::new(problem, max_work, &check)?;
            let Some(mut path) = algorithm.search(&mut expander, best, seed)? else {
                return Ok(None);
            };
            // A first route is wanted at once. A later one is shortened with the work that is left.
            let outcome = match best {
                None => {
                    first_success.fetch_min(index, Relaxed);
                    Ok(())
                }
                Some(_) => shorten(&mut path, &mut expander, seed),
            };
            // A task that lacked memory may be run again, so it must not report a partial result.
            if outcome == Err(Limit::Memory) {
                Err(Limit::Memory)
            } else {
                Ok(Some((path, outcome)))
            }
        });

        let mut outcome = Ok(());
        for result in results {
            match result {
                Ok(None) => {}
                Ok(Some((path, of_shortening))) => {
                    found.push(path);
                    outcome = outcome.and(of_shortening);
                    if best.is_none() {
                        break;
                    }
                }
                Err(limit) => outcome = outcome.and(Err(limit)),
            }
        }
        outcome
    }
}

impl Algorithm {
    fn search(
        self,
        expander: &mut Expander,
        best: Option<&Path>,
        seed: u64,
    ) -> Result<Option<Path>, Limit> {
        Ok(match self {
            Self::BestFirst(partition) => best_first::search(partition, expander, seed)?,
            Self::Greedy => greedy::search(expander)?,
            Self::Beam(beam) => match beam.search(expander, seed)? {
                BeamOutcome::Solved(path) => Some(path),
                BeamOutcome::Unsolved { .. } => None,
            },
            Self::Subgoals(beam) => subgoals::search(beam, expander, seed)?,
            Self::Shorten => best.cloned(),
        })
    }
}
