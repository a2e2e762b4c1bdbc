//! Tile puzzles: 1×1 blocks that slide freely.
//!
//! Every step swaps the gap with a tile and moves the gap one cell. So the permutation's parity
//! and that of the gap's distance from home change together, and on a rectangle nothing else
//! stands between two arrangements.

use slide_model::{Cell, Game, Goal, Grid, Puzzle, Terrain};

use crate::Reason;

/// The verdict, if theory gives one: a rectangle, one gap, distinct tiles, whole targets.
pub fn verdict(puzzle: &Puzzle) -> Option<Result<(), Reason>> {
    let board = puzzle.board();
    let tiles = puzzle.blocks().len();
    let plain = !board.has(Terrain::Wall) && board.size().rows > 1 && board.size().columns > 1;
    if !(plain && puzzle.is_tile_puzzle() && puzzle.classes().len() == tiles) {
        return None;
    }
    let mut swap = None;
    for goal in puzzle.target()?.pinned_goals(board) {
        if goal.corners().count() < tiles {
            return None;
        }
        if has_even_parity(puzzle, &goal)? {
            return Some(Ok(()));
        }
        let misplaced = goal.corners().filter(|&(tile, home)| puzzle.start()[tile] != home);
        let mut misplaced = misplaced.map(|(tile, _)| tile);
        swap = swap.or(misplaced.next().zip(misplaced.next()));
    }
    Some(Err(Reason::Parity { swap }))
}

fn has_even_parity(puzzle: &Puzzle, goal: &Goal) -> Option<bool> {
    let size = puzzle.board().size();
    let mut comes_from: Grid<Option<Cell>> = Grid::filled(size, None);
    goal.corners().for_each(|(tile, home)| comes_from[home] = Some(puzzle.start()[tile]));
    let gap_home = size.cells().find(|&cell| comes_from[cell].is_none())?;
    let gap = Game::new(puzzle).gaps().next()?;
    comes_from[gap_home] = Some(gap);
    let mut swaps = 0;
    for first in size.cells() {
        let mut cell = first;
        while let Some(next) = comes_from[cell].take() {
            swaps += u32::from(next != first);
            cell = next;
        }
    }
    Some(swaps % 2 == gap.taxicab_distance(gap_home) % 2)
}
