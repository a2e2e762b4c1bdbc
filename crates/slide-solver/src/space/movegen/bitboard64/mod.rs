//! Branchless move generation with a 64-bit bitboard, for boards of up to 64 cells.
//!
//! The processor cannot predict whether a block can move, and a misprediction costs more than the
//! test. So states are expanded in batches, one block at a time, by loops that branch only to end. The
//! places of a group fit the bits of one word, so a block's rank in its group is a population count, and
//! nothing needs sorting.

mod images;
mod moves;
mod tables;

use std::sync::Arc;

use multiversion::multiversion;
use slide_model::Metric;

use self::images::Images;
use self::moves::MoveList;
use self::tables::Tables;
use super::generator::{BoxedGenerator, ChildLists, MoveGenerator, UsedSlots, in_batches};
use super::parent_batch::{MAX_PARENTS, ParentBatch};
use crate::limit::Limit;
use crate::memory::{MemoryPool, Reservation};
use crate::proofs::{OneBlockMoves, Reversible};
use crate::space::key::Key;
use crate::space::state_space::StateSpace;

/// A batch has fewer parents if they could have more children than this.
const MAX_BATCH_CHILDREN: usize = 8192;

pub fn supports(space: StateSpace) -> bool {
    let layout = space.layout;
    space.metric != Metric::Multi
        && layout.bits <= 64
        && layout.groups.iter().all(|group| layout.packing.span(group).is_some())
}

pub struct Bitboard64Generator<'a, const N: usize> {
    tables: Arc<Tables<'a>>,
    pool: &'a MemoryPool,
    parents_per_batch: usize,
    parents: ParentBatch<N>,
    moves: MoveList,
    images: Images<N>,
    /// The children of a batch, before they are put in order of parent.
    unordered: Vec<Key<N>>,
    _memory: Reservation<'a>,
}

impl<'a, const N: usize> Bitboard64Generator<'a, N> {
    pub fn new(
        space: Reversible<OneBlockMoves<StateSpace<'a>>>,
        pool: &'a MemoryPool,
    ) -> Result<Self, Limit> {
        Self::with_tables(Arc::new(Tables::new(*space, N, pool)?), pool)
    }

    fn with_tables(tables: Arc<Tables<'a>>, pool: &'a MemoryPool) -> Result<Self, Limit> {
        let space = tables.space;
        let batch = (MAX_BATCH_CHILDREN / space.max_children().max(1)).clamp(1, MAX_PARENTS);
        // A batch may be held both here and by the caller, in vectors that have spare capacity.
        let children = 3 * batch * space.max_children() * size_of::<Key<N>>();
        let memory = pool
            .reserve(Images::<N>::bytes(space.layout) + MoveList::bytes(space, batch) + children)?;
        Ok(Self {
            parents_per_batch: batch,
            parents: ParentBatch::EMPTY,
            images: Images::new(space.layout),
            unordered: Vec::new(),
            moves: MoveList::new(space, batch),
            tables,
            pool,
            _memory: memory,
        })
    }
}

/// The children are tagged if `used` is given.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn expand_batch<const N: usize>(
    generator: &mut Bitboard64Generator<'_, N>,
    parents: &[Key<N>],
    used: Option<&[UsedSlots]>,
    children: &mut Vec<Key<N>>,
) {
    let Bitboard64Generator { tables, parents: batch, moves, images, .. } = generator;
    let layout = tables.space.layout;
    batch.load(parents, used.unwrap_or_default(), &layout.packing.fields, &tables.cells);
    moves.find(batch, tables);
    let first = children.len();
    children.resize(first + moves.all().len(), Key::NONE);
    let children = &mut children[first..];

    let max_tag = if used.is_some() { UsedSlots::BITS as u8 } else { 0 };
    images.load_unchanged(batch, layout);
    images.write_children(
        (batch, moves),
        &tables.identity,
        layout,
        children,
        |child, key, slot| {
            *child = key.with_tag(slot.min(max_tag));
        },
    );
    let tag_bits = Key::<N>::NONE.with_tag(if used.is_some() { u8::MAX } else { 0 });
    for view in &tables.symmetries {
        images.load(batch, view, layout);
        images.write_children((batch, moves), view, layout, children, |child, key, slot| {
            let untagged = Key(std::array::from_fn(|word| child.0[word] & !tag_bits.0[word]));
            let tagged = key.with_tag(slot.min(max_tag));
            *child = Key::branchless_select(key.branchless_less(untagged), tagged, *child);
        });
    }
}

impl<'a, const N: usize> MoveGenerator<'a, N> for Bitboard64Generator<'a, N> {
    fn expand_unused(
        &mut self,
        parents: &[Key<N>],
        used: Option<&[UsedSlots]>,
        children: &mut Vec<Key<N>>,
        batch_size: usize,
    ) -> usize {
        in_batches(
            self.parents_per_batch,
            parents,
            used,
            children,
            batch_size,
            |batch, used, children| {
                expand_batch(self, batch, used, children);
            },
        )
    }

    /// It is a counting sort of one batch.
    fn expand_in_order(&mut self, parents: &[Key<N>], lists: &mut ChildLists<N>) {
        let parents = &parents[..parents.len().min(self.parents_per_batch)];
        let mut unordered = std::mem::take(&mut self.unordered);
        unordered.clear();
        expand_batch(self, parents, None, &mut unordered);
        let (mut next, mut end) = ([0; MAX_PARENTS], 0);
        self.moves.all().iter().for_each(|it| next[it.parent()] += 1);
        lists.ends.clear();
        for next in &mut next[..parents.len()] {
            (*next, end) = (end, end + *next);
            lists.ends.push(end);
        }
        lists.children.resize(end, Key::NONE);
        for (it, child) in self.moves.all().iter().zip(&unordered) {
            lists.children[next[it.parent()]] = *child;
            next[it.parent()] += 1;
        }
        self.unordered = unordered;
    }

    fn can_tag(&self) -> bool {
        self.tables.can_tag
    }

    fn canonicalize(&mut self, key: &mut Key<N>) {
        let layout = self.tables.space.layout;
        self.parents.load(&[*key], &[], &layout.packing.fields, &self.tables.cells);
        for view in &self.tables.symmetries {
            self.images.load(&self.parents, view, layout);
            *key = self.images.key(0).min(*key);
        }
    }

    fn fork(&self) -> Result<BoxedGenerator<'a, N>, Limit> {
        Ok(Box::new(Self::with_tables(Arc::clone(&self.tables), self.pool)?))
    }
}
