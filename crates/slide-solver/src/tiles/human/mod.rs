//! Solving as a person does: finish a line, lock it, and go on until a 2×2 is left.

mod line;
mod rest;
mod tray;

use slide_model::{Game, Method, Puzzle, Route, StageKind, Terrain};

use self::rest::Rest;
use self::tray::Tray;
use super::Arrangement;
use crate::{Budget, Limit};

/// Why a method does not suit a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodMismatch {
    NotTiles,
    Walls,
    /// A single row or column.
    Corridor,
}

pub fn check_method(method: Method, puzzle: &Puzzle) -> Result<(), MethodMismatch> {
    match method {
        Method::Optimal | Method::Quick => Ok(()),
        Method::Layers | Method::Fringe => plain_rectangle(puzzle),
    }
}

pub(super) fn plain_rectangle(puzzle: &Puzzle) -> Result<(), MethodMismatch> {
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
    let mut tray = Tray::new(puzzle, arrangement);
    let mut rest = Rest::new(puzzle.board().size(), arrangement.gap_home());
    while let Some(line) = rest.peel(method) {
        line.finish(&mut tray, budget)?;
    }
    turn(&mut tray, &rest);
    Ok(without_needless_stages(tray.into_route(), puzzle))
}

/// The tiles of a 2×2 can only circle, so the one choice is which way.
fn turn(tray: &mut Tray, rest: &Rest) {
    const FULL_CIRCLE: usize = 12;
    let mut ring = rest.ring();
    let gap = ring.iter().position(|&cell| cell == tray.gap()).expect("the gap is never locked");
    ring.rotate_left(gap);

    let wanted = ring.map(|cell| tray.owner(cell));
    let mut found = ring.map(|cell| tray.occupant(cell));
    let mut clockwise = 0;
    while found != wanted {
        found.swap(clockwise % 4, (clockwise + 1) % 4);
        clockwise += 1;
        assert!(clockwise < FULL_CIRCLE, "the arrangement is not solvable");
    }
    if clockwise > FULL_CIRCLE / 2 {
        ring[1..].reverse();
    }
    for step in 1..=clockwise.min(FULL_CIRCLE - clockwise) {
        tray.slide_from(ring[step % 4]);
    }
    let mut homes = ring;
    homes.sort_unstable();
    let tiles: Vec<_> = homes.into_iter().filter_map(|home| tray.owner(home)).collect();
    tray.end_stage(StageKind::Turn, &tiles);
}

/// A partial target is met once every tile that it could mean is locked.
fn without_needless_stages(mut route: Route, puzzle: &Puzzle) -> Route {
    let mut is_wanted = vec![false; puzzle.classes().len()];
    for goal in puzzle.target().iter().flat_map(|target| &target.goals) {
        if !goal.empty.is_empty() {
            return route;
        }
        goal.requirements.iter().for_each(|want| is_wanted[want.class] = true);
    }
    while let Some(stage) = route
        .stages
        .pop_if(|stage| !stage.locks().iter().any(|&tile| is_wanted[puzzle.blocks()[tile].class]))
    {
        route.steps.truncate(stage.steps.start);
    }
    route
}
