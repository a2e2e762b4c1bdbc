//! The row-by-row method that people use: solve one row or column, lock it, and go on until a 2×2
//! is left. The only search is for the gap's way round a tile.

mod last_square;
mod line;
mod tile_board;
mod unlocked;

use slide_model::{Game, Method, Puzzle, Route};

use self::last_square::rotate_last_square;
use self::tile_board::TileBoard;
use self::unlocked::UnlockedRectangle;
use super::arrangement::Arrangement;
use crate::budget::Budget;
use crate::limit::Limit;

/// A route in stages, by `Layers` or `Fringe`. The arrangement must be solvable.
pub fn solve(
    puzzle: &Puzzle,
    arrangement: &Arrangement,
    method: Method,
    budget: &Budget,
) -> Result<Route, Limit> {
    if Game::new(puzzle).is_solved() {
        return Ok(Route::default());
    }
    let mut board = TileBoard::new(puzzle, arrangement);
    let mut unlocked = UnlockedRectangle::new(puzzle.board().size(), arrangement.gap_home());
    while let Some(line) = unlocked.remove_line(method) {
        line.solve(&mut board, budget)?;
    }
    rotate_last_square(&mut board, &unlocked);
    Ok(without_needless_stages(board.into_route(), puzzle))
}

/// Drops the last stages if they lock no tile that the target mentions. A partial target is met as
/// soon as all the tiles of its classes are locked.
fn without_needless_stages(mut route: Route, puzzle: &Puzzle) -> Route {
    let mut is_wanted = vec![false; puzzle.classes().len()];
    for goal in puzzle.target().iter().flat_map(|target| &target.goals) {
        if !goal.empty.is_empty() {
            return route;
        }
        goal.requirements.iter().for_each(|requirement| is_wanted[requirement.class] = true);
    }
    while let Some(stage) = route
        .stages
        .pop_if(|stage| !stage.locks().iter().any(|&tile| is_wanted[puzzle.blocks()[tile].class]))
    {
        route.steps.truncate(stage.steps.start);
    }
    route
}
