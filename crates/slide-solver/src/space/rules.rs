//! The graph to search, and which of the three move generators makes its edges.

use slide_model::Metric;

use super::key::Key;
use super::layout::{Group, Layout};
use super::symmetry::Mirror;
use crate::memory::MemoryPool;
use crate::space::movegen::bitboard64::{self, Narrow};
use crate::space::movegen::general;
use crate::space::movegen::lanes::{self, Lanes};
use crate::{Budget, Limit};

/// Everything that defines the graph to search.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub layout: &'a Layout<'a>,
    pub metric: Metric,
    pub mirrors: &'a [Mirror],
}

/// Hides the width of the bitboard from the search.
pub trait Expand<'a, const N: usize>: Send + Sync {
    /// Appends the canonical keys one move from each parent, stopping once `children` holds
    /// `enough`. Returns how many parents it took.
    fn expand(&mut self, parents: &[Key<N>], children: &mut Vec<Key<N>>, enough: usize) -> usize;

    /// The least of the state's mirror images.
    fn canonical(&mut self, key: &Key<N>) -> Key<N>;

    /// Another, for another thread.
    fn twin(&self) -> Result<Box<dyn Expand<'a, N> + 'a>, Limit>;

    fn children_of(&mut self, parent: &Key<N>) -> Vec<Key<N>> {
        let mut children = Vec::new();
        self.expand(std::slice::from_ref(parent), &mut children, usize::MAX);
        children
    }
}

impl<'a> Rules<'a> {
    pub fn expander<const N: usize>(
        self,
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<Box<dyn Expand<'a, N> + 'a>, Limit> {
        if N <= 2 && lanes::check_method(self) {
            return Ok(Box::new(Lanes::new(self, memory)?));
        }
        if N <= 4 && bitboard64::check_method(self) {
            return Ok(Box::new(Narrow::new(self, memory)?));
        }
        general::general(self, memory, budget)
    }

    /// No state has more moves than this.
    pub(super) fn most_children(self) -> usize {
        let layout = self.layout;
        let size = layout.puzzle.board().size();
        let line = (size.rows + size.columns) as usize;
        let gaps = layout.puzzle.gap_count();
        let most_of = |group: &Group| match self.metric {
            Metric::Unit => 4,
            Metric::Straight | Metric::Multi => line,
            Metric::Finger => gaps + layout.puzzle.classes()[group.class].shape.cells().len(),
        };
        let total = layout
            .groups
            .iter()
            .map(|group| group.slots.len() * most_of(group).min(group.places.len()));
        if layout.puzzle.is_tile_puzzle() { line } else { total.sum() }
    }
}
