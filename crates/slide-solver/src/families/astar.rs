//! A* on one thread, for a family that packs its own states and whose moves may have any cost.

use crate::budget::Budget;
use crate::hash_index::HashIndex;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::next_layer::{BeforeLayer, NextLayer};
use crate::space::key::{Key, with_key_words};
use crate::tracked_vec::TrackedVec;

/// The clock is read once for this many states.
const STATES_PER_CHECK: u32 = 64;

/// A state is some words, which may be followed by zeros.
pub type State = Vec<u64>;

/// `None` is a proof that there is no solution.
pub type Outcome<T> = Result<Option<T>, Limit>;

pub trait Domain {
    /// Calls `add` with each state that one move reaches, and the cost of that move. It may leave out
    /// moves, so long as a cheapest solution remains.
    fn expand(&mut self, state: &[u64], add: &mut dyn FnMut(&[u64], u32));

    /// An admissible heuristic, which is 0 just at a goal. `None` if no goal can be reached. The state is
    /// the start, or a child of the one that was expanded last.
    fn bound(&mut self, state: &[u64]) -> Option<u32>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Priority {
    /// How many times the heuristic counts.
    pub weight: u32,
}

impl Priority {
    pub const OPTIMAL: Self = Self { weight: 1 };

    fn of(self, node: Node) -> usize {
        node.cost as usize + self.weight as usize * node.bound as usize
    }
}

/// What one search is given.
pub struct SearchSetup<'a> {
    pub priority: Priority,
    /// The work that a state counts for.
    pub blocks: u64,
    pub memory: &'a MemoryPool,
    pub budget: &'a Budget,
    pub report: BeforeLayer<'a>,
}

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    cost: u32,
    bound: u32,
}

const DEAD: u32 = u32::MAX;

impl SearchSetup<'_> {
    pub fn report(&mut self, at_least: u32, states: usize) -> Result<(), Limit> {
        self.budget.progress.report(at_least.saturating_sub(1), states as u64);
        (self.report)(NextLayer { at_least, work: states as u64 * self.blocks })
    }

    /// The states from the start to a goal.
    pub fn path(mut self, domain: &mut dyn Domain, start: &[u64]) -> Outcome<Vec<State>> {
        with_key_words!(start.len(), N => self.search::<N>(domain, start))
    }

    fn search<const N: usize>(
        &mut self,
        domain: &mut dyn Domain,
        start: &[u64],
    ) -> Outcome<Vec<State>> {
        let Some(bound) = domain.bound(start) else { return Ok(None) };
        let (words, is_optimal) = (start.len(), self.priority == Priority::OPTIMAL);
        let mut states = HashIndex::<Key<N>>::new(self.memory, 64)?.with_growth_factor(2);
        let (mut nodes, mut open) = (TrackedVec::new(self.memory), Buckets::new(self.memory));
        let (mut children, mut costs) = (Vec::new(), Vec::new());
        Key::append(&mut children, start);
        nodes.push(Node { parent: 0, cost: 0, bound })?;
        open.push(self.priority.of(nodes[0]), states.insert(&children[0])?)?;

        let (mut at_least, mut next_report, mut expanded) = (0, 0, 0_u32);
        while let Some((priority, parent)) = open.pop() {
            let node = nodes[parent as usize];
            // A state stays in its old bucket when a cheaper route to it is found.
            if priority != self.priority.of(node) {
                continue;
            }
            if node.bound == 0 {
                let trail = std::iter::successors(Some(parent), |&it| {
                    (it != 0).then(|| nodes[it as usize].parent)
                });
                let mut path =
                    Vec::from_iter(trail.map(|it| states.keys()[it as usize].0[..words].to_vec()));
                path.reverse();
                return Ok(Some(path));
            }
            let has_risen = is_optimal && priority as u32 > at_least;
            if has_risen || nodes.len() >= next_report {
                at_least = if has_risen { priority as u32 } else { at_least };
                next_report = nodes.len() + nodes.len() / 4;
                self.report(at_least, nodes.len())?;
            }
            if expanded.is_multiple_of(STATES_PER_CHECK) {
                self.budget.check()?;
            }
            expanded = expanded.wrapping_add(1);

            children.clear();
            costs.clear();
            domain.expand(&states.keys()[parent as usize].0[..words], &mut |child, cost| {
                Key::append(&mut children, child);
                costs.push(node.cost + cost);
            });
            states.prefetch(&children);
            for (child, &cost) in children.iter().zip(&costs) {
                let number = states.insert(child)?;
                match nodes.get_mut(number as usize) {
                    Some(known) if is_optimal && cost < known.cost => {
                        *known = Node { parent, cost, ..*known }
                    }
                    Some(_) => continue,
                    None => nodes.push(Node {
                        parent,
                        cost,
                        bound: domain.bound(&child.0[..words]).unwrap_or(DEAD),
                    })?,
                }
                if nodes[number as usize].bound != DEAD {
                    open.push(self.priority.of(nodes[number as usize]), number)?;
                }
            }
        }
        Ok(None)
    }
}

/// The open list. Within a priority the latest state goes first, since it tends to be the deepest.
struct Buckets<'a> {
    buckets: Vec<TrackedVec<'a, u32>>,
    /// All before this one are empty.
    first: usize,
    memory: &'a MemoryPool,
}

impl<'a> Buckets<'a> {
    fn new(memory: &'a MemoryPool) -> Self {
        Self { buckets: Vec::new(), first: usize::MAX, memory }
    }

    #[inline]
    fn push(&mut self, priority: usize, node: u32) -> Result<(), Limit> {
        if priority >= self.buckets.len() {
            self.buckets.resize_with(priority + 1, || TrackedVec::new(self.memory));
        }
        self.first = self.first.min(priority);
        self.buckets[priority].push(node)
    }

    #[inline]
    fn pop(&mut self) -> Option<(usize, u32)> {
        loop {
            let bucket = self.buckets.get_mut(self.first)?;
            if let Some((&node, rest)) = bucket.split_last() {
                bucket.truncate(rest.len());
                return Some((self.first, node));
            }
            self.first += 1;
        }
    }
}
