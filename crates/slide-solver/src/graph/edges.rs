//! The state graph held whole, as lists of neighbours.

use slide_model::Metric;

use super::configurations;
use crate::blocks::expander::Rules;
use crate::blocks::key::{Key, with_key_words};
use crate::blocks::layout::Layout;
use crate::memory::{MemoryPool, Store};
use crate::{Budget, Limit};

pub type Vertex = u32;

/// A key, its share of the index, and where its edges start.
pub const LEAST_VERTEX_BYTES: usize = 20;

pub struct Graph<'a> {
    /// Where each vertex's neighbours start, and then where the last one's end.
    starts: Store<'a, u32>,
    neighbours: Store<'a, Vertex>,
}

impl<'a> Graph<'a> {
    pub fn of(
        layout: &Layout,
        metric: Metric,
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let rules = Rules { layout, metric, mirrors: &[] };
        with_key_words!(layout.packing.words(), N => Self::with_keys::<N>(rules, memory, budget))
    }

    fn with_keys<const N: usize>(
        rules: Rules,
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut keys: Store<Key<N>> = Store::new(memory);
        configurations::for_each(rules.layout, memory, budget, &mut |state| {
            keys.push(rules.layout.packing.pack(state))
        })?;
        let index = Index::new(&keys, memory, budget)?;
        let mut expander = rules.expander(memory, budget)?;
        let mut graph = Self { starts: Store::new(memory), neighbours: Store::new(memory) };
        graph.starts.reserve_total(keys.len() + 1)?;
        graph.starts.push(0)?;
        let mut children = Vec::new();
        for (vertex, key) in keys.chunks(1).enumerate() {
            if vertex.is_multiple_of(256) {
                budget.check()?;
                budget.progress.report(0, vertex as u64);
            }
            children.clear();
            expander.expand(key, &mut children, usize::MAX);
            children.iter().try_for_each(|child| graph.neighbours.push(index.vertex(child)))?;
            graph.starts.push(graph.neighbours.len().try_into().map_err(|_| Limit::Memory)?)?;
        }
        Ok(graph)
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        &self.neighbours
            [self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }
}

/// From a key to its position in the list of all keys.
struct Index<'a, const N: usize> {
    keys: &'a [Key<N>],
    slots: Store<'a, Vertex>,
}

impl<'a, const N: usize> Index<'a, N> {
    const FREE: Vertex = Vertex::MAX;

    fn new(keys: &'a [Key<N>], memory: &'a MemoryPool, budget: &Budget) -> Result<Self, Limit> {
        let count = Vertex::try_from(2 * keys.len()).map_err(|_| Limit::Memory)?;
        let mut index = Self { keys, slots: Store::filled(memory, count as usize, Self::FREE)? };
        for (vertex, key) in (0_u32..).zip(keys) {
            if vertex.is_multiple_of(4096) {
                budget.check()?;
            }
            let slot = index.slot_for(key);
            index.slots[slot] = vertex;
        }
        Ok(index)
    }

    fn vertex(&self, key: &Key<N>) -> Vertex {
        self.slots[self.slot_for(key)]
    }

    fn slot_for(&self, key: &Key<N>) -> usize {
        let mut slot = (((key.mix() >> 32) * self.slots.len() as u64) >> 32) as usize;
        while self.slots[slot] != Self::FREE && self.keys[self.slots[slot] as usize] != *key {
            slot = if slot + 1 == self.slots.len() { 0 } else { slot + 1 };
        }
        slot
    }
}
