//! Puts the moves of a route into an order that a person can follow.
//!
//! A search interleaves the moves of unrelated corners of the board. Here a move waits for those that last
//! touched its cells, and a depth-first topological sort makes each move just before it is needed.

use slide_model::{Game, Grid, Metric, Motion, Puzzle, Route, Shift, Step};

/// A route of the same steps and the same length. `None` if there is no better order, or the rules forbid it.
pub fn with_related_moves_together(
    puzzle: &Puzzle,
    route: &Route,
    metric: Metric,
) -> Option<Route> {
    if puzzle.is_tile_puzzle() || puzzle.only_choice().is_some() || !route.stages.is_empty() {
        return None;
    }
    let moves = Vec::from_iter(route.moves(Metric::Finger));
    let (mut needs, is_an_end) = dependencies(puzzle, &moves)?;
    let (mut steps, mut is_made) = (Vec::new(), vec![false; moves.len()]);
    let mut stack = Vec::from_iter((0..moves.len()).rev().filter(|&index| is_an_end[index]));
    while let Some(&index) = stack.last() {
        if let Some(needed) = needs[index].pop() {
            stack.push(needed);
            continue;
        }
        stack.pop();
        if !std::mem::replace(&mut is_made[index], true) {
            steps.extend(moves[index]);
        }
    }
    // Locks, doors and falls act at a distance, so only a replay tells whether the new order holds.
    let mut reordered = Route::of(puzzle, steps);
    reordered.end_at_target(puzzle);
    let is_as_good =
        reordered.length(metric) == route.length(metric) && reordered.replay(puzzle).is_ok();
    is_as_good.then_some(reordered)
}

/// For each move, those that it waits for, with the one to make first at the end. And for each, whether it
/// is an end in itself, because a block leaves or no move waits for it.
fn dependencies(puzzle: &Puzzle, moves: &[&[Step]]) -> Option<(Vec<Vec<usize>>, Vec<bool>)> {
    let (mut game, mut last_to_touch) =
        (Game::new(puzzle), Grid::filled(puzzle.board().size(), None));
    let (mut needs, mut leaves, mut is_needed) = (Vec::new(), Vec::new(), vec![false; moves.len()]);
    let mut last_to_leave = None;
    for (index, &steps) in moves.iter().enumerate() {
        let shifts =
            Vec::from_iter(game.play_move(steps).ok()?.into_iter().map(|slide| slide.shift));
        let has_leaver = shifts.iter().any(|shift| shift.leaves());
        let is_gated = has_leaver || !puzzle.class_of(steps[0].block).locks.is_empty();
        let mut own = Vec::from_iter(last_to_leave.filter(|_| is_gated));
        for cell in shifts.iter().flat_map(|&shift| touched_cells(puzzle, shift)) {
            own.extend(last_to_touch[cell].replace(index).filter(|&earlier| earlier != index));
        }
        // The block's own last move comes last, so that its steps stay together.
        own.sort_unstable_by_key(|&it| {
            (moves[it][0].block != steps[0].block, std::cmp::Reverse(it))
        });
        own.dedup();
        own.iter().for_each(|&earlier| is_needed[earlier] = true);
        last_to_leave = has_leaver.then_some(index).or(last_to_leave);
        leaves.push(has_leaver);
        needs.push(own);
    }
    Some((
        needs,
        leaves.into_iter().zip(is_needed).map(|(leaves, is_needed)| leaves || !is_needed).collect(),
    ))
}

fn touched_cells(puzzle: &Puzzle, shift: Shift) -> impl Iterator<Item = slide_model::Cell> {
    let class = puzzle.class_of(shift.block);
    // A block that glides also depends on what stops it.
    let beyond = match shift.leaves() {
        true => class.shape.size().extent(shift.direction),
        false => i16::from(class.motion != Motion::Stepwise),
    };
    let corners =
        (0..=shift.distance + beyond).map(move |cells| shift.from.steps(shift.direction, cells));
    let cells = corners.chain([shift.end]).flat_map(|corner| class.shape.cells_at(corner));
    cells.filter(|&cell| puzzle.board().size().contains(cell))
}
