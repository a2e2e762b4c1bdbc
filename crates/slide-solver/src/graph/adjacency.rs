//! The edges of a graph, as adjacency lists in compressed sparse row form.

use crate::budget::Budget;
use crate::hash_index::HashIndex;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::resources::Resources;
use crate::space::key::Key;
use crate::space::movegen::{ChildLists, MoveGenerator};
use crate::tracked_vec::TrackedVec;

pub type Vertex = u32;

/// Fewer vertices than this are not worth another thread.
const MIN_VERTICES_PER_WORKER: usize = 10_000;

/// The index of more states than this does not stay in the processor's cache.
const MAX_CACHED_STATES: usize = 50_000;

pub struct AdjacencyLists<'a> {
    /// Where each vertex's neighbours start, and then where the last one's end.
    starts: TrackedVec<'a, u32>,
    neighbours: TrackedVec<'a, Vertex>,
}

impl<'a> AdjacencyLists<'a> {
    fn empty(memory: &'a MemoryPool) -> Result<Self, Limit> {
        Ok(Self { starts: TrackedVec::filled(memory, 1, 0)?, neighbours: TrackedVec::new(memory) })
    }

    /// The graph of everything that the states in the index can reach. A breadth-first search adds
    /// the new states to the index. It gives up with [`Limit::Work`] if there are more than `max_states`.
    /// A layer for which `is_last` holds gets no edges.
    pub fn explore<const N: usize>(
        index: &mut HashIndex<Key<N>>,
        mut expand: impl FnMut(&[Key<N>], &mut ChildLists<N>),
        is_last: &dyn Fn(&[Key<N>]) -> bool,
        max_states: usize,
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let (mut graph, mut lists) = (Self::empty(memory)?, ChildLists::default());
        let (mut next_check, mut layer_end) = (0, 0);
        while graph.len() < index.keys().len() {
            if graph.len() == layer_end {
                layer_end = index.keys().len();
                if is_last(&index.keys()[graph.len()..]) {
                    (graph.len()..layer_end).try_for_each(|_| graph.end_vertex())?;
                    break;
                }
            }
            if graph.len() >= next_check {
                next_check += 256;
                budget.check()?;
                budget.progress.report(0, index.keys().len() as u64);
            }
            expand(&index.keys()[graph.len()..layer_end], &mut lists);
            if index.keys().len() > MAX_CACHED_STATES {
                index.prefetch(&lists.children);
            }
            graph.add_lists(&lists, |child| index.insert(child))?;
            if index.keys().len() > max_states {
                return Err(Limit::Work);
            }
        }
        Ok(graph)
    }

    /// Finds the edges among the states of the index, in parallel. Every move from one of those
    /// states must lead to another.
    pub fn connect<const N: usize>(
        index: &HashIndex<Key<N>>,
        generator: &dyn MoveGenerator<'_, N>,
        resources: &'a Resources,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let vertices_per_worker =
            index.keys().len().div_ceil(resources.threads()).max(MIN_VERTICES_PER_WORKER);
        let new_worker = |keys| Ok((keys, generator.fork()?, Self::empty(&resources.memory)?));
        let mut workers = index
            .keys()
            .chunks(vertices_per_worker)
            .map(new_worker)
            .collect::<Result<Vec<_>, Limit>>()?;
        resources.run_workers(
            &mut workers,
            |(keys, generator, part): &mut (&[Key<N>], _, _)| {
                let mut lists = ChildLists::default();
                part.starts.reserve_total(keys.len() + 1)?;
                while part.len() < keys.len() {
                    budget.check()?;
                    generator.expand_in_order(&keys[part.len()..], &mut lists);
                    part.add_lists(&lists, |child| {
                        Ok(index.find(child).expect("every state is there"))
                    })?;
                }
                generator.check()
            },
        )?;
        let edges = workers.iter().map(|(.., part)| part.neighbours.len()).sum();
        u32::try_from(edges).map_err(|_| Limit::Memory)?;
        let mut parts = workers.into_iter().map(|(.., part)| part);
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

    /// The same graph with every edge turned round.
    pub fn reversed<'b>(
        &self,
        memory: &'b MemoryPool,
        budget: &Budget,
    ) -> Result<AdjacencyLists<'b>, Limit> {
        // Each entry first holds where its vertex's list ends, and counts down as that list fills.
        let mut starts = TrackedVec::filled(memory, self.starts.len(), 0)?;
        self.neighbours.iter().for_each(|&head| starts[head as usize] += 1);
        (1..starts.len()).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        let mut neighbours = TrackedVec::filled(memory, self.neighbours.len(), 0)?;
        for tail in 0..self.len() as Vertex {
            if tail.is_multiple_of(4096) {
                budget.check()?;
            }
            for &head in self.neighbours(tail) {
                starts[head as usize] -= 1;
                neighbours[starts[head as usize] as usize] = tail;
            }
        }
        Ok(AdjacencyLists { starts, neighbours })
    }

    /// The same graph with every edge going both ways.
    pub fn undirected<'b>(
        &self,
        memory: &'b MemoryPool,
        budget: &Budget,
    ) -> Result<AdjacencyLists<'b>, Limit> {
        let (reversed, mut graph) =
            (self.reversed(memory, budget)?, AdjacencyLists::empty(memory)?);
        graph.neighbours.reserve_total(2 * self.neighbours.len())?;
        for vertex in 0..self.len() as Vertex {
            graph.neighbours.extend(self.neighbours(vertex))?;
            graph.neighbours.extend(reversed.neighbours(vertex))?;
            graph.end_vertex()?;
        }
        Ok(graph)
    }

    /// Adds a vertex for each list.
    #[inline(always)]
    fn add_lists<const N: usize>(
        &mut self,
        lists: &ChildLists<N>,
        mut vertex_of: impl FnMut(&Key<N>) -> Result<Vertex, Limit>,
    ) -> Result<(), Limit> {
        let first = self.neighbours.len();
        u32::try_from(first + lists.children.len()).map_err(|_| Limit::Memory)?;
        self.starts.append_from(lists.ends.iter().map(|end| (first + end) as u32))?;
        self.neighbours.append_from(std::iter::repeat_n(0, lists.children.len()))?;
        for (neighbour, child) in self.neighbours[first..].iter_mut().zip(&lists.children) {
            *neighbour = vertex_of(child)?;
        }
        Ok(())
    }

    fn end_vertex(&mut self) -> Result<(), Limit> {
        self.starts.push(self.neighbours.len().try_into().map_err(|_| Limit::Memory)?)
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Writes the neighbours of all these vertices to the front of `out`, and returns their number.
    /// A short list is copied as a fixed block, since a loop over it would end unpredictably.
    pub fn gather_neighbours(&self, vertices: &[Vertex], out: &mut Vec<Vertex>) -> usize {
        const BLOCK: usize = 8;
        let mut count = 0;
        for &vertex in vertices {
            let [start, end] = [0, 1].map(|next| self.starts[vertex as usize + next] as usize);
            let length = end - start;
            if out.len() < count + length + BLOCK {
                out.resize(2 * (count + length + BLOCK), 0);
            }
            match self.neighbours.get(start..start + BLOCK) {
                Some(block) if length <= BLOCK => out[count..][..BLOCK].copy_from_slice(block),
                _ => out[count..][..length].copy_from_slice(&self.neighbours[start..end]),
            }
            count += length;
        }
        count
    }

    #[inline(always)]
    pub fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        &self.neighbours
            [self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }
}
