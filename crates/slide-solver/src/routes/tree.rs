//! Every state seen, each with the one that it was reached from.

use crate::Limit;
use crate::memory::{MemoryPool, TrackedVec};
use crate::space::key::Key;

/// Nodes are numbered in the order in which they were added. The root is 0.
pub type NodeId = u32;

const NONE: NodeId = NodeId::MAX;

pub struct Tree<'a, const N: usize> {
    keys: TrackedVec<'a, Key<N>>,
    parents: TrackedVec<'a, NodeId>,
    /// A hash table of the nodes, at most half full.
    slots: TrackedVec<'a, NodeId>,
}

impl<'a, const N: usize> Tree<'a, N> {
    /// With its share of the spare capacity.
    pub const NODE_BYTES: usize =
        (size_of::<Key<N>>() + size_of::<NodeId>()) * 3 / 2 + 3 * size_of::<NodeId>();

    pub fn new(root: Key<N>, memory: &'a MemoryPool) -> Result<Self, Limit> {
        let slots = TrackedVec::filled(memory, 16, NONE)?;
        let mut tree =
            Self { keys: TrackedVec::new(memory), parents: TrackedVec::new(memory), slots };
        tree.add(&root, 0)?;
        Ok(tree)
    }

    pub fn len(&self) -> NodeId {
        self.keys.len() as NodeId
    }

    pub fn key(&self, node: NodeId) -> &Key<N> {
        &self.keys[node as usize]
    }

    pub fn keys_from(&self, first: NodeId) -> &[Key<N>] {
        &self.keys[first as usize..]
    }

    pub fn find(&self, key: &Key<N>) -> Option<NodeId> {
        Some(self.slots[self.slot_for(key)]).filter(|&node| node != NONE)
    }

    /// Does nothing if the state is there already.
    pub fn add(&mut self, key: &Key<N>, parent: NodeId) -> Result<(), Limit> {
        let slot = self.slot_for(key);
        if self.slots[slot] != NONE {
            return Ok(());
        }
        self.slots[slot] = self.len();
        self.keys.push(*key)?;
        self.parents.push(parent)?;
        if 2 * self.keys.len() > self.slots.len() {
            self.slots.refill(2 * self.slots.len(), NONE)?;
            for node in 0..self.len() {
                let slot = self.slot_for(self.key(node));
                self.slots[slot] = node;
            }
        }
        Ok(())
    }

    /// Leaves every node but the root without a parent.
    pub fn cut_all(&mut self) {
        self.parents[1..].fill(NONE);
    }

    pub fn is_cut(&self, node: NodeId) -> bool {
        self.parents[node as usize] == NONE
    }

    pub fn hang(&mut self, node: NodeId, parent: NodeId) {
        self.parents[node as usize] = parent;
    }

    pub fn path_to(&self, end: NodeId) -> Vec<Key<N>> {
        let parent = |&node: &NodeId| (node != 0).then(|| self.parents[node as usize]);
        let mut path: Vec<_> =
            std::iter::successors(Some(end), parent).map(|node| *self.key(node)).collect();
        path.reverse();
        path
    }

    /// The slot that holds the key's node, or the free one where it belongs.
    fn slot_for(&self, key: &Key<N>) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = (key.mix() >> 16) as usize & mask;
        while self.slots[slot] != NONE && self.key(self.slots[slot]) != key {
            slot = (slot + 1) & mask;
        }
        slot
    }
}
