//! The puzzles of `tests/engines` are all solved in the breadth-first phase, so these tests skip it.

use slide_model::{
    Axes, BlockSpec, Board, Cell, Class, Direction, Goal, Grid, Label, Metric, Placement, Puzzle,
    Requirement, Shape, Size, Target, Terrain,
};

use super::search::{DEFAULT_WORK, WorkLimits, solve_within};
use crate::answer::{Answer, UnsolvableReason};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;

const BEST_FIRST_ONLY: WorkLimits = WorkLimits { breadth_first: 0, ..DEFAULT_WORK };
const KLOTSKI: [&str; 5] = ["BAAC", "BAAC", "DFFE", "DGHE", "I..J"];
const EXIT: Placement = Placement::Corner(Cell::new(3, 1));

/// Each letter is a block, and `A` must reach the placement.
fn puzzle(rows: &[&str], placement: Placement) -> Puzzle {
    let size = Size::new(rows.len() as i16, rows[0].len() as i16);
    let letter = |cell: Cell| rows[cell.row as usize].as_bytes()[cell.column as usize];
    let specs = (b'A'..=b'Z').filter_map(|name| {
        let cells: Vec<Cell> = size.cells().filter(|&cell| letter(cell) == name).collect();
        let (shape, corner) = (!cells.is_empty()).then(|| Shape::from_cells(cells))?;
        Some(BlockSpec {
            name: char::from(name).into(),
            class: Class { shape, axes: Axes::Free, passes_gates: false },
            label: if name == b'A' { Label::Named } else { Label::Unlabeled },
            corner,
        })
    });
    let puzzle = Puzzle::new(Board::new(Grid::filled(size, Terrain::Floor)), specs.collect());
    let class = puzzle.blocks().iter().find(|block| block.name == "A").unwrap().class;
    let goal = Goal { requirements: vec![Requirement { class, placement }], ..Goal::default() };
    puzzle.with_target(Target { goals: vec![goal] })
}

fn solve(work: WorkLimits, puzzle: &Puzzle, metric: Metric) -> Answer {
    solve_within(work, puzzle, metric, &Resources::for_test(1, 100 << 20), &Budget::default())
        .unwrap()
}

#[test]
fn the_best_first_search_solves_klotski() {
    let klotski = puzzle(&KLOTSKI, EXIT);
    for (metric, optimum) in [(Metric::Unit, 116), (Metric::Straight, 90), (Metric::Finger, 81)] {
        let answer = solve(BEST_FIRST_ONLY, &klotski, metric);
        let route = answer.route().unwrap();
        assert_eq!(route.replay(&klotski), Ok(()));
        assert!((optimum..2 * optimum).contains(&route.length(metric)), "{metric} {answer:?}");
        let other = solve_within(
            BEST_FIRST_ONLY,
            &klotski,
            metric,
            &Resources::for_test(4, 4 << 20),
            &Budget::default(),
        );
        assert_eq!(other, Ok(answer));
    }
}

#[test]
fn the_heuristic_leads_to_an_edge_that_breadth_first_search_does_not_reach() {
    let rows = ["AABCD", "AAEFG", "HIJJK", "LMNOK", "P..QR", "SSTUV", "W..XY"];
    let roomy = puzzle(&rows, Placement::Edge(Direction::Down));
    let total = DEFAULT_WORK.total / 10;
    let gave_up = Answer::Undecided { at_least: 0, limit: Limit::Work };
    assert_eq!(solve(WorkLimits { breadth_first: total, total }, &roomy, Metric::Unit), gave_up);
    let answer = solve(WorkLimits { breadth_first: 0, total }, &roomy, Metric::Unit);
    assert_eq!(answer.route().map(|route| route.replay(&roomy)), Some(Ok(())), "{answer:?}");
}

#[test]
fn unsolvable_means_that_every_state_was_seen() {
    let blocked = puzzle(&["AAB", "AAB", "C.."], Placement::Corner(Cell::new(0, 1)));
    let answer = solve(BEST_FIRST_ONLY, &blocked, Metric::Unit);
    assert!(matches!(answer, Answer::Unsolvable(UnsolvableReason::Exhausted { .. })), "{answer:?}");
    assert_eq!(answer, solve(DEFAULT_WORK, &blocked, Metric::Unit));
}

#[test]
fn a_solved_puzzle_needs_no_moves() {
    let solved = puzzle(&KLOTSKI, Placement::Edge(Direction::Up));
    assert_eq!(
        solve(BEST_FIRST_ONLY, &solved, Metric::Finger).route().map(|route| route.steps.len()),
        Some(0)
    );
}

#[test]
fn too_little_memory_is_reported() {
    let (klotski, resources) = (puzzle(&KLOTSKI, EXIT), Resources::for_test(1, 50_000));
    let answer = solve_within(DEFAULT_WORK, &klotski, Metric::Unit, &resources, &Budget::default());
    assert_eq!(answer, Err(Limit::Memory));
}
