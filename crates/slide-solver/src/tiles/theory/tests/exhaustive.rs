//! One breadth-first search from a start gives the true verdict for every target on its board.

use std::collections::HashSet;

use slide_model::{Game, Grid, Shape};

use super::super::checker::GoalChecker;
use super::super::decomposition::{Decomposition, RegionKind};
use super::super::goal_grid::CellGoal;
use super::super::reachable_states;
use super::super::work_limit::WorkLimit;
use super::boards::{self, Contents, ReachableStates};
use crate::rng::Rng;

struct Case<'a> {
    shape: &'a Shape,
    decomposition: Decomposition<'a>,
    reach: ReachableStates,
}

impl Case<'_> {
    fn run(shape: &Shape, start: &[Option<usize>], check: impl FnOnce(&Case)) {
        let puzzle = boards::puzzle(shape, start);
        let case = Case {
            shape,
            decomposition: Decomposition::of(&puzzle, puzzle.start()),
            reach: ReachableStates::of(&puzzle),
        };
        let formula = (!case.has_unclassified_region()).then(|| case.reach.states.len().into());
        assert_eq!(reachable_states(&puzzle), formula, "{shape:?} {start:?}");
        check(&case);
    }

    fn has_unclassified_region(&self) -> bool {
        self.decomposition
            .regions
            .iter()
            .any(|region| matches!(region.kind, RegionKind::Unclassified))
    }

    fn start(&self) -> Contents {
        boards::contents(&Game::new(self.decomposition.puzzle))
    }

    /// Checks the verdict with every arrangement as the target. The cells whose bits are set in
    /// `undrawn` may hold anything.
    fn assert_every_target(&self, undrawn: usize) {
        let hide = |state: &Contents, cell_goals: &mut Vec<u8>| {
            cell_goals.clear();
            cell_goals.extend(state.iter().enumerate().map(|(index, content)| match content {
                _ if undrawn >> index & 1 == 1 => u8::MAX,
                None => u8::MAX - 1,
                Some(class) => *class as u8,
            }));
        };
        let (mut cell_goals, mut solvable) = (Vec::new(), HashSet::new());
        for state in &self.reach.states {
            hide(state, &mut cell_goals);
            solvable.insert(cell_goals.clone());
        }
        let mut grid = Grid::filled(self.shape.size(), CellGoal::Any);
        let mut target = self.start();
        target.sort_unstable();
        loop {
            // All orders of the undrawn cells give the same target, so only one is checked.
            let hidden = (0..target.len()).filter(|index| undrawn >> index & 1 == 1);
            if hidden.map(|index| target[index]).is_sorted() {
                for (index, &cell) in self.shape.cells().iter().enumerate() {
                    if undrawn >> index & 1 == 0 {
                        grid[cell] = target[index].map_or(CellGoal::Empty, CellGoal::Tile);
                    }
                }
                hide(&target, &mut cell_goals);
                let work = WorkLimit::default();
                let result = GoalChecker::new(&self.decomposition, &grid, &work).check();
                let is_right = match result {
                    Some(result) => result.is_ok() == solvable.contains(&cell_goals),
                    None => self.has_unclassified_region(),
                };
                assert!(is_right, "{:?} from {:?} to {grid:?}", self.shape, self.start());
            }
            if !next_permutation(&mut target) {
                break;
            }
        }
    }
}

/// Steps to the next permutation in lexicographic order. Returns whether there was one.
fn next_permutation(items: &mut Contents) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let larger = items.iter().rposition(|item| *item > items[pivot]).unwrap();
    items.swap(pivot, larger);
    items[pivot + 1..].reverse();
    true
}

fn distinct(shape: &Shape, gap: usize) -> Contents {
    (0..shape.cells().len()).map(|index| (index != gap).then_some(index)).collect()
}

fn with_distinct_tiles(shape: &Shape, gap: usize) {
    Case::run(shape, &distinct(shape, gap), |case| case.assert_every_target(0));
}

/// Checks starts that have identical tiles and several gaps, each with whole and partial targets.
fn with_mixed_tiles(shape: &Shape, rounds: usize, max_kinds: usize, rng: &mut Rng) {
    let cells = shape.cells().len();
    for round in 0..rounds {
        let gaps = if round % 2 == 0 { 1 } else { 1 + rng.below(cells.min(4)) };
        let kinds = 1 + rng.below(max_kinds);
        let mut start: Contents =
            (0..cells).map(|index| index.checked_sub(gaps).map(|tile| tile % kinds)).collect();
        rng.shuffle(&mut start);
        Case::run(shape, &start, |case| {
            let two_cells = 1 << rng.below(cells) | 1 << rng.below(cells);
            for undrawn in [0, two_cells, rng.below(1 << cells)] {
                case.assert_every_target(undrawn);
            }
        });
    }
}

#[test]
fn every_target_on_every_connected_board_of_up_to_8_cells() {
    let (shapes, mut rng) = (boards::connected(8), Rng::new(1));
    assert_eq!(shapes.len(), 1 + 1 + 2 + 5 + 12 + 35 + 108 + 369);
    for shape in &shapes {
        with_distinct_tiles(shape, rng.below(shape.cells().len()));
    }
}

#[test]
fn identical_tiles_several_gaps_and_partial_targets_on_every_board_of_up_to_8_cells() {
    let mut rng = Rng::new(2);
    for shape in [boards::connected(8), boards::split(8)].concat() {
        let (rounds, max_kinds) = if shape.cells().len() == 8 { (2, 3) } else { (4, 6) };
        with_mixed_tiles(&shape, rounds, max_kinds, &mut rng);
    }
}

#[test]
fn every_partial_target_from_every_gap_on_boards_of_up_to_5_cells() {
    for shape in [boards::connected(5), boards::split(5)].concat() {
        let cells = shape.cells().len();
        for gap in 0..cells {
            Case::run(&shape, &distinct(&shape, gap), |case| {
                (0..1 << cells).for_each(|undrawn| case.assert_every_target(undrawn));
            });
        }
    }
}

#[test]
fn rings_with_identical_tiles_and_with_dead_ends() {
    let mut rng = Rng::new(3);
    for picture in [".../.#./...", "...#/.#../...#", "..../.##./...."] {
        with_mixed_tiles(&boards::drawn(picture), 16, 3, &mut rng);
    }
}

/// A theta graph is two cells joined by three paths: here, a ring of 8 with a square on its side.
#[test]
fn the_square_of_9_cells_and_the_theta_graph_of_10() {
    with_distinct_tiles(&boards::drawn(".../.../..."), 4);
    with_mixed_tiles(&boards::drawn("..../.#../...#"), 6, 3, &mut Rng::new(4));
}

#[test]
#[ignore = "is too slow for every run; .ci/run runs it"]
fn every_gap_and_many_more_starts() {
    let mut rng = Rng::new(5);
    for shape in [boards::connected(8), boards::split(8)].concat() {
        (0..shape.cells().len()).for_each(|gap| with_distinct_tiles(&shape, gap));
        with_mixed_tiles(&shape, 8, 7, &mut rng);
    }
}

#[test]
#[ignore = "searches 1,814,400 states; .ci/run runs it"]
fn distinct_tiles_on_the_theta_graph_of_10_cells() {
    with_distinct_tiles(&boards::drawn("..../.#../...#"), 0);
}
