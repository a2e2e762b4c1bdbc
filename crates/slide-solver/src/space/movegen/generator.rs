//! The interface of a move generator.

use crate::limit::Limit;
use crate::space::key::Key;

pub type BoxedGenerator<'a, const N: usize> = Box<dyn MoveGenerator<'a, N> + 'a>;

/// A bit for each of the first slots of a state, set if that block has made a move that reached it.
/// These are the used-operator bits of Korf's frontier search.
pub type UsedSlots = u16;

pub trait MoveGenerator<'a, const N: usize>: Send + Sync {
    /// Appends the canonical keys that are one move from each parent. It stops early once
    /// `children` holds `batch_size` keys or more, and returns how many parents it expanded.
    fn expand(
        &mut self,
        parents: &[Key<N>],
        children: &mut Vec<Key<N>>,
        batch_size: usize,
    ) -> usize;

    /// Whether [`Self::expand_unused`] tags its children.
    fn tags_children(&self) -> bool {
        false
    }

    /// As [`Self::expand`], but it may leave out the moves of the blocks in `used`, which has an
    /// entry for each parent or is empty. That is only done where moving the same block again
    /// reaches nothing that one move did not.
    fn expand_unused(
        &mut self,
        parents: &[Key<N>],
        _used: &[UsedSlots],
        children: &mut Vec<Key<N>>,
        batch_size: usize,
    ) -> usize {
        self.expand(parents, children, batch_size)
    }

    /// Replaces the key by the smallest of its images under the symmetries.
    fn canonicalize(&mut self, key: &mut Key<N>);

    /// A generator for another thread, which shares the precomputed masks with this one.
    fn fork(&self) -> Result<BoxedGenerator<'a, N>, Limit>;

    fn children_of(&mut self, parent: &Key<N>) -> Vec<Key<N>> {
        let mut children = Vec::new();
        self.expand(std::slice::from_ref(parent), &mut children, usize::MAX);
        children
    }
}
