//! What a search for a shortest route works with and has proved so far, wherever its layers are kept.

use slide_model::Route;

use super::endpoints::Endpoints;
use super::lookahead::{Lookahead, SearchSize};
use super::parallel::ParallelBfs;
use super::probe::Scan;
use crate::answer::{Answer, UnsolvableReason, Wanted};
use crate::limit::Limit;
use crate::next_layer::{BeforeLayer, NextLayer};
use crate::space::key::Key;
use crate::space::route::route_along;
use crate::space::state_space::StateSpace;

pub struct ProofState<'a, 's, const N: usize> {
    pub space: StateSpace<'a>,
    pub bfs: ParallelBfs<'a, N>,
    pub ends: &'s Endpoints<'a, N>,
    pub lookahead: Lookahead<'a>,
    pub wanted: Wanted,
    pub before_layer: BeforeLayer<'s>,
    /// The lower bound and the optimal length, as far as they are proved. They are the answer if
    /// the search reaches a limit.
    pub at_least: u32,
    pub length: Option<u32>,
}

impl<const N: usize> ProofState<'_, '_, N> {
    /// Reports on a search that has found no goal so far, and looks ahead of the layer that comes next.
    pub fn before_advancing(&mut self, size: SearchSize, scan: Scan<N>) -> Result<(), Limit> {
        let SearchSize { depth, states, previous, current } = size;
        self.at_least = self.at_least.max(depth + 1);
        self.bfs.budget.progress.report(depth, states);
        let expected_states = states + current.saturating_mul(current) / previous.max(1);
        let work = expected_states.saturating_mul(self.space.layout.start.len() as u64);
        (self.before_layer)(NextLayer { at_least: self.at_least, work })?;
        // Wider keys belong to puzzles whose abstractions are far too large.
        if const { N <= 4 } {
            let at_least = self.lookahead.update(size, scan, self.ends, &mut self.bfs)?;
            self.at_least = self.at_least.max(at_least);
        }
        Ok(())
    }

    /// The answer once the search on this side has run out of states, after meeting this many.
    pub fn exhausted(&self, side: usize, states: u64) -> Answer {
        // A wrong verdict is a bug, and must never be shown.
        assert_eq!(self.lookahead.upper, None, "a known route was pruned");
        let saw_every_reachable_state = side == 0 && self.space.symmetries.is_empty();
        Answer::Unsolvable(UnsolvableReason::Exhausted {
            states: saw_every_reachable_state.then_some(states),
        })
    }

    pub fn record_optimum(&mut self, length: u32) {
        (self.length, self.lookahead.upper) = (Some(length), Some(length));
    }

    /// Each half goes from the state at which the search ended back to a root of its side.
    pub fn route_of(&mut self, halves: Vec<Vec<Key<N>>>) -> Result<Route, Limit> {
        let mut halves = halves.into_iter();
        let mut path = halves.next().unwrap_or_default();
        path.reverse();
        halves.for_each(|half| path.extend_from_slice(&half[1..]));
        let (memory, budget) = (&self.bfs.resources.memory, self.bfs.budget);
        route_along(&path, self.space, self.bfs.generator(), memory, budget)
    }
}
