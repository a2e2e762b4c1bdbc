//! Breadth-first search of an explicit graph. The buffers are reused from one search to the next.

use super::adjacency::{AdjacencyLists, Vertex};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::tracked_vec::TrackedVec;

const UNSEEN: u32 = u32::MAX;
/// This many vertices of a layer are expanded together.
const BATCH_SIZE: usize = 256;
/// The clock is read once for this many batches.
const BATCHES_PER_CHECK: usize = 64;

pub struct GraphBfs<'a> {
    graph: &'a AdjacencyLists<'a>,
    distances: TrackedVec<'a, u32>,
    /// This has one spare entry, for a write that is not counted.
    queue: TrackedVec<'a, Vertex>,
    reached: usize,
    /// Scratch space for the neighbours of a batch.
    neighbours: Vec<Vertex>,
    budget: &'a Budget,
}

impl<'a> GraphBfs<'a> {
    pub fn new(
        graph: &'a AdjacencyLists<'a>,
        memory: &'a MemoryPool,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let distances = TrackedVec::filled(memory, graph.len(), UNSEEN)?;
        let queue = TrackedVec::filled(memory, graph.len() + 1, 0)?;
        Ok(Self { graph, distances, queue, reached: 0, neighbours: Vec::new(), budget })
    }

    /// The roots must be distinct.
    pub fn search_from(&mut self, roots: &[Vertex]) -> Result<(), Limit> {
        let (distances, queue) = (&mut self.distances[..], &mut self.queue[..]);
        queue[..self.reached].iter().for_each(|&vertex| distances[vertex as usize] = UNSEEN);
        queue[..roots.len()].copy_from_slice(roots);
        roots.iter().for_each(|&root| distances[root as usize] = 0);
        let (mut done, mut reached) = (0, roots.len());
        let (mut layer_end, mut batches) = (0, 0_usize);
        while done < reached {
            if done == layer_end {
                layer_end = reached;
            }
            batches += 1;
            if batches.is_multiple_of(BATCHES_PER_CHECK) {
                self.reached = reached;
                self.budget.check()?;
            }
            let batch = &queue[done..layer_end.min(done + BATCH_SIZE)];
            let further = distances[batch[0] as usize] + 1;
            let count = self.graph.gather_neighbours(batch, &mut self.neighbours);
            done += batch.len();
            // Whether a neighbour is new cannot be predicted, so nothing here branches on it.
            for &neighbour in &self.neighbours[..count] {
                let distance = &mut distances[neighbour as usize];
                queue[reached] = neighbour;
                reached += usize::from(*distance == UNSEEN);
                *distance = further.min(*distance);
            }
        }
        self.reached = reached;
        Ok(())
    }

    /// The vertices that the last search reached, in order of distance.
    pub fn reached(&self) -> &[Vertex] {
        &self.queue[..self.reached]
    }

    /// Those vertices, in a slice for each distance.
    pub fn layers(&self) -> Vec<&[Vertex]> {
        let (mut layers, mut rest) = (Vec::new(), self.reached());
        while !rest.is_empty() {
            let layer;
            (layer, rest) = rest
                .split_at(rest.partition_point(|&it| self.distance(it) as usize <= layers.len()));
            layers.push(layer);
        }
        layers
    }

    /// It is the largest possible value for a vertex that was not reached.
    pub fn distance(&self, vertex: Vertex) -> u32 {
        self.distances[vertex as usize]
    }

    /// The greatest distance that the last search came to, and the vertices there.
    pub fn farthest(&self) -> (u32, &[Vertex]) {
        let reached = self.reached();
        let depth = reached.last().map_or(0, |&last| self.distance(last));
        (depth, &reached[reached.partition_point(|&vertex| self.distance(vertex) < depth)..])
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }
}
