//! A short route for a board of any size, in a fixed amount of work.
//!
//! A beam search tries to bring every tile home at once. If the board is too disordered for that,
//! or the beam is stuck, one edge is finished and locked, by the way that does the other tiles
//! most good. So the board shrinks until it is solved.

mod beam;
mod paths;
mod region;
mod score;
mod settle;
#[cfg(test)]
mod tests;
mod walk;

use slide_model::{Cell, Metric};

use self::beam::Beam;
use self::region::Region;
use self::score::{Escort, Gather, Score};
use self::settle::settle;
use self::walk::{Square, Walk};
use super::Arrangement;
use crate::memory::MemoryPool;
use crate::{Budget, Limit, Resources};

/// The states to score, which takes about a second.
const WORK: u64 = 16_000_000;
/// A board too large for that work still gets this, so its work grows as its route does.
const NARROWEST: u64 = 8;
const WIDEST: u64 = 1 << 15;
/// One tile has few ways home that are worth telling apart.
const WIDEST_ESCORT: usize = 2000;

/// The greatest sums of distances at which a beam aims at the whole board, and at a whole edge.
const WHOLE_BOARD_DISTANCE: u32 = 1000;
const WHOLE_EDGE_DISTANCE: u32 = 4000;
/// From this area down, the beam tries for all that is left after each edge.
const ENDGAME_AREA: usize = 30;

/// The cells that the gap visits. The arrangement must be solvable.
pub fn solve(
    arrangement: &Arrangement,
    metric: Metric,
    resources: &Resources,
    budget: &Budget,
) -> Result<Vec<Cell>, Limit> {
    solve_with(WORK, arrangement, metric, resources, budget)
}

fn solve_with(
    work: u64,
    arrangement: &Arrangement,
    metric: Metric,
    resources: &Resources,
    budget: &Budget,
) -> Result<Vec<Cell>, Limit> {
    let memory = &resources.memory;
    let walk = Walk::new(arrangement, memory)?;
    let beam = Beam::new(metric, memory, budget);
    let mut search = Search { walk, beam, work, metric, memory, budget };
    search.run(arrangement)?;
    let walk = search.walk;
    let _route_memory = memory.reserve(walk.path().len() * size_of::<Cell>())?;
    Ok(walk.path()[1..].iter().map(|&square| walk.cell(square)).collect())
}

struct Search<'a> {
    walk: Walk<'a>,
    beam: Beam<'a>,
    work: u64,
    metric: Metric,
    memory: &'a MemoryPool,
    budget: &'a Budget,
}

impl Search<'_> {
    fn run(&mut self, arrangement: &Arrangement) -> Result<(), Limit> {
        let size = arrangement.homes.size();
        let gap_home = self.walk.square(arrangement.gap_home());
        let everything = Gather::everything(&self.walk, gap_home);
        let mut region = Region::whole(size, arrangement.gap_home());
        loop {
            let area = region.size.area();
            let distance = everything.start(&self.walk);
            if area <= ENDGAME_AREA || region.size == size && distance <= WHOLE_BOARD_DISTANCE {
                let width = self.width(distance, area);
                if self.beam.search(&mut self.walk, &everything, width)? {
                    return Ok(());
                }
            }
            let Some(edge) = region.peel() else { break };
            let edge: Vec<Square> = edge.into_iter().map(|cell| self.walk.square(cell)).collect();
            let width = self.width(distance, area);
            if distance <= WHOLE_EDGE_DISTANCE {
                self.beam.search(&mut self.walk, &everything.only(&edge), width)?;
            }
            // The further the other tiles are from home, the more a step of theirs is worth.
            let urgency = 4 + distance as usize / area;
            self.finish(&edge, urgency as i32, width.min(WIDEST_ESCORT))?;
        }
        let homes = region.cells().map(|cell| self.walk.square(cell));
        let tiles: Vec<Square> = homes.filter(|&home| home != gap_home).collect();
        settle(&mut self.walk, &tiles, self.memory, self.budget)
    }

    /// Brings the tiles of an edge home and locks them. The last two must go in together.
    fn finish(&mut self, edge: &[Square], urgency: i32, width: usize) -> Result<(), Limit> {
        let (singles, pair) = edge.split_at(edge.len() - 2);
        for tiles in singles.chunks(1).chain([pair]) {
            for (&tile, slack) in tiles.iter().zip([0, 2]) {
                for urgency in [urgency, 2 * urgency, 4 * urgency] {
                    if self.beam.search(&mut self.walk, &Escort { tile, slack, urgency }, width)? {
                        break;
                    }
                }
            }
            settle(&mut self.walk, tiles, self.memory, self.budget)?;
            tiles.iter().for_each(|&tile| self.walk.lock(tile));
        }
        Ok(())
    }

    /// Spreads the work that is left over the moves that are likely to be left.
    fn width(&self, distance: u32, area: usize) -> usize {
        let distance = u64::from(distance);
        let per_step = if self.metric == Metric::Multi { 6 } else { 4 };
        let per_state = per_step * distance + 12 * area as u64;
        let affordable = self.work.saturating_sub(self.beam.work) / per_state;
        affordable.min(4 * distance * distance).clamp(NARROWEST, WIDEST) as usize
    }
}
