//! The two phases of the quick search. Both stop on work done, not on time, so results repeat.

use slide_model::{Metric, Puzzle};

use super::bucket_queue::BucketQueue;
use super::heuristic::Heuristic;
use super::tree::{NodeId, SearchTree};
use crate::answer::{Answer, Bounds, UnsolvableReason};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::{MemoryPool, TrackedVec};
use crate::resources::Resources;
use crate::space::goal_test::GoalTest;
use crate::space::goals::PlacedGoal;
use crate::space::key::{Key, with_key_words};
use crate::space::movegen::{BoxedGenerator, new_generator};
use crate::space::prepare::prepare_and_search;
use crate::space::route::route_along;
use crate::space::state_space::StateSpace;

/// One unit of work is about the cost of looking at one block.
#[derive(Clone, Copy)]
pub struct WorkLimits {
    pub breadth_first: u64,
    pub total: u64,
}

/// This much work takes about a second.
pub const DEFAULT_WORK: WorkLimits = WorkLimits { breadth_first: 100_000_000, total: 400_000_000 };
/// The work of checking whether a state is a duplicate.
const LOOKUP_WORK: u64 = 24;
/// The memory for states, of which the breadth-first phase may take a quarter.
const STATE_BYTES: usize = 64 << 20;

pub fn solve_within(
    limits: WorkLimits,
    puzzle: &Puzzle,
    metric: Metric,
    resources: &Resources,
    budget: &Budget,
) -> Result<Answer, Limit> {
    let memory = &resources.memory;
    prepare_and_search(puzzle, metric, memory, budget, |space, goals| {
        with_key_words!(space.layout.packing.words(), N => {
            search::<N>(limits, space, goals, memory, budget)
        })
    })
}

fn search<const N: usize>(
    limits: WorkLimits,
    space: StateSpace,
    goals: &[PlacedGoal],
    memory: &MemoryPool,
    budget: &Budget,
) -> Result<Answer, Limit> {
    let layout = space.layout;
    let _goal_memory = memory.reserve(goals.len() * GoalTest::<N>::BYTES)?;
    let goal_tests = goals.iter().map(|goal| GoalTest::new(layout, goal)).collect();
    let mut generator = new_generator::<N>(space, memory, budget)?;
    let mut start = layout.packing.pack(&layout.start);
    generator.canonicalize(&mut start);
    let mut search = Search {
        space,
        generator,
        goal_tests,
        tree: SearchTree::new(&start, memory)?,
        expanded: 0,
        children: Vec::new(),
        work: 0,
        memory,
        budget,
    };

    let outcome = match search.breadth_first(limits.breadth_first)? {
        Outcome::OutOfWork => search.best_first(goals, limits.total)?,
        outcome => outcome,
    };
    Ok(match outcome {
        Outcome::Found(node) => {
            let path = search.tree.path_to(node);
            let route = route_along(&path, space, search.generator.as_mut(), memory, budget)?;
            let bounds = Bounds { lower: 0, upper: Some(route.length(space.metric)) };
            Answer::Solvable { bounds, route: Some(route), limit: None }
        }
        Outcome::Exhausted => {
            let states = space.symmetries.is_empty().then_some(search.tree.len().into());
            Answer::Unsolvable(UnsolvableReason::Exhausted { states })
        }
        Outcome::OutOfWork => Answer::Undecided { at_least: 0, limit: Limit::Work },
    })
}

enum Outcome {
    Found(NodeId),
    /// Every reachable state has been seen, and none meets a goal.
    Exhausted,
    OutOfWork,
}

struct Search<'a, const N: usize> {
    space: StateSpace<'a>,
    generator: BoxedGenerator<'a, N>,
    goal_tests: Vec<GoalTest<'a, N>>,
    tree: SearchTree<'a, N>,
    /// The breadth-first phase has expanded the nodes with lower numbers than this.
    expanded: NodeId,
    children: Vec<Key<N>>,
    work: u64,
    memory: &'a MemoryPool,
    budget: &'a Budget,
}

impl<const N: usize> Search<'_, N> {
    const MAX_STATES: NodeId =
        (STATE_BYTES / (SearchTree::<N>::BYTES_PER_NODE + BucketQueue::BYTES_PER_NODE)) as NodeId;

    fn breadth_first(&mut self, max_work: u64) -> Result<Outcome, Limit> {
        if let Some(start) = self.find_goal_from(0) {
            return Ok(Outcome::Found(start));
        }
        while self.expanded < self.tree.len() {
            if self.work >= max_work || self.tree.len() > Self::MAX_STATES / 4 {
                return Ok(Outcome::OutOfWork);
            }
            if let Some(end) = self.expand(self.expanded)? {
                return Ok(Outcome::Found(end));
            }
            self.expanded += 1;
        }
        Ok(Outcome::Exhausted)
    }

    fn best_first(&mut self, goals: &[PlacedGoal], max_work: u64) -> Result<Outcome, Limit> {
        let memory = self.memory;
        let mut heuristic = Heuristic::new(self.space.layout, goals, memory, self.budget)?;
        let mut queue = BucketQueue::default();
        let mut node_memory = memory.reserve(0)?;
        let mut first_unqueued = self.expanded;
        let mut round = Vec::new();
        loop {
            let unqueued = first_unqueued..self.tree.len();
            first_unqueued = unqueued.end;
            node_memory.grow(unqueued.len() * BucketQueue::BYTES_PER_NODE)?;
            let _bucket_memory =
                memory.reserve(queue.bucket_count() * BucketQueue::BYTES_PER_BUCKET)?;
            for node in unqueued {
                queue.push(node, heuristic.estimate(self.tree.key(node)));
                self.work += heuristic.work_per_estimate();
            }
            self.work += queue.bucket_count() as u64;
            queue.pop_round(&mut round);
            if round.is_empty() {
                return Ok(Outcome::Exhausted);
            }
            for node in round.drain(..) {
                if self.work >= max_work || self.tree.len() > Self::MAX_STATES {
                    return Ok(Outcome::OutOfWork);
                }
                if let Some(end) = self.expand(node)? {
                    self.shorten_path_to(end)?;
                    return Ok(Outcome::Found(end));
                }
            }
        }
    }

    /// Gives the nodes new parents, by a breadth-first search through the states that have been
    /// seen, so that the tree's path to `end` is the shortest among them.
    fn shorten_path_to(&mut self, end: NodeId) -> Result<(), Limit> {
        let mut queue = TrackedVec::new(self.memory);
        queue.push(0)?;
        self.tree.clear_parents();
        let mut done = 0;
        while !self.tree.has_parent(end) {
            let parent = queue[done];
            done += 1;
            self.generate_children(parent)?;
            for key in &self.children {
                if let Some(child) = self.tree.find(key).filter(|&it| !self.tree.has_parent(it)) {
                    self.tree.set_parent(child, parent);
                    queue.push(child)?;
                }
            }
        }
        Ok(())
    }

    /// Adds the node's children to the tree. Returns one that meets a goal, if any does.
    fn expand(&mut self, node: NodeId) -> Result<Option<NodeId>, Limit> {
        self.generate_children(node)?;
        let first_new = self.tree.len();
        self.children.iter().try_for_each(|key| self.tree.insert(key, node))?;
        Ok(self.find_goal_from(first_new))
    }

    fn generate_children(&mut self, node: NodeId) -> Result<(), Limit> {
        self.budget.check()?;
        self.children.clear();
        let parent = std::slice::from_ref(self.tree.key(node));
        self.generator.expand(parent, &mut self.children, usize::MAX);
        let (blocks, images) = (self.space.layout.start.len(), 1 + self.space.symmetries.len());
        let per_push = if self.space.metric == Metric::Multi { blocks } else { 0 };
        let per_child = LOOKUP_WORK + (N * images + per_push) as u64;
        self.work += (2 * blocks * images) as u64 + self.children.len() as u64 * per_child;
        Ok(())
    }

    /// A node that meets a goal, among those numbered from `first` on.
    fn find_goal_from(&mut self, first: NodeId) -> Option<NodeId> {
        let (layout, keys) = (self.space.layout, self.tree.keys_from(first));
        self.work += (keys.len() * self.goal_tests.len() * layout.start.len()) as u64;
        self.tree.find(self.goal_tests.iter().find_map(|test| test.min_match(layout, keys))?)
    }
}
