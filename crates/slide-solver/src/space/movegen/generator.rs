//! The interface of a move generator.

use crate::limit::Limit;
use crate::space::key::Key;

pub type BoxedGenerator<'a, const N: usize> = Box<dyn MoveGenerator<'a, N> + 'a>;

pub trait MoveGenerator<'a, const N: usize>: Send + Sync {
    /// Appends the canonical keys that are one move from each parent. It stops early once
    /// `children` holds `batch_size` keys or more, and returns how many parents it expanded.
    fn expand(
        &mut self,
        parents: &[Key<N>],
        children: &mut Vec<Key<N>>,
        batch_size: usize,
    ) -> usize;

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
