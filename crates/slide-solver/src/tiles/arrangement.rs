//! The classic tile puzzle without its names: a permutation to be sorted.

use slide_model::{Cell, Direction, Game, Grid, Puzzle, Route, Step, Terrain};

use crate::proofs::FreeTiles;

/// A rectangle of at least 2×2 with one gap. Each tile is identified by its *home*, the cell where
/// the target wants it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrangement {
    /// For each cell, where its tile belongs. The gap counts as a tile.
    pub homes: Grid<Cell>,
    pub gap: Cell,
}

impl Arrangement {
    /// `None` unless the tiles are distinct, and the target says where each one goes and nothing
    /// else.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let puzzle = *FreeTiles::new(puzzle)?;
        let (board, tiles) = (puzzle.board(), puzzle.blocks().len());
        let size = board.size();
        let is_rectangle = !board.has(Terrain::Wall) && size.rows > 1 && size.columns > 1;
        if !(is_rectangle && puzzle.is_tile_puzzle() && puzzle.classes().len() == tiles) {
            return None;
        }
        let mut goals = puzzle.target()?.pinned_goals(board);
        let goal = goals
            .next()
            .filter(|goal| goal.corners().count() == tiles && goals.next().is_none())?;

        let mut is_home = Grid::filled(size, false);
        goal.corners().for_each(|(_, home)| is_home[home] = true);
        let gap_home = size.cells().find(|&cell| !is_home[cell])?;
        let mut homes = Grid::filled(size, gap_home);
        // With distinct tiles, each class has the number of its one block.
        goal.corners().for_each(|(tile, home)| homes[puzzle.start()[tile]] = home);
        Some(Self { homes, gap: Game::new(puzzle).gaps().next()? })
    }

    pub fn gap_home(&self) -> Cell {
        self.homes[self.gap]
    }

    /// The puzzle of going from the target back to this arrangement.
    pub fn inverse(&self) -> Self {
        let mut homes = self.homes.clone();
        self.homes.iter().for_each(|(cell, &home)| homes[home] = cell);
        Self { homes, gap: self.gap_home() }
    }
}

/// The route in which the gap visits these cells, each in a straight line from the one before.
pub fn route_of_gap(puzzle: &Puzzle, gap_path: impl IntoIterator<Item = Cell>) -> Route {
    let mut occupants = puzzle.occupants(puzzle.start());
    let mut gap = Game::new(puzzle).gaps().next().expect("a tile puzzle has a gap");
    let mut steps = Vec::new();
    for stop in gap_path {
        while let Some(from) = gap
            .neighbours()
            .into_iter()
            .find(|next| next.manhattan_distance(stop) < gap.manhattan_distance(stop))
        {
            let (block, direction) = occupants[from]
                .take()
                .zip(Direction::between(from, gap))
                .expect("a tile lies on the way");
            occupants[gap] = Some(block);
            steps.push(Step { block, direction });
            gap = from;
        }
    }
    Route::new(steps)
}
