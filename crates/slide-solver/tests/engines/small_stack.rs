//! The largest boards, on a stack as small as WebAssembly's. These need the widest keys, and would
//! overflow the stack in any search that recursed once for each block or cell.

use slide_model::{
    BlockSpec, Board, Cell, Direction, Game, Goal, Grid, Label, Metric, Puzzle, Size, Statistic,
    Target, Terrain,
};
use slide_solver::graph::{Analysis, ConfigurationCount, Figures, GraphScope};

use crate::engine::Engine;
use crate::{random_boards, random_targets};

const SIDE: i16 = 128;

/// The test's engine must have one thread, so that all the work is done on this stack.
fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

/// The top left cell is the only empty one. The other cells hold 1×1 blocks, but for one 1×2 block
/// in the last two, which keeps the puzzle from the formulas and the engines for tiles.
fn largest_board() -> Puzzle {
    let (size, domino) = (Size::new(SIDE, SIDE), Cell::new(SIDE - 1, SIDE - 2));
    let specs = size.cells().skip(1).take_while(|&cell| cell <= domino).map(|corner| {
        BlockSpec::new(
            "a".into(),
            random_boards::free(Size::new(1, if corner == domino { 2 } else { 1 })),
            Label::Unlabeled,
            corner,
        )
    });
    Puzzle::new(Board::new(Grid::filled(size, Terrain::Floor)), specs.collect())
}

#[test]
fn configurations_are_counted() {
    on_a_small_stack(|| {
        let puzzle = largest_board();
        let (domino_places, gap_places) = (128 * 127, 128 * 128 - 2);
        let count = Engine::default().statistic(&puzzle, Statistic::Configurations);
        assert_eq!(count, Some(domino_places * gap_places));
    });
}

/// The move generator reserves memory for more children than these boards ever have.
fn engine_with_ample_memory() -> Engine {
    Engine::new(1, usize::MAX / 2)
}

#[test]
fn configurations_are_listed_and_their_graph_is_analyzed() {
    on_a_small_stack(|| {
        // No block may enter the gate, so one block on every other cell is the one configuration.
        let size = Size::new(SIDE, SIDE);
        let specs = size.cells().skip(1).map(|corner| {
            BlockSpec::new(
                "a".into(),
                random_boards::free(Size::new(1, 1)),
                Label::Unlabeled,
                corner,
            )
        });
        let mut terrain = Grid::filled(size, Terrain::Floor);
        terrain[Cell::new(0, 0)] = Terrain::Gate;
        let puzzle = Puzzle::new(Board::new(terrain), specs.collect());
        let Engine { resources, budget } = engine_with_ample_memory();
        for scope in [GraphScope::Whole, GraphScope::Reachable] {
            let analysis =
                Analysis::of(&puzzle, Metric::Unit, scope, Figures::ALL, &resources, &budget);
            assert_eq!(analysis.limit, None);
            assert_eq!(analysis.configurations, Some(ConfigurationCount::Exactly(1_u8.into())));
        }
    });
}

#[test]
fn routes_are_found() {
    on_a_small_stack(|| {
        // This is far enough for the quick search to get past its breadth-first phase.
        let length = 28;
        let puzzle = largest_board();
        let mut end = Game::new(&puzzle);
        for _ in 0..length {
            let step = end.legal_steps().find(|step| step.direction == Direction::Left);
            end.play(step.unwrap()).unwrap();
        }
        let searched_bidirectionally = random_targets::whole(&end);
        let searched_forward = Goal { empty: end.gaps().collect(), ..Goal::default() };
        let engine = engine_with_ample_memory();
        for goal in [searched_bidirectionally, searched_forward] {
            let puzzle = puzzle.clone().with_target(Target { goals: vec![goal] });
            assert_eq!(engine.route(&puzzle, Metric::Unit).optimum(), Some(length));
            assert!(engine.quick(&puzzle, Metric::Unit).route().is_some());
        }
    });
}
