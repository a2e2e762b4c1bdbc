//! One breadth-first search of a component, which keeps only three layers and the sinks.

use slide_model::Metric;

use super::frame::{Frame, Planes, Ways, expand};
use crate::bfs::table::Table;
use crate::memory::{MemoryPool, TrackedVec};
use crate::space::key::Key;
use crate::{Budget, Limit};

const BATCH: usize = 256;

/// What a search from one position shows.
pub struct Sounding {
    pub depth: u32,
    pub size: usize,
}

pub struct Flood<'a> {
    frame: &'a Frame,
    /// A unit move changes the parity of a position, so it never stays within a layer.
    alternates: bool,
    layers: [TrackedVec<'a, Key<2>>; 3],
    children: TrackedVec<'a, Key<2>>,
    batch: Vec<Key<2>>,
    table: Table<'a, 2>,
    /// The positions that are sinks in some mirror, with the ways in which their blocks can go.
    corners: TrackedVec<'a, (Planes, Ways)>,
    budget: &'a Budget,
}

impl<'a> Flood<'a> {
    pub fn new(
        frame: &'a Frame,
        metric: Metric,
        memory: &'a MemoryPool,
        budget: &'a Budget,
    ) -> Self {
        Self {
            frame,
            alternates: metric == Metric::Unit,
            layers: [(); 3].map(|()| TrackedVec::new(memory)),
            children: TrackedVec::new(memory),
            batch: Vec::new(),
            table: Table::new(memory),
            corners: TrackedVec::new(memory),
            budget,
        }
    }

    /// The ways in which the position's blocks can go.
    pub fn ways(&mut self, planes: Planes) -> Ways {
        let mut ways = [0];
        self.batch.clear();
        expand(self.frame, &[planes.key()], &mut self.batch, &mut ways);
        ways[0]
    }

    pub fn corners(&self) -> &[(Planes, Ways)] {
        &self.corners
    }

    pub fn sound(&mut self, from: Planes) -> Result<Sounding, Limit> {
        let [previous, current, next] = self.layers.each_mut();
        let (mut previous, mut current, mut next) = (previous, current, next);
        current.ensure_length(1, Key::NONE)?;
        current[0] = from.key();
        self.corners.truncate(0);
        let (mut behind, mut width) = (0, 1);
        let (mut sounding, mut ways) = (Sounding { depth: 0, size: 1 }, [0; BATCH]);
        loop {
            self.children.truncate(0);
            for parents in current[..width].chunks(BATCH) {
                if parents.len() == BATCH {
                    self.budget.check()?;
                }
                self.batch.clear();
                expand(self.frame, parents, &mut self.batch, &mut ways);
                self.children.append(&self.batch)?;
                let corners = parents.iter().zip(&ways).filter(|(_, ways)| is_cornered(**ways));
                for (parent, &ways) in corners {
                    self.corners.push((Planes::of(parent), ways))?;
                }
            }
            let beside = if self.alternates { 0 } else { width };
            self.table.reset(behind + beside, self.children.len())?;
            self.table.insert_all(&previous[..behind]);
            self.table.insert_all(&current[..beside]);
            next.ensure_length(self.children.len(), Key::NONE)?;
            (behind, width) = (width, self.table.sift(&self.children, next));
            if width == 0 {
                return Ok(sounding);
            }
            sounding = Sounding { depth: sounding.depth + 1, size: sounding.size + width };
            (previous, current, next) = (current, next, previous);
        }
    }
}

/// Whether one vertical way and one horizontal way are both closed.
fn is_cornered(ways: Ways) -> bool {
    ways & ways >> 1 & 0b0101 == 0
}
