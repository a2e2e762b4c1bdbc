//! Some route, in a fixed amount of work: breadth-first search at first, then a guided one.
//!
//! The way to a goal often leads away from it, so the guided search does not just take the nearest
//! state. It sorts states into niches by how far the wanted blocks have got, and works on many
//! niches in turn, the nearer ones more. Within a niche, states with room ahead go first.

mod heuristic;
#[cfg(test)]
mod tests;
mod tree;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use slide_model::{Metric, Puzzle};

use self::heuristic::{Guide, Niche};
use self::tree::{NodeId, Tree};
use crate::bfs::parallel::Crew;
use crate::bfs::route::route_along;
use crate::memory::TrackedVec;
use crate::space::goals::{GoalTest, PlacedGoal};
use crate::space::key::{Key, with_key_words};
use crate::space::rules::Rules;
use crate::{Answer, Bounds, Budget, Limit, Resources, UnsolvableReason};

/// Counted in blocks looked at.
#[derive(Clone, Copy)]
struct Work {
    breadth_first: u64,
    in_all: u64,
}

/// This takes about a second.
const WORK: Work = Work { breadth_first: 100_000_000, in_all: 400_000_000 };
/// The work of looking a state up among those seen.
const LOOKUP_WORK: u64 = 24;
/// The room for states, of which breadth-first search may take a quarter.
const STATE_BYTES: usize = 64 << 20;
/// A node in a queue: twice its size, for spare capacity.
const QUEUED_BYTES: usize = 2 * size_of::<(u32, NodeId)>();
const NICHE_BYTES: usize = 128;
/// In a round, the nearest niche expands this many states, the next half as many, then a third.
const ROUND: usize = 256;

/// The puzzle must have a target.
pub fn solve(
    puzzle: &Puzzle,
    metric: Metric,
    resources: &Resources,
    budget: &Budget,
) -> Result<Answer, Limit> {
    solve_with(WORK, puzzle, metric, resources, budget)
}

fn solve_with(
    work: Work,
    puzzle: &Puzzle,
    metric: Metric,
    resources: &Resources,
    budget: &Budget,
) -> Result<Answer, Limit> {
    crate::bfs::with_goals(
        puzzle,
        metric,
        resources,
        budget,
        |rules, goals| with_key_words!(rules.layout.packing.words(), N => answer::<N>(work, rules, goals, resources, budget)),
    )
}

fn answer<const N: usize>(
    work: Work,
    rules: Rules,
    goals: &[PlacedGoal],
    resources: &Resources,
    budget: &Budget,
) -> Result<Answer, Limit> {
    let layout = rules.layout;
    let _goal_memory = resources.memory.reserve(goals.len() * size_of::<GoalTest<N>>())?;
    let tests = goals.iter().map(|goal| GoalTest::new(layout, goal)).collect();
    let mut crew = Crew::<N>::new(rules, resources, budget)?;
    let start = crew.expander().canonical(&layout.packing.pack(&layout.start));
    let tree = Tree::new(start, &resources.memory)?;
    let mut search =
        Search { rules, crew, tests, tree, expanded: 0, children: Vec::new(), work: 0 };

    let end = match search.breadth_first(work.breadth_first)? {
        Outcome::Spent => search.guided(goals, work.in_all)?,
        outcome => outcome,
    };
    Ok(match end {
        Outcome::Found(node) => {
            let route = route_along(rules, &mut search.crew, &search.tree.path_to(node))?;
            let bounds = Bounds { lower: 0, upper: Some(route.length(rules.metric)) };
            Answer::Solvable { bounds, route: Some(route), limit: None }
        }
        Outcome::Exhausted => {
            let states = rules.mirrors.is_empty().then_some(search.tree.len().into());
            Answer::Unsolvable(UnsolvableReason::Exhausted { states })
        }
        Outcome::Spent => Answer::Undecided { at_least: 0, limit: Limit::Work },
    })
}

enum Outcome {
    Found(NodeId),
    Exhausted,
    Spent,
}

struct Search<'a, const N: usize> {
    rules: Rules<'a>,
    crew: Crew<'a, N>,
    tests: Vec<GoalTest<'a, N>>,
    tree: Tree<'a, N>,
    /// How many nodes breadth-first search has expanded, which are the first ones.
    expanded: NodeId,
    children: Vec<Key<N>>,
    work: u64,
}

impl<const N: usize> Search<'_, N> {
    const MOST_STATES: NodeId = (STATE_BYTES / (Tree::<N>::NODE_BYTES + QUEUED_BYTES)) as NodeId;

    fn breadth_first(&mut self, work: u64) -> Result<Outcome, Limit> {
        if let Some(start) = self.solved_from(0) {
            return Ok(Outcome::Found(start));
        }
        while self.expanded < self.tree.len() {
            if self.work >= work || self.tree.len() > Self::MOST_STATES / 4 {
                return Ok(Outcome::Spent);
            }
            if let Some(end) = self.grow(self.expanded)? {
                return Ok(Outcome::Found(end));
            }
            self.expanded += 1;
        }
        Ok(Outcome::Exhausted)
    }

    fn guided(&mut self, goals: &[PlacedGoal], work: u64) -> Result<Outcome, Limit> {
        let memory = &self.crew.resources().memory;
        let mut guide = Guide::new(self.rules.layout, goals, memory, self.crew.budget())?;
        let mut niches: BTreeMap<Niche, BinaryHeap<Reverse<(u32, NodeId)>>> = BTreeMap::new();
        let mut reservation = memory.reserve(0)?;
        let mut unsorted = self.expanded;
        let mut round = Vec::new();
        loop {
            reservation.grow((self.tree.len() - unsorted) as usize * QUEUED_BYTES)?;
            let _niche_memory = memory.reserve(niches.len() * NICHE_BYTES)?;
            for node in unsorted..self.tree.len() {
                let (niche, crowding) = guide.judge(self.tree.key(node));
                niches.entry(niche).or_default().push(Reverse((crowding, node)));
                self.work += guide.work();
            }
            unsorted = self.tree.len();
            for (rank, queue) in (1..=ROUND).zip(niches.values_mut()) {
                round.extend(std::iter::from_fn(|| queue.pop()).take(ROUND / rank));
            }
            self.work += niches.len() as u64;
            niches.retain(|_, queue| !queue.is_empty());
            if round.is_empty() {
                return Ok(Outcome::Exhausted);
            }
            for Reverse((_, node)) in round.drain(..) {
                if self.work >= work || self.tree.len() > Self::MOST_STATES {
                    return Ok(Outcome::Spent);
                }
                if let Some(end) = self.grow(node)? {
                    self.shorten(end)?;
                    return Ok(Outcome::Found(end));
                }
            }
        }
    }

    /// Rehangs the tree, so that its path to this node is the shortest through the states seen.
    fn shorten(&mut self, end: NodeId) -> Result<(), Limit> {
        let mut queue = TrackedVec::new(&self.crew.resources().memory);
        queue.push(0)?;
        self.tree.cut_all();
        let mut done = 0;
        while self.tree.is_cut(end) {
            let parent = queue[done];
            done += 1;
            self.expand(parent)?;
            for key in &self.children {
                if let Some(child) = self.tree.find(key).filter(|&child| self.tree.is_cut(child)) {
                    self.tree.hang(child, parent);
                    queue.push(child)?;
                }
            }
        }
        Ok(())
    }

    /// Adds the node's children to the tree. Returns one that is solved, if any is.
    fn grow(&mut self, node: NodeId) -> Result<Option<NodeId>, Limit> {
        self.expand(node)?;
        let first = self.tree.len();
        self.children.iter().try_for_each(|key| self.tree.add(key, node))?;
        Ok(self.solved_from(first))
    }

    fn expand(&mut self, node: NodeId) -> Result<(), Limit> {
        self.crew.budget().check()?;
        self.children.clear();
        let parent = std::slice::from_ref(self.tree.key(node));
        self.crew.expander().expand(parent, &mut self.children, usize::MAX);
        let (blocks, views) = (self.rules.layout.start.len(), 1 + self.rules.mirrors.len());
        let per_push = if self.rules.metric == Metric::Multi { blocks } else { 0 };
        let per_child = LOOKUP_WORK + (N * views + per_push) as u64;
        self.work += (2 * blocks * views) as u64 + self.children.len() as u64 * per_child;
        Ok(())
    }

    fn solved_from(&mut self, first: NodeId) -> Option<NodeId> {
        let keys = self.tree.keys_from(first);
        self.work += (keys.len() * self.tests.len() * self.rules.layout.start.len()) as u64;
        let solved = self.tests.iter().find_map(|test| test.least(self.rules.layout, keys))?;
        self.tree.find(&solved)
    }
}
