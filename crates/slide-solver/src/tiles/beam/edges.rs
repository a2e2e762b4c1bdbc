//! One search for a route, which always succeeds.
//!
//! The search first tries to bring every tile home at once. If the board is too disordered for
//! that, or the beam makes no progress, one edge is solved and locked, by the moves that also help
//! the other tiles most. The board thus shrinks until it is solved. The heuristics that guide the
//! beam are in [`super::score`]; they are not admissible.

use slide_model::{Cell, Metric};

use super::best_first::bring_home;
use super::score::{AllTilesScore, Score, SingleTileScore};
use super::search::BeamSearch;
use super::undo_board::{CellIndex, UndoBoard};
use super::unsolved::UnsolvedRectangle;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::tiles::arrangement::Arrangement;

/// A board that is too large for its work still gets this width, so its work grows with its route.
const MIN_WIDTH: u64 = 8;
const MAX_WIDTH: u64 = 1 << 22;
/// A single tile has few ways home that are worth telling apart, so a narrower beam is enough.
const MAX_SINGLE_TILE_WIDTH: usize = 2000;

/// The greatest total Manhattan distance at which a beam tries to solve the whole board at once.
const MAX_WHOLE_BOARD_DISTANCE: u32 = 1000;
/// The same for a whole edge.
const MAX_WHOLE_EDGE_DISTANCE: u32 = 4000;
/// When at most this many cells are unsolved, the beam tries to solve them all after each edge.
const MAX_ENDGAME_AREA: usize = 30;

#[derive(Clone, Copy)]
pub struct Settings {
    /// The work, which sets the width of the beams.
    pub max_scored_states: u64,
    /// The cost of a linear conflict. Without it, a beam leaves pairs of swapped tiles all over the
    /// board. A lower cost gives shorter routes, but only a wide beam can afford it.
    pub conflict_cost: i32,
}

impl Settings {
    /// This takes about a second.
    pub const FIRST: Self = Self { max_scored_states: 16_000_000, conflict_cost: 320 };
}

/// The cells that the gap visits. The arrangement must be solvable.
pub fn solve(
    settings: Settings,
    arrangement: &Arrangement,
    metric: Metric,
    memory: &MemoryPool,
    budget: &Budget,
) -> Result<Vec<Cell>, Limit> {
    let board = UndoBoard::new(arrangement, memory)?;
    let beam = BeamSearch::new(metric, memory, budget);
    let mut solver = EdgeByEdgeSolver { board, beam, settings, metric, memory, budget };
    solver.run(arrangement)?;
    let board = solver.board;
    let _route_memory = memory.reserve(board.path().len() * size_of::<Cell>())?;
    Ok(board.path()[1..].iter().map(|&index| board.cell(index)).collect())
}

struct EdgeByEdgeSolver<'a> {
    board: UndoBoard<'a>,
    beam: BeamSearch<'a>,
    settings: Settings,
    metric: Metric,
    memory: &'a MemoryPool,
    budget: &'a Budget,
}

impl EdgeByEdgeSolver<'_> {
    fn run(&mut self, arrangement: &Arrangement) -> Result<(), Limit> {
        let size = arrangement.homes.size();
        let gap_home = self.board.index_of(arrangement.gap_home());
        let everything =
            AllTilesScore::everything(&self.board, gap_home, self.settings.conflict_cost);
        let mut unsolved = UnsolvedRectangle::whole(size, arrangement.gap_home());
        loop {
            let area = unsolved.size.area();
            let distance = everything.summarize(&self.board);
            if area <= MAX_ENDGAME_AREA
                || unsolved.size == size && distance <= MAX_WHOLE_BOARD_DISTANCE
            {
                let width = self.width(distance, area);
                if self.beam.search(&mut self.board, &everything, width)? {
                    return Ok(());
                }
            }
            let Some(edge) = unsolved.remove_edge() else { break };
            let edge: Vec<CellIndex> =
                edge.into_iter().map(|cell| self.board.index_of(cell)).collect();
            let width = self.width(distance, area);
            if distance <= MAX_WHOLE_EDGE_DISTANCE {
                self.beam.search(&mut self.board, &everything.only(&edge), width)?;
            }
            // The further the other tiles are from home, the more a step of theirs is worth.
            let weight = 4 + distance as usize / area;
            self.solve_edge(&edge, weight as i32, width.min(MAX_SINGLE_TILE_WIDTH))?;
        }
        let homes = unsolved.cells().map(|cell| self.board.index_of(cell));
        let tiles: Vec<CellIndex> = homes.filter(|&home| home != gap_home).collect();
        bring_home(&mut self.board, &tiles, self.memory, self.budget)
    }

    /// Brings the tiles of an edge home one by one, and locks them. The last two must go in
    /// together.
    fn solve_edge(&mut self, edge: &[CellIndex], weight: i32, width: usize) -> Result<(), Limit> {
        let (singles, pair) = edge.split_at(edge.len() - 2);
        for tiles in singles.chunks(1).chain([pair]) {
            for (&tile, tolerance) in tiles.iter().zip([0, 2]) {
                for weight in [weight, 2 * weight, 4 * weight] {
                    if self.beam.search(
                        &mut self.board,
                        &SingleTileScore { tile, tolerance, weight },
                        width,
                    )? {
                        break;
                    }
                }
            }
            bring_home(&mut self.board, tiles, self.memory, self.budget)?;
            tiles.iter().for_each(|&tile| self.board.lock(tile));
        }
        Ok(())
    }

    /// The beam width that spreads the remaining work over the moves that probably remain.
    fn width(&self, distance: u32, area: usize) -> usize {
        let distance = u64::from(distance);
        let per_step = if self.metric == Metric::Multi { 6 } else { 4 };
        let per_state = per_step * distance + 12 * area as u64;
        let affordable =
            self.settings.max_scored_states.saturating_sub(self.beam.scored_states) / per_state;
        affordable
            .min(
                4 * distance
                    * distance
                    * self.settings.max_scored_states.div_ceil(Settings::FIRST.max_scored_states),
            )
            .clamp(MIN_WIDTH, MAX_WIDTH) as usize
    }
}
