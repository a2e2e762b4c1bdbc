//! A graph's connected components, each found by one breadth-first search.

use std::cmp::Reverse;

use super::adjacency::Vertex;
use super::graph_bfs::GraphBfs;
use super::state_graph::StateGraph;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::proofs::Reversible;
use crate::tracked_vec::TrackedVec;

#[derive(Clone, Copy)]
pub struct Component {
    pub size: u32,
    /// A vertex that is as far as possible from the component's first vertex.
    pub peripheral: Vertex,
    /// An upper bound on the component's diameter.
    pub max_diameter: u32,
}

pub struct Components<'a> {
    pub list: TrackedVec<'a, Component>,
    /// For each vertex, the number of its component.
    pub numbers: TrackedVec<'a, u32>,
}

impl<'a> Components<'a> {
    pub fn of(graph: Reversible<&StateGraph<'a>>, bfs: &mut GraphBfs) -> Result<Self, Limit> {
        let memory = &graph.resources.memory;
        let mut numbers = TrackedVec::filled(memory, graph.adjacency.len(), u32::MAX)?;
        let mut list = TrackedVec::new(memory);
        for root in graph.vertices() {
            if root.is_multiple_of(4096) {
                graph.budget.check()?;
            }
            if numbers[root as usize] == u32::MAX {
                bfs.search_from(&[root])?;
                let (reached, (depth, farthest)) = (bfs.reached(), bfs.farthest());
                reached.iter().for_each(|&vertex| numbers[vertex as usize] = list.len() as u32);
                let size = reached.len() as u32;
                list.push(Component {
                    size,
                    peripheral: farthest[0],
                    max_diameter: (2 * depth).min(size - 1),
                })?;
            }
        }
        Ok(Self { list, numbers })
    }

    /// Each size with the number of components that have it, from the largest size down.
    pub fn sizes(&self) -> Vec<(u32, u32)> {
        count_sizes(self.list.iter())
    }

    /// The same for the components that hold any of these vertices.
    pub fn sizes_holding(
        &self,
        vertices: &[Vertex],
        memory: &MemoryPool,
    ) -> Result<Vec<(u32, u32)>, Limit> {
        let mut holds = TrackedVec::filled(memory, self.list.len(), false)?;
        vertices.iter().for_each(|&vertex| holds[self.numbers[vertex as usize] as usize] = true);
        Ok(count_sizes(self.list.iter().zip(holds.iter()).filter(|it| *it.1).map(|it| it.0)))
    }
}

fn count_sizes<'a>(components: impl Iterator<Item = &'a Component>) -> Vec<(u32, u32)> {
    let mut counts = std::collections::BTreeMap::new();
    components.for_each(|it| *counts.entry(Reverse(it.size)).or_insert(0) += 1);
    counts.into_iter().map(|(Reverse(size), count)| (size, count)).collect()
}
