//! Beam search by novelty: a breadth-first search that keeps only the most novel states of a layer.
//! It finds short routes, and tends to the optimum as it widens.

use super::expander::Expander;
use super::problem::Path;
use super::scorer::{Candidate, History, Scorer, Scoring};
use super::tree::{KeyList, NodeId, path_to};
use crate::limit::Limit;
use crate::space::movegen::Move;
use crate::tracked_vec::TrackedVec;

/// A beam is never narrower than this, however costly its states are.
const MIN_WIDTH: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Beam {
    pub scoring: Scoring,
    /// This sets the width: a layer keeps as many states as can be expanded with this much work.
    pub work_per_layer: u64,
    /// The search ends after this many layers that come no nearer to the goal.
    pub patience: usize,
}

pub enum BeamOutcome {
    Solved(Path),
    /// The moves to the state that came nearest to the goal.
    Unsolved {
        path: Path,
        distance: u32,
    },
}

impl Beam {
    /// Searches from the expander's state.
    pub fn search(self, expander: &mut Expander, seed: u64) -> Result<BeamOutcome, Limit> {
        let memory = expander.problem.memory;
        let mut scorer = Scorer::new(self.scoring, self.work_per_layer, expander, seed)?;
        let (mut layer, mut next) = (KeyList::new(expander), KeyList::new(expander));
        let mut histories = TrackedVec::filled(memory, 1, History::ROOT)?;
        let mut links = TrackedVec::filled(memory, 1, (0, Move::default()))?;
        let (mut least_distance, mut nearest, mut last_progress) = (u32::MAX, 0, 0);
        layer.push(&expander.key())?;
        'layers: for depth in 0.. {
            let (first_node, work_before) = ((links.len() - layer.len()) as NodeId, expander.work);
            for (parent, &history) in (0..).zip(histories.iter()) {
                expander.load_key(layer.get(parent as usize));
                let bucket = expander.bucket();
                if bucket.distance < least_distance {
                    (least_distance, nearest, last_progress) =
                        (bucket.distance, first_node + parent, depth);
                }
                if let Some(last) = scorer.add_children(expander, bucket, parent, history)? {
                    let mut path = path_to(&links, first_node + parent);
                    path.push(last);
                    return Ok(BeamOutcome::Solved(path));
                }
                if !expander.has_work_left() {
                    break 'layers;
                }
            }
            if scorer.candidates.is_empty() || depth - last_progress > self.patience {
                break;
            }
            let width = self.work_per_layer * layer.len() as u64 / (expander.work - work_before);
            next.clear();
            histories.truncate(0);
            for candidate in best_of(&mut scorer.candidates, (width as usize).max(MIN_WIDTH)) {
                let (key, step) = (layer.get(candidate.parent as usize), candidate.step);
                next.push_child(key, step)?;
                links.push((first_node + candidate.parent, step))?;
                histories.push(History {
                    novelty: candidate.novelty,
                    vacated: layer.place(key, step.slot),
                })?;
            }
            scorer.candidates.truncate(0);
            std::mem::swap(&mut layer, &mut next);
        }
        Ok(BeamOutcome::Unsolved { path: path_to(&links, nearest), distance: least_distance })
    }
}

/// The best come first, so that their children are the first to count each pair and get the credit.
fn best_of(candidates: &mut [Candidate], width: usize) -> &[Candidate] {
    let count = width.min(candidates.len());
    if count < candidates.len() {
        candidates.select_nth_unstable_by_key(count, |candidate| candidate.rank);
    }
    candidates[..count].sort_unstable_by_key(|candidate| candidate.rank);
    &candidates[..count]
}
