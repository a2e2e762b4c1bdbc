//! The search tree: every state that has been seen, each with the one that it was reached from.

use crate::hash_index::HashIndex;
use crate::limit::Limit;
use crate::memory::{MemoryPool, TrackedVec};
use crate::space::key::Key;

/// Nodes are numbered in the order in which they were added. The root is 0, and is its own parent.
pub type NodeId = u32;

const NO_PARENT: NodeId = NodeId::MAX;

pub struct SearchTree<'a, const N: usize> {
    index: HashIndex<'a, Key<N>>,
    parents: TrackedVec<'a, NodeId>,
}

impl<'a, const N: usize> SearchTree<'a, N> {
    /// A key and a parent with their share of the spare capacity, and three slots of the index.
    pub const BYTES_PER_NODE: usize =
        (size_of::<Key<N>>() + size_of::<NodeId>()) * 3 / 2 + 3 * size_of::<NodeId>();

    pub fn new(root: &Key<N>, memory: &'a MemoryPool) -> Result<Self, Limit> {
        // An index that grew faster would take more than `BYTES_PER_NODE` allows for.
        let index = HashIndex::new(memory, 0)?.with_growth_factor(2);
        let mut tree = Self { index, parents: TrackedVec::new(memory) };
        tree.insert(root, 0)?;
        Ok(tree)
    }

    pub fn len(&self) -> NodeId {
        self.parents.len() as NodeId
    }

    pub fn key(&self, node: NodeId) -> &Key<N> {
        &self.index.keys()[node as usize]
    }

    pub fn keys_from(&self, first: NodeId) -> &[Key<N>] {
        &self.index.keys()[first as usize..]
    }

    pub fn find(&self, key: &Key<N>) -> Option<NodeId> {
        self.index.find(key)
    }

    /// Does nothing if the state is in the tree already.
    pub fn insert(&mut self, key: &Key<N>, parent: NodeId) -> Result<(), Limit> {
        if self.index.insert(key)? == self.len() {
            self.parents.push(parent)?;
        }
        Ok(())
    }

    /// Leaves every node but the root without a parent.
    pub fn clear_parents(&mut self) {
        self.parents[1..].fill(NO_PARENT);
    }

    pub fn has_parent(&self, node: NodeId) -> bool {
        self.parents[node as usize] != NO_PARENT
    }

    pub fn set_parent(&mut self, node: NodeId, parent: NodeId) {
        self.parents[node as usize] = parent;
    }

    /// The states from the root to this node.
    pub fn path_to(&self, end: NodeId) -> Vec<Key<N>> {
        let parent = |&node: &NodeId| (node != 0).then(|| self.parents[node as usize]);
        let mut path = Vec::new();
        for node in std::iter::successors(Some(end), parent) {
            path.push(*self.key(node));
        }
        path.reverse();
        path
    }
}
