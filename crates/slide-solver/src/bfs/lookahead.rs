//! Breadth-first heuristic search (Zhou and Hansen): a state is dropped if its depth and its distance in a
//! [pattern database](super::pdb) add up to more than the length of a known route.
//!
//! That length comes from a [`probe`] of the frontier, which is made whenever the search has grown by
//! a quarter. Both wait until the search has shown that it is large. What is done when depends only on
//! counts of states, so the work does not depend on the threads or on what is cached.

use super::endpoints::Endpoints;
use super::frontier::Frontier;
use super::parallel::ParallelBfs;
use super::pdb::{MAX_DISTANCE, PatternBound, RecentDatabases};
use super::probe::{Probe, Scan};
use crate::limit::Limit;
use crate::proofs::OnlyObstruction;
use crate::resources::Resources;
use crate::space::abstraction::Abstraction;
use crate::space::goals::PlacedGoal;
use crate::space::key::Key;
use crate::space::state_space::StateSpace;

/// Pruning spares a search about this many of its last layers.
const SPARED_LAYERS: u64 = 30;
/// A table has at most one state for so many that are at stake, until those are many. The search may
/// be about to end, and a short one would show the loss more.
const STATES_PER_TABLE_STATE: u64 = 8;
const MANY_STATES: u64 = 24_000_000;
/// A probe is one state wide for so many that are at stake. All of them then take about a tenth of the time.
const STATES_PER_PROBE_WIDTH: u64 = 8000;

/// Once some route is known, each move that it can be shortened by spares a layer.
const WIDENING_NEAR_THE_END: u64 = 4;

/// How far a search has come, and the sizes of the last two layers on the side that it advances next.
#[derive(Clone, Copy)]
pub struct SearchSize {
    pub depth: u32,
    pub states: u64,
    pub previous: u64,
    pub current: u64,
}

pub struct Lookahead<'a> {
    space: StateSpace<'a>,
    goals: &'a [PlacedGoal],
    /// The abstractions that are finer than the one in use, with their sizes. The finest is first.
    finer: Option<Vec<(Abstraction<'a>, u64)>>,
    bound: Option<PatternBound>,
    /// Some route has this many moves.
    pub upper: Option<u32>,
    /// The number of states at which it next looks ahead.
    next_turn: u64,
}

impl<'a> Lookahead<'a> {
    pub fn new(space: StateSpace<'a>, goals: &'a [PlacedGoal], resources: &Resources) -> Self {
        let next_turn = resources.thresholds.states_for_lookahead;
        Self { space, goals, finer: None, bound: None, upper: None, next_turn }
    }

    /// Looks ahead of a layer that has no goal, if that is due. Returns a lower bound on the optimum.
    pub fn update<const N: usize>(
        &mut self,
        size: SearchSize,
        scan: Scan<N>,
        ends: &Endpoints<N>,
        bfs: &mut ParallelBfs<'a, N>,
    ) -> Result<u32, Limit> {
        if size.states < self.next_turn {
            return Ok(0);
        }
        self.next_turn = size.states + size.states / 4;
        match self.look_ahead(size, scan, ends, bfs) {
            // The search itself may still fit.
            Err(Limit::Memory) => Ok(0),
            outcome => outcome,
        }
    }

    fn look_ahead<const N: usize>(
        &mut self,
        size: SearchSize,
        scan: Scan<N>,
        ends: &Endpoints<N>,
        bfs: &mut ParallelBfs<'a, N>,
    ) -> Result<u32, Limit> {
        let at_stake = size.states.min(SPARED_LAYERS * size.current);
        self.refine(at_stake, bfs)?;
        let Some(bound) = &self.bound else { return Ok(0) };
        let widening = if self.upper.is_some() { WIDENING_NEAR_THE_END } else { 1 };
        let width = (at_stake * widening / STATES_PER_PROBE_WIDTH) as usize + 1;
        let found =
            Probe { bound, ends, width, shorter_than: self.upper }.run(size.depth, scan, bfs)?;
        self.upper = found.upper.or(self.upper);
        Ok(found.lower)
    }

    /// Takes up the finest abstraction that is worth its cost.
    fn refine<const N: usize>(
        &mut self,
        at_stake: u64,
        bfs: &mut ParallelBfs<'a, N>,
    ) -> Result<(), Limit> {
        let (resources, budget) = (bfs.resources, bfs.budget);
        let finer = match (&mut self.finer, OnlyObstruction::new(self.space)) {
            (Some(finer), _) => finer,
            (None, None) => return Ok(()),
            (unset, Some(space)) => {
                let all = Abstraction::all(space, self.goals, &resources.memory)?;
                let sizes = Vec::from_iter(all.iter().map(Abstraction::estimated_states));
                unset.insert(all.into_iter().zip(sizes).collect())
            }
        };
        let affordable =
            if at_stake < MANY_STATES { at_stake / STATES_PER_TABLE_STATE } else { at_stake };
        let affordable = affordable.max(resources.thresholds.states_of_a_free_table);
        let Some(index) = finer.iter().position(|&(_, states)| states <= affordable) else {
            return Ok(());
        };
        let (abstraction, states) = finer.remove(index);
        bfs.release_bins();
        match PatternBound::new(self.space.layout, &abstraction, states, resources, budget) {
            Err(Limit::Work) => return Ok(()),
            bound => self.bound = Some(bound?),
        }
        finer.truncate(index);
        Ok(())
    }

    /// Which of these states, at this depth, may be on a shortest route. `None` if all of them may.
    pub fn filter<const N: usize>(&self, depth: u32) -> Option<impl Fn(&[Key<N>]) -> Vec<bool>> {
        let moves_left = self.upper?.saturating_sub(depth);
        let bound = self.bound.as_ref().filter(|_| moves_left < MAX_DISTANCE)?;
        Some(move |keys: &[Key<N>]| {
            let mut is_kept = Vec::with_capacity(keys.len());
            bound.for_each(keys, |_, distance| is_kept.push(distance <= moves_left));
            is_kept
        })
    }

    /// The current layer must have no goal.
    pub fn prune<const N: usize>(
        &self,
        frontier: &mut Frontier<N>,
        resources: &Resources,
    ) -> Result<(), Limit> {
        self.filter(frontier.depth).map_or(Ok(()), |it| frontier.current.retain(resources, &it))
    }

    /// Frees a table that has not been used for pruning, and returns whether there was one.
    pub fn give_up_if_useless(&mut self, resources: &Resources) -> bool {
        let is_useless = self.upper.is_none() && self.bound.take().is_some();
        if is_useless {
            self.next_turn = u64::MAX;
            resources.cache::<RecentDatabases>().release();
        }
        is_useless
    }
}
