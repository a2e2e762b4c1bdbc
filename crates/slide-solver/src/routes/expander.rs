//! One search's view of a state: its moves, and the hash and the goal test of each child.

use super::heuristic::Bucket;
use super::problem::Problem;
use crate::hash_index::HashKey;
use crate::limit::Limit;
use crate::space::movegen::{BoxedLister, Move, new_lister};
use crate::space::place::PlaceId;

/// The work of looking a state up in a hash table. One unit is about the cost of looking at a block.
const LOOKUP_WORK: u64 = 16;
/// The clock is read once for this much work.
const WORK_PER_CHECK: u64 = 1 << 15;

/// Stands for a state and its mirror image. A collision can lose a route, but never invent one, so
/// these searches never report that there is none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StateHash(pub u64);

impl StateHash {
    #[inline(always)]
    fn of([own, image]: [u64; 2]) -> Self {
        // Unlike the smaller of the two, their sum is spread evenly.
        Self(own.wrapping_add(image).rotate_right(1) | 1)
    }
}

impl HashKey for StateHash {
    const EMPTY_SLOT: Self = Self(0);

    #[inline(always)]
    fn hash64(&self) -> u64 {
        self.0 << 1
    }

    #[inline(always)]
    fn is_empty_slot(&self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    fn collides_with(&self, key: &Self) -> bool {
        (self.0 ^ key.0).min(self.0) != 0
    }
}

pub struct Expander<'a> {
    pub problem: &'a Problem<'a>,
    lister: BoxedLister<'a>,
    /// The state that was loaded last.
    pub state: Vec<PlaceId>,
    hashes: [u64; 2],
    /// How many of its blocks are on places that a goal requires.
    on_required: usize,
    scratch: Vec<u32>,
    /// Searches stop on work done and not on time, so that their results repeat.
    pub work: u64,
    /// The number of states whose moves have been listed.
    pub expanded: u64,
    max_work: u64,
    checked_at: u64,
    /// Fails if the task must stop.
    check: &'a dyn Fn() -> Result<(), Limit>,
}

impl<'a> Expander<'a> {
    /// It starts with the puzzle's start loaded.
    pub fn new(
        problem: &'a Problem<'a>,
        max_work: u64,
        check: &'a dyn Fn() -> Result<(), Limit>,
    ) -> Result<Self, Limit> {
        let (lister, state) = (
            new_lister(problem.layout, problem.memory, problem.budget)?,
            problem.layout.start.clone(),
        );
        let (hashes, on_required, scratch, work, expanded, checked_at) = Default::default();
        let mut expander = Self {
            problem,
            lister,
            state,
            hashes,
            on_required,
            scratch,
            work,
            expanded,
            max_work,
            checked_at,
            check,
        };
        expander.summarize();
        Ok(expander)
    }

    pub fn load(&mut self, state: &[PlaceId]) {
        self.state.copy_from_slice(state);
        self.summarize();
    }

    #[inline]
    pub fn load_key(&mut self, key: &[u64]) {
        let fields = &self.problem.layout.packing.fields;
        self.state.iter_mut().zip(fields).for_each(|(place, field)| *place = field.read(key));
        self.summarize();
    }

    /// The loaded state, packed.
    pub fn key(&self) -> Vec<u64> {
        let packing = &self.problem.layout.packing;
        let mut key = vec![0; packing.words()];
        packing
            .fields
            .iter()
            .zip(&self.state)
            .for_each(|(field, &place)| field.write(&mut key, place));
        key
    }

    #[inline]
    fn summarize(&mut self) {
        let (all_hashes, is_required) = (&self.problem.hashes[..], &self.problem.is_required[..]);
        let (mut hashes, mut on_required) = ([0; 2], 0);
        for &place in &self.state {
            hashes = [0, 1].map(|view| hashes[view] ^ all_hashes[place as usize][view]);
            on_required += usize::from(is_required[place as usize]);
        }
        (self.hashes, self.on_required) = (hashes, on_required);
    }

    /// Replaces `moves` with those of the loaded state.
    #[inline]
    pub fn list_moves(&mut self, moves: &mut Vec<Move>) -> Result<(), Limit> {
        moves.clear();
        self.expanded += 1;
        self.lister.list(&self.state, self.problem.metric, moves);
        self.add_work(4 * self.state.len() as u64 + LOOKUP_WORK * moves.len() as u64)
    }

    /// Makes the move if it is legal, and returns whether it was. `moves` is scratch space.
    pub fn try_move(&mut self, wanted: Move, moves: &mut Vec<Move>) -> Result<bool, Limit> {
        moves.clear();
        self.lister.list_for(&self.state, wanted.slot as usize, self.problem.metric, moves);
        self.add_work(LOOKUP_WORK + (self.state.len() + 4 * moves.len()) as u64)?;
        let is_legal = moves.contains(&wanted);
        if is_legal {
            self.play(wanted);
        }
        Ok(is_legal)
    }

    /// The move must be legal.
    #[inline]
    pub fn play(&mut self, step: Move) {
        (self.hashes, self.on_required) = (self.hashes_after(step), self.on_required_after(step));
        self.state[step.slot as usize] = step.to;
    }

    #[inline]
    fn add_work(&mut self, work: u64) -> Result<(), Limit> {
        self.work += work;
        if self.work - self.checked_at < WORK_PER_CHECK {
            return Ok(());
        }
        self.checked_at = self.work;
        (self.check)()
    }

    #[inline]
    pub fn has_work_left(&self) -> bool {
        self.work < self.max_work
    }

    pub fn work_left(&self) -> u64 {
        self.max_work.saturating_sub(self.work)
    }

    #[inline]
    pub fn bucket(&mut self) -> Bucket {
        self.problem.heuristic.bucket(&self.state, &mut self.scratch)
    }

    /// `before` is the bucket of the loaded state.
    #[inline]
    pub fn bucket_after(&mut self, before: Bucket, Move { slot, to }: Move) -> Bucket {
        if !self.problem.heuristic.is_wanted(slot) {
            return before;
        }
        self.work += self.problem.heuristic.work_per_estimate();
        let from = std::mem::replace(&mut self.state[slot as usize], to);
        let after = self.bucket();
        self.state[slot as usize] = from;
        after
    }

    pub fn hash(&self) -> StateHash {
        StateHash::of(self.hashes)
    }

    #[inline(always)]
    pub fn hash_after(&self, step: Move) -> StateHash {
        StateHash::of(self.hashes_after(step))
    }

    #[inline(always)]
    fn hashes_after(&self, Move { slot, to }: Move) -> [u64; 2] {
        let [from, to] =
            [self.state[slot as usize], to].map(|place| self.problem.hashes[place as usize]);
        [0, 1].map(|view| self.hashes[view] ^ from[view] ^ to[view])
    }

    #[inline(always)]
    fn on_required_after(&self, Move { slot, to }: Move) -> usize {
        let count = |place: PlaceId| usize::from(self.problem.is_required[place as usize]);
        self.on_required + count(to) - count(self.state[slot as usize])
    }

    pub fn is_goal(&mut self) -> bool {
        self.on_required >= self.problem.min_required && self.test_goal(None)
    }

    #[inline(always)]
    pub fn reaches_goal(&mut self, step: Move) -> bool {
        self.on_required_after(step) >= self.problem.min_required && self.test_goal(Some(step))
    }

    fn test_goal(&mut self, after: Option<Move>) -> bool {
        self.scratch.clone_from(&self.state);
        after.into_iter().for_each(|Move { slot, to }| self.scratch[slot as usize] = to);
        self.work += self.problem.goal_test_work();
        self.problem.is_goal(&mut self.scratch)
    }
}
