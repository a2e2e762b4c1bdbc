//! Whole verdicts: edges, floating patterns, several goals, and the swaps that are offered.

use slide_model::{Cell, Direction, Game, Goal, Placement, Puzzle, Requirement, Size, Target};

use super::super::verdict;
use super::boards::{self, Contents, ReachableStates};
use crate::answer::{Obstruction, UnsolvableReason};
use crate::rng::Rng;

fn random_goal(puzzle: &Puzzle, rng: &mut Rng) -> Goal {
    let (board, mut goal) = (puzzle.board(), Goal::default());
    let mut cells: Vec<Cell> = board.open_cells().collect();
    if rng.below(4) == 0 {
        let mut side = |max: i16| 1 + rng.below(max as usize) as i16;
        let size = Size::new(side(board.size().rows), side(board.size().columns));
        (cells, goal.floating) = (size.cells().collect(), Some(size));
    }
    rng.shuffle(&mut cells);
    let is_whole = rng.below(2) == 0;
    for block in puzzle.blocks() {
        let placement = match if is_whole { 0 } else { rng.below(4) } {
            0 | 1 => cells.pop().map(Placement::Corner),
            2 => Some(Placement::Edge(Direction::ALL[rng.below(4)])),
            _ => None,
        };
        goal.requirements
            .extend(placement.map(|placement| Requirement { class: block.class, placement }));
    }
    goal.empty.extend(cells.into_iter().take(rng.below(3)));
    goal
}

fn is_solvable(puzzle: &Puzzle) -> bool {
    let mut positions = ReachableStates::of(puzzle).positions.into_iter();
    positions.any(|position| Game::at(puzzle, position).is_solved())
}

#[test]
fn verdicts_agree_with_search_and_every_swap_makes_its_puzzle_solvable() {
    let mut shapes = [boards::connected(6), boards::split(6)].concat();
    shapes.extend([".../.#./...", ".../...", "..../..##"].map(boards::drawn));
    let (mut rng, mut solvable, mut offered_swaps) = (Rng::new(6), 0, Vec::new());
    for shape in shapes.iter().cycle().take(60 * shapes.len()) {
        let (gaps, kinds) = (1 + rng.below(4) / 3, 2 + rng.below(8));
        let content = |index: usize| index.checked_sub(gaps).map(|tile| tile % kinds);
        let mut start: Contents = (0..shape.cells().len()).map(content).collect();
        rng.shuffle(&mut start);
        let puzzle = boards::puzzle(shape, &start);
        let goals = (0..1 + rng.below(4) / 3).map(|_| random_goal(&puzzle, &mut rng)).collect();
        let puzzle = puzzle.with_target(Target { goals });

        let Some(verdict) = verdict(&puzzle) else {
            assert!(gaps > 1, "no verdict on {puzzle:?}");
            continue;
        };
        assert_eq!(verdict.is_ok(), is_solvable(&puzzle), "{puzzle:?}");
        solvable += usize::from(verdict.is_ok());
        let (trap, (a, b)) = match verdict {
            Err(UnsolvableReason::Parity { swap }) => {
                (None, swap.expect("a swap always corrects the parity"))
            }
            Err(UnsolvableReason::Trapped { trap, swap: Some(swap), .. }) => (Some(trap), swap),
            _ => continue,
        };
        let mut swapped = puzzle.start().clone();
        swapped.swap(a, b);
        assert!(is_solvable(&puzzle.starting_from(swapped)), "{a} and {b} in {puzzle:?}");
        offered_swaps.push(trap);
    }
    assert!(solvable > 500, "only {solvable} were solvable");
    let traps = [Obstruction::Corridor, Obstruction::Ring, Obstruction::Part, Obstruction::Parity]
        .map(Some);
    for trap in traps.into_iter().chain([None]) {
        assert!(offered_swaps.contains(&trap), "no swap was offered for {trap:?}");
    }
}
