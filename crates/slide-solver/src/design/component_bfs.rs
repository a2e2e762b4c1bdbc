//! A frontier search of one component. It keeps only three layers, and the positions that are sinks
//! in some orientation of the board.

use slide_model::Metric;

use super::movegen::{BoardMasks, Directions, expand};
use super::position::BitPosition;
use crate::budget::Budget;
use crate::hash_index::ScratchSet;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::space::key::Key;
use crate::tracked_vec::TrackedVec;

const BATCH: usize = 256;

/// The greatest distance from the root, and the number of positions in the component.
pub struct BfsStats {
    pub depth: u32,
    pub size: usize,
}

pub struct ComponentBfs<'a> {
    board: &'a BoardMasks,
    /// A unit move changes the parity of a position, so it never stays within a layer.
    is_bipartite: bool,
    layers: [TrackedVec<'a, Key<2>>; 3],
    children: TrackedVec<'a, Key<2>>,
    batch: Vec<Key<2>>,
    seen: ScratchSet<'a, Key<2>>,
    /// The positions that are sinks under some symmetry, with the directions of their steps.
    potential_sinks: TrackedVec<'a, (BitPosition, Directions)>,
    budget: &'a Budget,
}

impl<'a> ComponentBfs<'a> {
    pub fn new(
        board: &'a BoardMasks,
        metric: Metric,
        memory: &'a MemoryPool,
        budget: &'a Budget,
    ) -> Self {
        Self {
            board,
            is_bipartite: metric == Metric::Unit,
            layers: [(); 3].map(|()| TrackedVec::new(memory)),
            children: TrackedVec::new(memory),
            batch: Vec::new(),
            seen: ScratchSet::new(memory),
            potential_sinks: TrackedVec::new(memory),
            budget,
        }
    }

    /// The directions in which some block can step.
    pub fn directions(&mut self, position: BitPosition) -> Directions {
        let mut directions = [0];
        self.batch.clear();
        expand(self.board, &[position.key()], &mut self.batch, &mut directions);
        directions[0]
    }

    pub fn potential_sinks(&self) -> &[(BitPosition, Directions)] {
        &self.potential_sinks
    }

    pub fn search_from(&mut self, from: BitPosition) -> Result<BfsStats, Limit> {
        let [previous, current, next] = self.layers.each_mut();
        let (mut previous, mut current, mut next) = (previous, current, next);
        current.ensure_length(1, Key::NONE)?;
        current[0] = from.key();
        self.potential_sinks.truncate(0);
        let (mut previous_len, mut current_len) = (0, 1);
        let (mut stats, mut directions) = (BfsStats { depth: 0, size: 1 }, [0; BATCH]);
        loop {
            self.children.truncate(0);
            for parents in current[..current_len].chunks(BATCH) {
                if parents.len() == BATCH {
                    self.budget.check()?;
                }
                self.batch.clear();
                expand(self.board, parents, &mut self.batch, &mut directions);
                self.children.append(&self.batch)?;
                let potential_sinks = parents
                    .iter()
                    .zip(&directions)
                    .filter(|(_, directions)| is_potential_sink(**directions));
                for (parent, &directions) in potential_sinks {
                    self.potential_sinks.push((BitPosition::from_key(parent), directions))?;
                }
            }
            let current_to_check = if self.is_bipartite { 0 } else { current_len };
            self.seen.reset(previous_len + current_to_check, self.children.len())?;
            self.seen.insert_all(&previous[..previous_len]);
            self.seen.insert_all(&current[..current_to_check]);
            next.ensure_length(self.children.len(), Key::NONE)?;
            (previous_len, current_len) =
                (current_len, self.seen.deduplicate(&self.children, next));
            if current_len == 0 {
                return Ok(stats);
            }
            stats = BfsStats { depth: stats.depth + 1, size: stats.size + current_len };
            (previous, current, next) = (current, next, previous);
        }
    }
}

/// Whether one vertical direction and one horizontal direction both have no step.
fn is_potential_sink(directions: Directions) -> bool {
    directions & directions >> 1 & 0b0101 == 0
}
