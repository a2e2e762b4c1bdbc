//! Beam search: of all the states one move further on, keep only those that score best.

use slide_model::Metric;

use super::paths::Paths;
use super::score::Score;
use super::walk::{Square, Walk};
use crate::memory::{MemoryPool, TrackedVec};
use crate::{Budget, Limit};

/// The table of states that were seen has this many slots for each state of the beam.
const SLOTS_PER_STATE: usize = 32;
/// A beam is stuck when this many moves bring no better score.
const PATIENCE: u32 = 30;

#[derive(Clone, Copy)]
struct State<M> {
    hash: u64,
    score: i32,
    mark: M,
    /// The path that this is one move beyond.
    parent: u32,
    gap: Square,
    /// The direction of that move.
    way: u8,
}

pub struct Beam<'a> {
    metric: Metric,
    /// Parts of hashes. A state that is forgotten, or taken for another, costs only quality.
    seen: TrackedVec<'a, u32>,
    searches: u64,
    cull: Cull<'a>,
    /// The states scored so far.
    pub work: u64,
    memory: &'a MemoryPool,
    budget: &'a Budget,
}

impl<'a> Beam<'a> {
    pub fn new(metric: Metric, memory: &'a MemoryPool, budget: &'a Budget) -> Self {
        let cull = Cull { ranks: TrackedVec::new(memory), leaders: TrackedVec::new(memory) };
        Self { metric, seen: TrackedVec::new(memory), searches: 0, cull, work: 0, memory, budget }
    }

    /// Walks to a state that meets the goal, or else to the best one seen. Returns whether it met it.
    pub fn search<S: Score>(
        &mut self,
        walk: &mut Walk,
        score: &S,
        width: usize,
    ) -> Result<bool, Limit> {
        self.cull.leaders.ensure_length(walk.squares(), 0)?;
        self.seen.ensure_length((width * SLOTS_PER_STATE).next_power_of_two().max(1 << 12), 0)?;
        self.searches += 1;
        let mark = score.start(walk);
        let root = State {
            hash: scatter(self.searches << 32),
            score: score.outlook(walk, mark, walk.gap()),
            mark,
            parent: 0,
            gap: walk.gap(),
            way: u8::MAX,
        };
        let [mut paths, mut next_paths] = [(); 2].map(|()| Paths::new(self.memory));
        let [mut states, mut children] = [(); 2].map(|()| TrackedVec::new(self.memory));
        paths.push(walk, walk.path().len())?;
        states.push(root)?;

        // The best path is kept as a part that every later one shares, and the rest.
        let (mut best_score, mut best_shared) = (i32::MAX, walk.path().len());
        let mut best_tail = TrackedVec::new(self.memory);
        let mut idle = 0;
        while idle < PATIENCE && !states.is_empty() {
            self.budget.check()?;
            let least = states.iter().map(|state| state.score).min().unwrap_or(i32::MAX);
            idle += 1;
            let mut waiting = states.iter().peekable();
            let (mut shared, mut trunk) = (usize::MAX, usize::MAX);
            for parent in 0..paths.len() {
                shared = shared.min(paths.visit(parent, walk)?);
                trunk = trunk.min(shared);
                let length = walk.path().len();
                while let Some(state) = waiting.next_if(|state| state.parent as usize == parent) {
                    while walk.gap() != state.gap {
                        let offset = walk.offsets()[usize::from(state.way)];
                        walk.step(walk.gap().wrapping_add_signed(offset))?;
                    }
                    if score.is_met(walk, state.mark) {
                        return Ok(true);
                    }
                    if state.score == least && least < best_score {
                        (best_score, best_shared, idle) = (least, trunk, 0);
                        best_tail.truncate(0);
                        best_tail.extend(&walk.path()[trunk..])?;
                    }
                    self.expand(walk, score, state, next_paths.len() as u32, &mut children)?;
                    next_paths.push(walk, shared)?;
                    walk.rewind(length);
                    shared = length;
                }
            }
            next_paths.drop_trunk(shared);
            self.cull.keep_best(&mut children, width)?;
            std::mem::swap(&mut paths, &mut next_paths);
            std::mem::swap(&mut states, &mut children);
            next_paths.clear();
            children.truncate(0);
        }
        walk.rewind(best_shared);
        walk.follow(&best_tail)?;
        Ok(false)
    }

    /// Adds the unseen states one move from this one, which the walk is at.
    #[inline]
    fn expand<S: Score>(
        &mut self,
        walk: &Walk,
        score: &S,
        state: &State<S::Mark>,
        parent: u32,
        children: &mut TrackedVec<State<S::Mark>>,
    ) -> Result<(), Limit> {
        let pushes_lines = self.metric == Metric::Multi;
        let settled = state.score - score.outlook(walk, state.mark, state.gap);
        for (way, offset) in (0..).zip(walk.offsets()) {
            if way ^ 1 == state.way || pushes_lines && way == state.way {
                continue;
            }
            let (mut child, mut settled) = (State { parent, way, ..*state }, settled);
            loop {
                let (from, to) = (child.gap.wrapping_add_signed(offset), child.gap);
                if !walk.is_open(from) {
                    break;
                }
                let tile = walk.tile_on(from);
                let key = |square: Square| scatter(u64::from(tile) << 16 | u64::from(square));
                child.hash ^= key(from) ^ key(to);
                child.gap = from;
                settled += score.slide(walk, &mut child.mark, tile, from, to);
                self.work += 1;
                if self.is_new(child.hash) {
                    child.score = settled + score.outlook(walk, child.mark, from);
                    children.push(child)?;
                }
                if !pushes_lines {
                    break;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn is_new(&mut self, hash: u64) -> bool {
        let (slot, check) = (hash as usize & (self.seen.len() - 1), (hash >> 32) as u32);
        std::mem::replace(&mut self.seen[slot], check) != check
    }
}

/// Scratch space for choosing the states that stay in the beam.
struct Cull<'a> {
    ranks: TrackedVec<'a, i64>,
    /// For each square, the best score with the gap there.
    leaders: TrackedVec<'a, i32>,
}

impl Cull<'_> {
    /// A state competes mostly with those that have the gap on the same square. Otherwise the
    /// whole beam would gather in one corner, and never cross the board for what is left to do.
    ///
    /// Keeps the order. Ties go by hash, so that no branch of the beam is favoured.
    fn keep_best<M: Copy>(
        &mut self,
        states: &mut TrackedVec<State<M>>,
        width: usize,
    ) -> Result<(), Limit> {
        if states.len() <= width {
            return Ok(());
        }
        let Self { ranks, leaders } = self;
        states.iter().for_each(|state| leaders[usize::from(state.gap)] = i32::MAX);
        for state in states.iter() {
            let leader = &mut leaders[usize::from(state.gap)];
            *leader = state.score.min(*leader);
        }
        let rank = |state: &State<M>| {
            let leader = leaders[usize::from(state.gap)];
            (4 * i64::from(state.score) - 3 * i64::from(leader)) << 24 | (state.hash >> 40) as i64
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

#[inline]
fn scatter(value: u64) -> u64 {
    let product = u128::from(value ^ 0x2545_F491_4F6C_DD1D) * 0x9E37_79B9_7F4A_7C15;
    ((product >> 64) as u64 ^ product as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93).rotate_left(24)
}
