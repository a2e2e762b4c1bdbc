//! Finds the blocks whose locks can never open, which the search can then treat as walls.
//!
//! This is a fixed-point computation on a relaxed puzzle. Every locked block is presumed to stay at
//! first. A block is taken to leave if it has a way out past those, whatever the others do, and a lock
//! is taken to open if those that leave could open it.

use slide_model::{BlockId, Cell, Condition, Departures, Direction, Grid, Motion, Puzzle};

use super::step_rules::StepRules;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::proofs::OneBlockMoves;

/// Whether each block is locked for good.
pub fn locked_blocks(
    puzzle: OneBlockMoves<&Puzzle>,
    occupants: &Grid<Option<BlockId>>,
    budget: &Budget,
) -> Result<Vec<bool>, Limit> {
    let (start, gap_count) = (puzzle.start(), puzzle.max_gap_count());
    // A docker can tell a block from a wall.
    let has_dockers = puzzle.classes().iter().any(|class| class.motion == Motion::Dock);
    let is_locked = |block: BlockId| {
        !has_dockers && start[block].is_on_board() && !puzzle.class_of(block).locks.is_empty()
    };
    let mut stays = Vec::from_iter((0..start.len()).map(is_locked));
    // Where each block is if all leave that could.
    let mut ends = start.clone();
    while stays.contains(&true) {
        for block in 0..start.len() {
            if stays[block] || ends[block] == Cell::OUT || !puzzle.class_of(block).can_leave() {
                continue;
            }
            budget.check()?;
            let is_free = |cell: Cell| occupants[cell].is_none_or(|other| !stays[other]);
            let rules = StepRules::new(puzzle, puzzle.blocks()[block].class, gap_count);
            let has_come_out = || {
                puzzle
                    .blocks()
                    .iter()
                    .zip(&ends)
                    .any(|(it, &end)| it.inner == Some(block) && end == Cell::OUT)
            };
            let leaves = match start[block] {
                Cell::HIDDEN => has_come_out() || start.contains(&Cell::OUT),
                corner => has_way_out(&rules, corner, is_free, occupants),
            };
            if leaves {
                ends[block] = Cell::OUT;
            }
        }
        let departures = puzzle.departures(&ends);
        let opens = |block: BlockId| {
            puzzle.class_of(block).locks.iter().all(|&lock| may_hold(lock, departures))
        };
        let opened = Vec::from_iter((0..start.len()).filter(|&block| stays[block] && opens(block)));
        if opened.is_empty() {
            break;
        }
        opened.into_iter().for_each(|block| stays[block] = false);
    }
    Ok(stays)
}

/// Whether the condition holds at some time before, or when, these blocks have left.
fn may_hold(condition: Condition, departures: Departures) -> bool {
    match condition {
        Condition::AnyOut(_) | Condition::KeysOut(_) => condition.holds(departures),
        Condition::OddOut => departures.count > 0,
        Condition::EvenOut => true,
    }
}

fn has_way_out<T>(
    rules: &StepRules,
    start: Cell,
    is_free: impl Fn(Cell) -> bool + Copy,
    board: &Grid<T>,
) -> bool {
    let (mut seen, mut waiting) = (Grid::filled(board.size(), false), vec![start]);
    while let Some(corner) = waiting.pop() {
        for direction in Direction::ALL {
            match rules.destination_if_free(corner, direction, is_free) {
                Some(Cell::OUT) => return true,
                Some(next) if !std::mem::replace(&mut seen[next], true) => waiting.push(next),
                _ => {}
            }
        }
    }
    false
}
