//! Beam search: of all the states one move further on, keep only those that score best.
//!
//! A state holds no board here. It is a path, which is replayed on one shared board when the state
//! is expanded. Duplicate detection is approximate, by Zobrist hashes in a table that overwrites.

use slide_model::Metric;

use super::paths::Paths;
use super::score::Score;
use super::undo_board::{CellIndex, UndoBoard};
use crate::bits::mix_bits;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::tracked_vec::TrackedVec;

/// The table of states that were seen has this many slots for each state of the beam.
const SLOTS_PER_STATE: usize = 16;
/// The search gives up when this many moves bring no better score.
const MAX_MOVES_WITHOUT_PROGRESS: u32 = 30;

#[derive(Clone, Copy)]
struct State<M> {
    hash: u64,
    score: i32,
    summary: M,
    /// The index of the parent's path, which this state extends by one move.
    parent: u32,
    gap: CellIndex,
    /// The direction of that move.
    direction: u8,
}

pub struct BeamSearch<'a> {
    metric: Metric,
    /// Duplicate detection: each slot holds half of the hash of the last state that fell into it.
    /// Forgetting a state, or mistaking it for another, can only make the route longer.
    seen: TrackedVec<'a, u32>,
    /// Seeds the hashes, so that `seen` need not be cleared between searches.
    searches: u64,
    selector: Selector<'a>,
    pub scored_states: u64,
    memory: &'a MemoryPool,
    budget: &'a Budget,
}

impl<'a> BeamSearch<'a> {
    pub fn new(metric: Metric, memory: &'a MemoryPool, budget: &'a Budget) -> Self {
        let selector =
            Selector { ranks: TrackedVec::new(memory), best_by_gap: TrackedVec::new(memory) };
        Self {
            metric,
            seen: TrackedVec::new(memory),
            searches: 0,
            selector,
            scored_states: 0,
            memory,
            budget,
        }
    }

    /// Leaves the board at a goal state, or else at the best state seen. Returns whether it is a
    /// goal.
    pub fn search<S: Score>(
        &mut self,
        board: &mut UndoBoard,
        score: &S,
        width: usize,
    ) -> Result<bool, Limit> {
        self.selector.best_by_gap.ensure_length(board.cell_count(), 0)?;
        self.seen.ensure_length((width * SLOTS_PER_STATE).next_power_of_two().max(1 << 12), 0)?;
        self.searches += 1;
        let summary = score.summarize(board);
        let root = State {
            hash: mix_bits(self.searches << 32),
            score: score.gap_cost(board, summary, board.gap()),
            summary,
            parent: 0,
            gap: board.gap(),
            direction: u8::MAX,
        };
        let [mut paths, mut next_paths] = [(); 2].map(|()| Paths::new(self.memory));
        let [mut states, mut children] = [(); 2].map(|()| TrackedVec::new(self.memory));
        paths.push(board, board.path().len())?;
        states.push(root)?;

        // The best path is stored as the length of a prefix that all later paths share, and the
        // rest.
        let (mut best_score, mut best_shared) = (i32::MAX, board.path().len());
        let mut best_tail = TrackedVec::new(self.memory);
        let mut moves_without_progress = 0;
        while moves_without_progress < MAX_MOVES_WITHOUT_PROGRESS && !states.is_empty() {
            self.budget.check()?;
            let lowest_score = states.iter().map(|state| state.score).min().unwrap_or(i32::MAX);
            moves_without_progress += 1;
            let mut waiting = states.iter().peekable();
            let (mut shared, mut common_prefix) = (usize::MAX, usize::MAX);
            for parent in 0..paths.len() {
                shared = shared.min(paths.visit(parent, board)?);
                common_prefix = common_prefix.min(shared);
                let length = board.path().len();
                while let Some(state) = waiting.next_if(|state| state.parent as usize == parent) {
                    while board.gap() != state.gap {
                        let offset = board.offsets()[usize::from(state.direction)];
                        board.step(board.gap().wrapping_add_signed(offset))?;
                    }
                    if score.is_goal(board, state.summary) {
                        return Ok(true);
                    }
                    if state.score == lowest_score && lowest_score < best_score {
                        (best_score, best_shared, moves_without_progress) =
                            (lowest_score, common_prefix, 0);
                        best_tail.truncate(0);
                        best_tail.extend(&board.path()[common_prefix..])?;
                    }
                    self.expand(board, score, state, next_paths.len() as u32, &mut children)?;
                    next_paths.push(board, shared)?;
                    board.rewind(length);
                    shared = length;
                }
            }
            next_paths.drop_common_prefix(shared);
            self.remove_seen(&mut children);
            self.selector.keep_best(&mut children, width)?;
            std::mem::swap(&mut paths, &mut next_paths);
            std::mem::swap(&mut states, &mut children);
            next_paths.clear();
            children.truncate(0);
        }
        board.rewind(best_shared);
        board.follow(&best_tail)?;
        Ok(false)
    }

    /// Adds the states that are one move from this one. The board must be at this state.
    #[inline]
    fn expand<S: Score>(
        &mut self,
        board: &UndoBoard,
        score: &S,
        state: &State<S::Summary>,
        parent: u32,
        children: &mut TrackedVec<State<S::Summary>>,
    ) -> Result<(), Limit> {
        let pushes_lines = self.metric == Metric::Multi;
        let tile_cost = state.score - score.gap_cost(board, state.summary, state.gap);
        for (direction, offset) in (0..).zip(board.offsets()) {
            if direction ^ 1 == state.direction || pushes_lines && direction == state.direction {
                continue;
            }
            let (mut child, mut tile_cost) = (State { parent, direction, ..*state }, tile_cost);
            loop {
                let (from, to) = (child.gap.wrapping_add_signed(offset), child.gap);
                if !board.is_open(from) {
                    break;
                }
                let tile = board.tile_on(from);
                let key = |index: CellIndex| mix_bits(u64::from(tile) << 16 | u64::from(index));
                child.hash ^= key(from) ^ key(to);
                child.gap = from;
                tile_cost += score.step_cost(board, &mut child.summary, tile, from, to);
                self.scored_states += 1;
                child.score = tile_cost + score.gap_cost(board, child.summary, from);
                children.push(child)?;
                if !pushes_lines {
                    break;
                }
            }
        }
        Ok(())
    }

    /// A wide beam's table does not fit the cache. This pass has no branch that depends on the
    /// table, so the processor can wait for many slots at once.
    fn remove_seen<M: Copy>(&mut self, states: &mut TrackedVec<State<M>>) {
        let (seen, mut kept) = (&mut self.seen[..], 0);
        for index in 0..states.len() {
            let state = states[index];
            let (slot, fingerprint) =
                (state.hash as usize & (seen.len() - 1), (state.hash >> 32) as u32);
            states[kept] = state;
            kept += usize::from(std::mem::replace(&mut seen[slot], fingerprint) != fingerprint);
        }
        states.truncate(kept);
    }
}

/// Scratch space for choosing the states that stay in the beam.
struct Selector<'a> {
    ranks: TrackedVec<'a, i64>,
    /// For each cell, the best score among the states that have the gap there.
    best_by_gap: TrackedVec<'a, i32>,
}

impl Selector<'_> {
    /// Keeps about `width` states, in their present order.
    ///
    /// A state competes mostly with those that have the gap on the same cell. Otherwise the whole
    /// beam would collect in one corner, and never cross the board for what is left to do. Ties are
    /// broken by hash, so that no branch of the beam is favoured.
    fn keep_best<M: Copy>(
        &mut self,
        states: &mut TrackedVec<State<M>>,
        width: usize,
    ) -> Result<(), Limit> {
        if states.len() <= width {
            return Ok(());
        }
        let Self { ranks, best_by_gap } = self;
        states.iter().for_each(|state| best_by_gap[usize::from(state.gap)] = i32::MAX);
        for state in states.iter() {
            let best = &mut best_by_gap[usize::from(state.gap)];
            *best = state.score.min(*best);
        }
        let rank = |state: &State<M>| {
            let best = best_by_gap[usize::from(state.gap)];
            (8 * i64::from(state.score) - 7 * i64::from(best)) << 24 | (state.hash >> 40) as i64
        };
        ranks.ensure_length(states.len(), 0)?;
        ranks.iter_mut().zip(states.iter()).for_each(|(slot, state)| *slot = rank(state));
        let worst = *ranks[..states.len()].select_nth_unstable(width - 1).1;
        let mut kept = 0;
        for index in 0..states.len() {
            let state = states[index];
            states[kept] = state;
            kept += usize::from(rank(&state) <= worst);
        }
        states.truncate(kept);
        Ok(())
    }
}
