//! The interface of a move generator.

use crate::limit::Limit;
use crate::space::key::Key;

pub type BoxedGenerator<'a, const N: usize> = Box<dyn MoveGenerator<'a, N> + 'a>;

/// A bit for each of the first slots of a state, set if that block has made a move that reached it.
/// These are the used-operator bits of Korf's frontier search.
pub type UsedSlots = u16;

/// A batch of lists ends at either of these, unless a generator has batches of its own.
const WORDS_PER_BATCH: usize = 256;
const PARENTS_PER_BATCH: usize = 256;

/// The children of some parents, in order of parent.
#[derive(Default)]
pub struct ChildLists<const N: usize> {
    pub children: Vec<Key<N>>,
    /// For each parent, where its children end.
    pub ends: Vec<usize>,
}

impl<const N: usize> ChildLists<N> {
    /// Replaces the lists with those of the first few parents. `expand` appends the children of one.
    pub fn refill(
        &mut self,
        parents: &[Key<N>],
        mut expand: impl FnMut(&[Key<N>], &mut Vec<Key<N>>),
    ) {
        self.children.clear();
        self.ends.clear();
        for parent in parents.chunks(1).take(PARENTS_PER_BATCH) {
            expand(parent, &mut self.children);
            self.ends.push(self.children.len());
            if self.children.len() * N >= WORDS_PER_BATCH {
                break;
            }
        }
    }
}

pub trait MoveGenerator<'a, const N: usize>: Send + Sync {
    /// Appends the canonical keys that are one move from each parent. It stops early once
    /// `children` holds `batch_size` keys or more, and returns how many parents it expanded.
    fn expand(
        &mut self,
        parents: &[Key<N>],
        children: &mut Vec<Key<N>>,
        batch_size: usize,
    ) -> usize {
        self.expand_unused(parents, None, children, batch_size)
    }

    /// As [`Self::expand`]. If `used` is given, the blocks in it are not moved, and each child is
    /// tagged with the slot of the block that moved. It has an entry for each parent, or is empty.
    fn expand_unused(
        &mut self,
        parents: &[Key<N>],
        used: Option<&[UsedSlots]>,
        children: &mut Vec<Key<N>>,
        batch_size: usize,
    ) -> usize;

    /// Replaces the lists with those of the first few parents. It takes at least one, if there is one.
    fn expand_in_order(&mut self, parents: &[Key<N>], lists: &mut ChildLists<N>) {
        lists.refill(parents, |parent, children| _ = self.expand(parent, children, usize::MAX));
    }

    /// Appends the keys that are one step from the parent at no cost. Only `pushes` has such steps.
    fn expand_free(&mut self, _parent: &Key<N>, _children: &mut Vec<Key<N>>) {}

    /// Appends at least those children in which a block has left the board.
    fn expand_leaving(&mut self, parent: &Key<N>, children: &mut Vec<Key<N>>) {
        self.expand(std::slice::from_ref(parent), children, usize::MAX);
    }

    /// Fails if a limit has cut some list of children short. That can happen where one move reaches a
    /// great many states, as the finger move of a block that pushes does.
    fn check(&self) -> Result<(), Limit> {
        Ok(())
    }

    /// Whether used slots may be given. That needs room in the key, and a metric in which moving
    /// the same block again reaches nothing that one move did not.
    fn can_tag(&self) -> bool {
        false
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

/// Implements [`MoveGenerator::expand_unused`] for a generator that takes several parents at once.
#[inline(always)]
pub(super) fn in_batches<const N: usize>(
    parents_per_batch: usize,
    parents: &[Key<N>],
    used: Option<&[UsedSlots]>,
    children: &mut Vec<Key<N>>,
    max_children: usize,
    mut expand: impl FnMut(&[Key<N>], Option<&[UsedSlots]>, &mut Vec<Key<N>>),
) -> usize {
    let mut expanded = 0;
    for batch in parents.chunks(parents_per_batch) {
        if children.len() >= max_children {
            break;
        }
        expand(batch, used.map(|used| used.get(expanded..).unwrap_or_default()), children);
        expanded += batch.len();
    }
    expanded
}
