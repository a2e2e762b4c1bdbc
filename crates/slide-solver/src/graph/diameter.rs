//! Components and their exact diameters.
//!
//! A search from one vertex bounds the eccentricity of every other, by the triangle inequality.
//! A few searches, from the rim and the centre in turn, usually rule out all the rest.

use super::edges::{Graph, Vertex};
use crate::memory::{MemoryPool, Store};
use crate::{Budget, Limit};

const UNSEEN: u32 = u32::MAX;

/// A vertex that may yet have the greatest eccentricity, with bounds on its own.
#[derive(Clone, Copy)]
struct Suspect {
    vertex: Vertex,
    least: u32,
    most: u32,
}

pub struct Explorer<'a> {
    graph: &'a Graph<'a>,
    distances: Store<'a, u32>,
    /// The current component, in the order in which the last search reached it.
    reached: Store<'a, Vertex>,
    suspects: Store<'a, Suspect>,
    next_root: usize,
    budget: &'a Budget,
}

impl<'a> Explorer<'a> {
    pub fn new(
        graph: &'a Graph<'a>,
        memory: &'a MemoryPool,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let distances = Store::filled(memory, graph.len(), UNSEEN)?;
        Ok(Self {
            graph,
            distances,
            reached: Store::new(memory),
            suspects: Store::new(memory),
            next_root: 0,
            budget,
        })
    }

    /// Moves on to a component not yet seen, if there is one.
    pub fn enter_next_component(&mut self) -> Result<bool, Limit> {
        let unseen =
            self.distances[self.next_root..].iter().position(|&distance| distance == UNSEEN);
        let Some(skipped) = unseen else { return Ok(false) };
        self.next_root += skipped;
        self.search_from(self.next_root as Vertex)?;
        Ok(true)
    }

    /// The current component's diameter, or `floor` if that is greater.
    pub fn diameter_beyond(&mut self, floor: u32) -> Result<u32, Limit> {
        let most = self.reached.len() as u32 - 1;
        self.suspects.truncate(0);
        self.reached
            .iter()
            .try_for_each(|&vertex| self.suspects.push(Suspect { vertex, least: 0, most }))?;
        let mut diameter = floor;
        let mut from_rim = true;
        loop {
            let eccentricity = self.distances[self.reached[most as usize] as usize];
            diameter = diameter.max(eccentricity);
            let mut kept = 0;
            for index in 0..self.suspects.len() {
                let Suspect { vertex, least, most } = self.suspects[index];
                let distance = self.distances[vertex as usize];
                let least = least.max(distance).max(eccentricity - distance);
                let most = most.min(eccentricity + distance);
                self.suspects[kept] = Suspect { vertex, least, most };
                kept += usize::from(most > diameter);
            }
            self.suspects.truncate(kept);
            let next = match from_rim {
                true => self.suspects.iter().max_by_key(|suspect| suspect.most),
                false => self.suspects.iter().min_by_key(|suspect| suspect.least),
            };
            let Some(&Suspect { vertex, .. }) = next else { return Ok(diameter) };
            from_rim = !from_rim;
            self.reached.iter().for_each(|&vertex| self.distances[vertex as usize] = UNSEEN);
            self.search_from(vertex)?;
        }
    }

    fn search_from(&mut self, root: Vertex) -> Result<(), Limit> {
        self.reached.truncate(0);
        self.reached.push(root)?;
        self.distances[root as usize] = 0;
        let mut done = 0;
        while let Some(&vertex) = self.reached.get(done) {
            if done.is_multiple_of(4096) {
                self.budget.check()?;
            }
            done += 1;
            for &neighbour in self.graph.neighbours(vertex) {
                if self.distances[neighbour as usize] == UNSEEN {
                    self.distances[neighbour as usize] = self.distances[vertex as usize] + 1;
                    self.reached.push(neighbour)?;
                }
            }
        }
        Ok(())
    }
}
