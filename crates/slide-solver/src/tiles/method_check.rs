//! Which methods suit a puzzle.

use slide_model::{Method, Puzzle, Terrain};

use super::arrangement::Arrangement;

/// Why a method does not suit a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodMismatch {
    NotTiles,
    Walls,
    /// A single row or column.
    Corridor,
    /// Some tile has no one place where the target wants it.
    NoFixedHomes,
}

pub fn check_method(method: Method, puzzle: &Puzzle) -> Result<(), MethodMismatch> {
    match method {
        Method::Optimal | Method::Quick => Ok(()),
        Method::Layers | Method::Fringe => check_tile_rectangle(puzzle),
        Method::AStar => {
            check_tile_rectangle(puzzle)?;
            Arrangement::of(puzzle).map(drop).ok_or(MethodMismatch::NoFixedHomes)
        }
    }
}

/// Requires free 1×1 tiles and one gap, on a board of at least 2×2 that has no walls.
pub fn check_tile_rectangle(puzzle: &Puzzle) -> Result<(), MethodMismatch> {
    let size = puzzle.board().size();
    if !puzzle.is_tile_puzzle() {
        Err(MethodMismatch::NotTiles)
    } else if puzzle.board().has(Terrain::Wall) {
        Err(MethodMismatch::Walls)
    } else if size.rows < 2 || size.columns < 2 {
        Err(MethodMismatch::Corridor)
    } else {
        Ok(())
    }
}
