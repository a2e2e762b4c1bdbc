//! The diameter of a component, by the bounding-diameters algorithm of Takes and Kosters.
//!
//! A search from one vertex bounds the eccentricity of every other, by the triangle inequality. Searches
//! from central and peripheral vertices in turn usually rule out all the rest. Unlike the original,
//! this also collects the pairs at that distance, and carries its best result from one component to
//! the next.

use super::adjacency::Vertex;
use super::graph_bfs::GraphBfs;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::tracked_vec::TrackedVec;

#[derive(Clone, Copy)]
struct EccentricityBounds {
    vertex: Vertex,
    lower: u32,
    upper: u32,
}

/// The greatest distance found so far, and the pairs that lie that far apart.
pub struct FarthestPairs {
    pub distance: u32,
    pub pairs: Vec<[Vertex; 2]>,
    /// Once there are this many pairs, only a greater distance is of interest.
    max_pairs: usize,
}

impl FarthestPairs {
    pub fn new(distance: u32, max_pairs: usize) -> Self {
        Self { distance, pairs: Vec::new(), max_pairs }
    }

    /// The smallest eccentricity that would add a pair or raise the distance.
    pub fn threshold(&self) -> u32 {
        self.distance + u32::from(self.pairs.len() >= self.max_pairs || self.distance == 0)
    }

    fn update(&mut self, root: Vertex, (distance, farthest): (u32, &[Vertex])) {
        if distance > self.distance {
            self.distance = distance;
            self.pairs.clear();
        }
        if distance >= self.threshold() {
            let room = self.max_pairs - self.pairs.len();
            self.pairs.extend(farthest.iter().take(room).map(|&far| [root, far]));
        }
    }

    /// Adds the results for the component that `bfs` searched last, which must have been from one
    /// root.
    /// `is_candidate` may reject a vertex that is sure to have the same eccentricity as another.
    pub fn search_component(
        &mut self,
        bfs: &mut GraphBfs,
        mut is_candidate: impl FnMut(Vertex) -> bool,
        memory: &MemoryPool,
    ) -> Result<(), Limit> {
        let upper = bfs.reached().len() as u32 - 1;
        let mut candidates = TrackedVec::new(memory);
        candidates.reserve_total(bfs.reached().len())?;
        for &vertex in bfs.reached().iter().filter(|&&vertex| is_candidate(vertex)) {
            candidates.push(EccentricityBounds { vertex, lower: 0, upper })?;
        }
        for round in 0_u32.. {
            bfs.budget().check()?;
            let (root, farthest @ (eccentricity, _)) = (bfs.reached()[0], bfs.farthest());
            self.update(root, farthest);
            let (threshold, mut kept) = (self.threshold(), 0);
            for index in 0..candidates.len() {
                let EccentricityBounds { vertex, lower, upper } = candidates[index];
                let distance = bfs.distance(vertex);
                let lower = lower.max(distance).max(eccentricity - distance);
                let upper = upper.min(eccentricity + distance);
                candidates[kept] = EccentricityBounds { vertex, lower, upper };
                kept += usize::from((upper >= threshold) & (vertex != root));
            }
            candidates.truncate(kept);
            let next = match round % 2 {
                0 => candidates.iter().min_by_key(|bounds| bounds.lower),
                _ => candidates.iter().max_by_key(|bounds| bounds.upper),
            };
            let Some(next) = next else { break };
            bfs.search_from(&[next.vertex])?;
        }
        Ok(())
    }
}
