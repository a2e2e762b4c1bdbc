//! A search tree: every state that has been seen, each with the move that first reached it.

use super::expander::{Expander, StateHash};
use super::problem::Path;
use crate::hash_index::HashIndex;
use crate::limit::Limit;
use crate::space::key::Field;
use crate::space::movegen::Move;
use crate::space::place::PlaceId;
use crate::tracked_vec::TrackedVec;

/// The work of storing a node, besides its key. It also bounds the memory that a task can take.
const NEW_NODE_WORK: u64 = 96;

/// Nodes are numbered in the order in which they were added. The root is 0.
pub type NodeId = u32;

/// For each node, its parent and the move from there. The root's entry means nothing.
pub type Links = [(NodeId, Move)];

/// The moves from the root to this node.
pub fn path_to(links: &Links, end: NodeId) -> Path {
    let nodes = std::iter::successors(Some(end), |&node| Some(links[node as usize].0));
    let mut path =
        Path::from_iter(nodes.take_while(|&node| node != 0).map(|node| links[node as usize].1));
    path.reverse();
    path
}

/// Packed states, whose width is known only at run time.
pub struct KeyList<'a> {
    words: TrackedVec<'a, u64>,
    width: usize,
    fields: &'a [Field],
}

impl<'a> KeyList<'a> {
    pub fn new(expander: &Expander<'a>) -> Self {
        let (problem, packing) = (expander.problem, &expander.problem.layout.packing);
        Self {
            words: TrackedVec::new(problem.memory),
            width: packing.words(),
            fields: &packing.fields,
        }
    }

    pub fn len(&self) -> usize {
        self.words.len() / self.width
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[u64] {
        &self.words[index * self.width..][..self.width]
    }

    #[inline]
    pub fn place(&self, key: &[u64], slot: u32) -> PlaceId {
        self.fields[slot as usize].read(key)
    }

    pub fn push(&mut self, key: &[u64]) -> Result<(), Limit> {
        self.words.append(key)
    }

    #[inline]
    pub fn push_child(&mut self, parent: &[u64], Move { slot, to }: Move) -> Result<(), Limit> {
        let start = self.words.len();
        parent.iter().try_for_each(|&word| self.words.push(word))?;
        self.fields[slot as usize].write(&mut self.words[start..], to);
        Ok(())
    }

    pub fn clear(&mut self) {
        self.words.truncate(0);
    }
}

pub struct SearchTree<'a> {
    hashes: HashIndex<'a, StateHash>,
    keys: KeyList<'a>,
    links: TrackedVec<'a, (NodeId, Move)>,
    /// The node that was loaded last, and its key.
    current: NodeId,
    current_key: Vec<u64>,
}

impl<'a> SearchTree<'a> {
    /// The root is the expander's state.
    pub fn new(expander: &Expander<'a>) -> Result<Self, Limit> {
        let memory = expander.problem.memory;
        let hashes = HashIndex::new(memory, 0)?.with_growth_factor(2);
        let (keys, links) = (KeyList::new(expander), TrackedVec::new(memory));
        let mut tree = Self { hashes, keys, links, current: 0, current_key: expander.key() };
        tree.add_root(expander)?;
        Ok(tree)
    }

    /// Adds the expander's state with no parent. Paths to its descendants mean nothing.
    pub fn add_root(&mut self, expander: &Expander) -> Result<(), Limit> {
        if self.hashes.insert(&expander.hash())? == self.len() {
            self.keys.push(&expander.key())?;
            self.links.push(Default::default())?;
        }
        Ok(())
    }

    pub fn len(&self) -> NodeId {
        self.links.len() as NodeId
    }

    /// Loads the node's state into the expander, so that its children can be added.
    #[inline]
    pub fn load(&mut self, node: NodeId, expander: &mut Expander) {
        self.current = node;
        self.current_key.copy_from_slice(self.keys.get(node as usize));
        expander.load_key(&self.current_key);
    }

    /// Adds a child of the loaded node. `None` if the state is in the tree already.
    #[inline]
    pub fn add_child(
        &mut self,
        step: Move,
        expander: &mut Expander,
    ) -> Result<Option<NodeId>, Limit> {
        let node = self.len();
        if self.hashes.insert(&expander.hash_after(step))? != node {
            return Ok(None);
        }
        expander.work += NEW_NODE_WORK + 8 * self.current_key.len() as u64;
        self.keys.push_child(&self.current_key, step)?;
        self.links.push((self.current, step))?;
        Ok(Some(node))
    }

    pub fn path_to(&self, end: NodeId) -> Path {
        path_to(&self.links, end)
    }

    pub fn into_hashes(self) -> HashIndex<'a, StateHash> {
        self.hashes
    }
}
