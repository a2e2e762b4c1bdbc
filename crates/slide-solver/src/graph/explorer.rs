//! Breadth-first searches of a graph that is held whole.

use super::edges::{Graph, Vertex};
use crate::memory::{MemoryPool, TrackedVec};
use crate::{Budget, Limit};

const UNSEEN: u32 = u32::MAX;

pub struct Explorer<'a> {
    graph: &'a Graph<'a>,
    distances: TrackedVec<'a, u32>,
    /// With room for one write that does not count.
    queue: TrackedVec<'a, Vertex>,
    reached: usize,
    budget: &'a Budget,
}

impl<'a> Explorer<'a> {
    pub fn new(
        graph: &'a Graph<'a>,
        memory: &'a MemoryPool,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let distances = TrackedVec::filled(memory, graph.len(), UNSEEN)?;
        let queue = TrackedVec::filled(memory, graph.len() + 1, 0)?;
        Ok(Self { graph, distances, queue, reached: 0, budget })
    }

    /// The roots must be distinct.
    pub fn search_from(&mut self, roots: &[Vertex]) -> Result<(), Limit> {
        let (distances, queue) = (&mut self.distances[..], &mut self.queue[..]);
        queue[..self.reached].iter().for_each(|&vertex| distances[vertex as usize] = UNSEEN);
        queue[..roots.len()].copy_from_slice(roots);
        roots.iter().for_each(|&root| distances[root as usize] = 0);
        let (mut done, mut reached) = (0, roots.len());
        while done < reached {
            let vertex = queue[done];
            done += 1;
            if done.is_multiple_of(4096) {
                self.reached = reached;
                self.budget.check()?;
            }
            let further = distances[vertex as usize] + 1;
            // Whether a neighbour is new cannot be predicted, so nothing here branches on it.
            for &neighbour in self.graph.neighbours(vertex) {
                let distance = &mut distances[neighbour as usize];
                queue[reached] = neighbour;
                reached += usize::from(*distance == UNSEEN);
                *distance = further.min(*distance);
            }
        }
        self.reached = reached;
        Ok(())
    }

    /// What the last search reached, nearest first.
    pub fn reached(&self) -> &[Vertex] {
        &self.queue[..self.reached]
    }

    /// The vertex must have been reached.
    pub fn distance(&self, vertex: Vertex) -> u32 {
        self.distances[vertex as usize]
    }

    /// The greatest distance that the last search came to, and the vertices there.
    pub fn rim(&self) -> (u32, &[Vertex]) {
        let reached = self.reached();
        let depth = reached.last().map_or(0, |&last| self.distance(last));
        (depth, &reached[reached.partition_point(|&vertex| self.distance(vertex) < depth)..])
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }
}
