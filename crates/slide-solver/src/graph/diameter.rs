//! The greatest eccentricity in a component, from a few searches.
//!
//! A search from one vertex bounds the eccentricity of every other, by the triangle inequality.
//! Searches from the rim and the centre in turn usually rule out all the rest.

use super::edges::Vertex;
use super::explorer::Explorer;
use crate::Limit;
use crate::memory::{MemoryPool, TrackedVec};

/// Bounds on a vertex's eccentricity.
#[derive(Clone, Copy)]
struct Suspect {
    vertex: Vertex,
    least: u32,
    most: u32,
}

/// The greatest distance met so far, and the pairs that lie so far apart.
pub struct Record {
    pub distance: u32,
    pub pairs: Vec<[Vertex; 2]>,
    /// With this many pairs in hand, only a greater distance is of interest.
    enough_pairs: usize,
}

impl Record {
    pub fn new(distance: u32, enough_pairs: usize) -> Self {
        Self { distance, pairs: Vec::new(), enough_pairs }
    }

    /// The least eccentricity that would add anything.
    pub fn bar(&self) -> u32 {
        self.distance + u32::from(self.pairs.len() >= self.enough_pairs || self.distance == 0)
    }

    fn note(&mut self, root: Vertex, (distance, rim): (u32, &[Vertex])) {
        if distance > self.distance {
            self.distance = distance;
            self.pairs.clear();
        }
        if distance >= self.bar() {
            let room = self.enough_pairs - self.pairs.len();
            self.pairs.extend(rim.iter().take(room).map(|&far| [root, far]));
        }
    }

    /// Takes in the component of the explorer's last search, which must have had one root.
    /// `is_suspect` may pass over vertices whose eccentricity another is sure to have too.
    pub fn take_in(
        &mut self,
        explorer: &mut Explorer,
        mut is_suspect: impl FnMut(Vertex) -> bool,
        memory: &MemoryPool,
    ) -> Result<(), Limit> {
        let most = explorer.reached().len() as u32 - 1;
        let mut suspects = TrackedVec::new(memory);
        suspects.reserve_total(explorer.reached().len())?;
        for &vertex in explorer.reached().iter().filter(|&&vertex| is_suspect(vertex)) {
            suspects.push(Suspect { vertex, least: 0, most })?;
        }
        for round in 0_u32.. {
            explorer.budget().check()?;
            let (root, rim @ (eccentricity, _)) = (explorer.reached()[0], explorer.rim());
            self.note(root, rim);
            let (bar, mut kept) = (self.bar(), 0);
            for index in 0..suspects.len() {
                let Suspect { vertex, least, most } = suspects[index];
                let distance = explorer.distance(vertex);
                let least = least.max(distance).max(eccentricity - distance);
                let most = most.min(eccentricity + distance);
                suspects[kept] = Suspect { vertex, least, most };
                kept += usize::from((most >= bar) & (vertex != root));
            }
            suspects.truncate(kept);
            let next = match round % 2 {
                0 => suspects.iter().min_by_key(|suspect| suspect.least),
                _ => suspects.iter().max_by_key(|suspect| suspect.most),
            };
            let Some(next) = next else { break };
            explorer.search_from(&[next.vertex])?;
        }
        Ok(())
    }
}
