//! A graph held whole, as lists of neighbours.

use super::index::Index;
use crate::memory::{MemoryPool, TrackedVec};
use crate::space::key::Key;
use crate::space::rules::Expand;
use crate::{Budget, Limit, Resources};

pub type Vertex = u32;

/// A smaller share is not worth a thread.
const LEAST_SHARE: usize = 10_000;

pub struct Graph<'a> {
    /// Where each vertex's neighbours start, and then where the last one's end.
    starts: TrackedVec<'a, u32>,
    neighbours: TrackedVec<'a, Vertex>,
}

impl<'a> Graph<'a> {
    fn empty(memory: &'a MemoryPool) -> Result<Self, Limit> {
        Ok(Self { starts: TrackedVec::filled(memory, 1, 0)?, neighbours: TrackedVec::new(memory) })
    }

    /// All that the states in the index can reach, which is added to it.
    pub fn explore<const N: usize>(
        index: &mut Index<N>,
        mut expand: impl FnMut(&Key<N>, &mut Vec<Key<N>>),
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let (mut graph, mut children) = (Self::empty(memory)?, Vec::new());
        while let Some(parent) = index.keys().get(graph.len()) {
            if graph.len().is_multiple_of(256) {
                budget.check()?;
                budget.progress.report(0, index.keys().len() as u64);
            }
            children.clear();
            expand(parent, &mut children);
            for child in &children {
                graph.neighbours.push(index.add(child)?)?;
            }
            graph.end_vertex()?;
        }
        Ok(graph)
    }

    /// The edges among states that no move leads away from, found on every thread.
    pub fn connect<const N: usize>(
        index: &Index<N>,
        expander: &dyn Expand<'_, N>,
        resources: &'a Resources,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let share = index.keys().len().div_ceil(resources.threads()).max(LEAST_SHARE);
        let hire = |keys| Ok((keys, expander.twin()?, Self::empty(&resources.memory)?));
        let mut hands = index.keys().chunks(share).map(hire).collect::<Result<Vec<_>, Limit>>()?;
        resources.run_workers(&mut hands, |(keys, expander, part): &mut (&[Key<N>], _, _)| {
            let mut children = Vec::new();
            part.starts.reserve_total(keys.len() + 1)?;
            for parent in keys.chunks(1) {
                if part.len().is_multiple_of(256) {
                    budget.check()?;
                }
                children.clear();
                expander.expand(parent, &mut children, usize::MAX);
                for child in &children {
                    part.neighbours.push(index.find(child).expect("every state is there"))?;
                }
                part.end_vertex()?;
            }
            Ok(())
        })?;
        let edges = hands.iter().map(|(.., part)| part.neighbours.len()).sum();
        u32::try_from(edges).map_err(|_| Limit::Memory)?;
        let mut parts = hands.into_iter().map(|(.., part)| part);
        let mut graph = parts.next().map_or_else(|| Self::empty(&resources.memory), Ok)?;
        graph.starts.reserve_total(index.keys().len() + 1)?;
        graph.neighbours.reserve_total(edges)?;
        for part in parts {
            let before = graph.neighbours.len() as u32;
            part.starts[1..].iter().try_for_each(|end| graph.starts.push(before + end))?;
            graph.neighbours.extend(&part.neighbours)?;
        }
        Ok(graph)
    }

    fn end_vertex(&mut self) -> Result<(), Limit> {
        self.starts.push(self.neighbours.len().try_into().map_err(|_| Limit::Memory)?)
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        &self.neighbours
            [self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }
}
