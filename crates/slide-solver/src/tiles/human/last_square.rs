//! Solves the last 2×2, whose three tiles can only circle.

use slide_model::StageKind;

use super::tile_board::TileBoard;
use super::unlocked::UnlockedRectangle;

/// Rotates the tiles home, in whichever direction takes fewer steps.
pub fn rotate_last_square(board: &mut TileBoard, unlocked: &UnlockedRectangle) {
    const FULL_CIRCLE: usize = 12;
    let mut ring = unlocked.ring();
    let gap = ring.iter().position(|&cell| cell == board.gap()).expect("the gap is never locked");
    ring.rotate_left(gap);

    let wanted = ring.map(|cell| board.wanted_tile(cell));
    let mut found = ring.map(|cell| board.occupant(cell));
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
        board.slide_from(ring[step % 4]);
    }
    let mut homes = ring;
    homes.sort_unstable();
    let tiles: Vec<_> = homes.into_iter().filter_map(|home| board.wanted_tile(home)).collect();
    board.end_stage(StageKind::Turn, &tiles);
}
