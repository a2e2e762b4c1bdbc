//! The search for a shortest route: where its layers are kept, and what is tried when memory runs out.

use super::endpoints::Endpoints;
use super::lookahead::Lookahead;
use super::parallel::ParallelBfs;
use super::proof_state::ProofState;
use super::recovery::filter_memory_fractions;
use super::{disk, in_memory};
use crate::answer::{Answer, Bounds, Wanted};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::next_layer::BeforeLayer;
use crate::proofs::Reversible;
use crate::resources::Resources;
use crate::space::goals::PlacedGoal;
use crate::space::state_space::StateSpace;

pub fn search<const N: usize>(
    space: Reversible<StateSpace>,
    goals: &[PlacedGoal],
    wanted: Wanted,
    resources: &Resources,
    budget: &Budget,
    before_layer: BeforeLayer,
) -> Result<Answer, Limit> {
    let mut bfs = ParallelBfs::<N>::new(space, resources, budget)?;
    let ends = Endpoints::new(space.layout, goals, &mut bfs)?;
    let mut proof = ProofState {
        space: *space,
        bfs,
        ends: &ends,
        lookahead: Lookahead::new(*space, goals, resources),
        wanted,
        before_layer,
        at_least: 0,
        length: None,
    };
    Ok(run(&mut proof).unwrap_or_else(|limit| match proof.length {
        Some(length) => {
            let bounds = Bounds { lower: length, upper: Some(length) };
            Answer::Solvable { bounds, route: None, limit: Some(limit) }
        }
        None => Answer::Undecided { at_least: proof.at_least, limit },
    }))
}

fn run<const N: usize>(proof: &mut ProofState<N>) -> Result<Answer, Limit> {
    let (resources, budget) = (proof.bfs.resources, proof.bfs.budget);
    let filter_bytes = |fraction: f64| (resources.memory_bytes() as f64 * fraction) as usize;
    let fractions = filter_memory_fractions(proof.wanted);
    if const { N <= disk::MAX_KEY_WORDS }
        && let (Some(folder), Some(id)) = (&resources.host.work_folder, budget.resumable_as)
    {
        return match in_memory::run(
            proof,
            filter_bytes(fractions[0]),
            resources.thresholds.states_for_disk,
        ) {
            Err(Limit::Memory) => disk::run(proof, &*folder.open(id)?),
            outcome => outcome,
        };
    }
    for &fraction in fractions {
        match in_memory::run(proof, filter_bytes(fraction), u64::MAX) {
            Err(Limit::Memory) => proof.bfs.release_bins(),
            outcome => return outcome,
        }
    }
    // A table that has pruned nothing may have taken the memory that was missing.
    match proof.lookahead.give_up_if_useless(resources) {
        true => in_memory::run(proof, 0, u64::MAX),
        false => Err(Limit::Memory),
    }
}
