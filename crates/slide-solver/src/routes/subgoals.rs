//! Search by subgoals, for routes that are too long for one beam: each beam starts from the state
//! that has come nearest to the goal so far, with its counts of novelty reset.

use super::beam::{Beam, BeamOutcome};
use super::expander::Expander;
use super::problem::Path;
use crate::limit::Limit;
use crate::rng::Rng;

/// After a beam that makes no progress, the next may start up to this many more moves earlier,
/// since the nearest state can be a dead end.
const BACKTRACK_PER_FAILURE: usize = 12;

pub fn search(beam: Beam, expander: &mut Expander, seed: u64) -> Result<Option<Path>, Limit> {
    let mut rng = Rng::new(seed);
    let (mut nearest, mut least_distance, mut failures) = (Path::new(), u32::MAX, 0);
    for attempt in 0.. {
        if !expander.has_work_left() {
            break;
        }
        let backtrack = rng.below(1 + BACKTRACK_PER_FAILURE * failures);
        let prefix = &nearest[..nearest.len().saturating_sub(backtrack)];
        expander.load(&expander.problem.layout.start);
        prefix.iter().for_each(|&step| expander.play(step));
        match beam.search(expander, seed << 32 | attempt)? {
            BeamOutcome::Solved(path) => return Ok(Some([prefix, &path].concat())),
            BeamOutcome::Unsolved { path, distance } if distance < least_distance => {
                (nearest, least_distance, failures) = ([prefix, &path].concat(), distance, 0);
            }
            BeamOutcome::Unsolved { .. } => failures += 1,
        }
    }
    Ok(None)
}
