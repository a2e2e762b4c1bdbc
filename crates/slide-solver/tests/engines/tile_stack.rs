//! The tile engines handle the largest boards on a stack as small as WebAssembly's.
//!
//! An overflow aborts the whole test binary, with a message that names the test.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use slide_model::{
    BlockSpec, Board, Cell, Direction, Goal, Grid, Label, Method, Metric, Placement, Puzzle,
    Requirement, Size, Target, Terrain,
};
use slide_solver::{Host, Limit, Question, Resources, is_unsolvable_in_theory, scramble};

use crate::engine::Engine;
use crate::random_boards::free;

const STACK_BYTES: usize = 1 << 20;
const LARGEST: Size = Size::new(128, 128);

fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    let name = std::thread::current().name().unwrap_or_default().to_owned();
    let thread = std::thread::Builder::new().name(name).stack_size(STACK_BYTES);
    thread.spawn(test).unwrap().join().unwrap();
}

/// It searches only on the calling thread. Its clock advances by a millisecond at each reading, so
/// a time limit allows the same amount of work on every machine.
fn single_threaded_engine() -> Engine {
    let readings = AtomicU64::new(0);
    let clock = move || Duration::from_millis(readings.fetch_add(1, Relaxed));
    let resources = Resources::new(Host::single_threaded(clock), 1 << 30);
    Engine { budget: resources.budget(), resources }
}

/// Distinct tiles on every open cell but the last. The target is the start.
fn solved_tiles(is_open: impl Fn(Cell) -> bool) -> Puzzle {
    let terrain = |cell| if is_open(cell) { Terrain::Floor } else { Terrain::Wall };
    let board = Board::new(Grid::from_fn(LARGEST, terrain));
    let mut cells: Vec<Cell> = board.open_cells().collect();
    cells.pop();
    let specs = cells.iter().enumerate().map(|(tile, &corner)| {
        BlockSpec::new(tile.to_string(), free(Size::new(1, 1)), Label::Named, corner)
    });
    with_placements(Puzzle::new(board, specs.collect()), cells.into_iter().map(Placement::Corner))
}

/// The target wants each of the first tiles at the placement of the same index.
fn with_placements(puzzle: Puzzle, placements: impl Iterator<Item = Placement>) -> Puzzle {
    let requirements = (puzzle.blocks().iter().zip(placements))
        .map(|(block, placement)| Requirement { class: block.class, placement });
    let goal = Goal { requirements: requirements.collect(), ..Goal::default() };
    puzzle.with_target(Target { goals: vec![goal] })
}

#[test]
fn ida_star_searches_with_a_bound_of_a_million_moves() {
    on_a_small_stack(|| {
        let puzzle = scramble::uniform(LARGEST, 1).next().unwrap();
        for (metric, min_bound) in [(Metric::Unit, 1_000_000), (Metric::Multi, 10_000)] {
            let mut engine = single_threaded_engine();
            engine.budget = engine.budget.with_time(Some(Duration::from_secs(1))).for_trial(true);
            let answer = engine.count(&puzzle, metric);
            assert_eq!(answer.limit(), Some(Limit::Time));
            assert!(answer.bounds().unwrap().lower > min_bound, "{answer:?}");
        }
    });
}

#[test]
fn the_quick_and_human_methods_solve_the_largest_board() {
    on_a_small_stack(|| {
        let solved = solved_tiles(|_| true);
        let mut start = solved.start().clone();
        start[..129].rotate_left(1);
        let puzzle = solved.starting_from(start);
        for method in [Method::Quick, Method::Layers, Method::Fringe] {
            let question = Question::Route(Metric::Unit, method);
            let findings = single_threaded_engine().ask(&puzzle, question);
            assert!(findings.route(Metric::Unit, method).unwrap().route().is_some(), "{method:?}");
        }
    });
}

#[test]
fn theory_decides_a_long_corridor_and_a_target_with_full_edges() {
    on_a_small_stack(|| {
        let corridor = solved_tiles(|at| at.row % 2 == 0 || at.column == at.row % 4 / 2 * 127);
        let mut start = corridor.start().clone();
        start.swap(3, 4);
        assert!(is_unsolvable_in_theory(&corridor.starting_from(start)));

        let edges = [Direction::Up, Direction::Down].map(|edge| [Placement::Edge(edge); 125]);
        let puzzle = with_placements(solved_tiles(|_| true), edges.into_iter().flatten());
        assert!(!is_unsolvable_in_theory(&puzzle));
    });
}
