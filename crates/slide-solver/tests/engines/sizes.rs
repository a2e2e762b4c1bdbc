//! Boards that need wider bitboards, and states that need longer keys.

use slide_model::{
    Axes, BlockSpec, Board, Cell, Class, Game, Grid, Label, Metric, Puzzle, Size, Statistic, Step,
    Target, Terrain,
};
use slide_solver::{Answer, UnsolvableReason};

use crate::agreement::{AnswerLog, assert_agrees};
use crate::drawing;
use crate::engine::{Engine, metrics_of};
use crate::reference::{self, ReachableStates};
use crate::rng::{Rng, for_all};
use crate::{random_boards, random_targets};

#[test]
fn boards_on_each_side_of_64_and_128_cells_agree_with_plain_search() {
    for (rows, columns) in [(4, 16), (5, 13), (4, 32), (3, 43), (3, 70)] {
        let mut tally = AnswerLog::default();
        for_all(4, |rng| {
            let blocks = 1 + rng.below(2);
            let puzzle = random_boards::sparse(rng, Size::new(rows, columns), blocks);
            let reach = ReachableStates::of(&puzzle, Metric::Unit, usize::MAX).unwrap();
            let target = random_targets::any(rng, &puzzle, &reach);
            let configurations = reference::configurations(&puzzle, 5000).map(|all| all.len());
            if configurations.is_some() {
                let found = Engine::default().statistic(&puzzle, Statistic::Configurations);
                assert_eq!(found, configurations);
            }
            tally.add(assert_agrees(&puzzle.with_target(target), &reach));
        });
        tally.assert_at_least(1, |answer| answer.optimum() > Some(0));
    }
}

#[test]
fn symmetric_boards_of_over_64_and_128_cells_agree_with_plain_search() {
    for half_width in [12, 22] {
        let gap = ".".repeat(half_width - 1);
        let board = format!("a{gap}.{gap}b/.{gap}#{gap}./.{gap}.{gap}.");
        let target = format!(".{gap}.{gap}./.{gap}.{gap}./.{gap}a{gap}.");
        let labeled = drawing::puzzle(&board, &target);
        let plain = drawing::puzzle(&board, "");
        let puzzle = plain.with_target(labeled.target().unwrap().clone());
        assert_eq!(puzzle.classes().len(), 1);
        let reach = ReachableStates::of(&puzzle, Metric::Unit, usize::MAX).unwrap();
        let engine = Engine::default();
        let answer = engine.route(&puzzle, Metric::Unit);
        assert_eq!(answer.optimum(), reach.optimum(&puzzle));
        assert_eq!(engine.route(&puzzle, Metric::Finger).optimum(), Some(1));
        assert_eq!(engine.route(&puzzle, Metric::Straight).optimum(), Some(2));
    }
}

/// One gap, and tiles that are all alike but for the first `distinct`.
fn full_board(size: Size, distinct: usize) -> Puzzle {
    let specs = size.cells().skip(1).enumerate().map(|(tile, corner)| {
        BlockSpec::new(
            tile.min(distinct).to_string(),
            random_boards::free(Size::new(1, 1)),
            Label::Named,
            corner,
        )
    });
    Puzzle::new(Board::new(Grid::filled(size, Terrain::Floor)), specs.collect())
}

#[test]
fn keys_of_several_words_agree_with_plain_search() {
    // These take 2, 3 and 4 words.
    for (rows, columns) in [(4, 5), (5, 6), (2, 17)] {
        let puzzle = full_board(Size::new(rows, columns), 1);
        let reach = ReachableStates::of(&puzzle, Metric::Unit, usize::MAX).unwrap();
        let mut tally = AnswerLog::default();
        for_all(3, |rng| {
            let target = random_targets::any(rng, &puzzle, &reach);
            tally.add(assert_agrees(&puzzle.clone().with_target(target), &reach));
        });
        tally.assert_at_least(1, |answer| answer.optimum() > Some(0));
    }
}

/// Steps that never turn back, and only go up or left, are the one shortest way.
fn staircase<'a>(rng: &mut Rng, puzzle: &'a Puzzle, length: usize) -> (Game<'a>, Vec<Step>) {
    let (mut game, mut steps) = (Game::new(puzzle), Vec::new());
    for _ in 0..length {
        let onward = |step: &Step| step.direction.offset() < Cell::default();
        let step = rng.pick(&game.legal_steps().filter(onward).collect::<Vec<Step>>());
        game.play(step).unwrap();
        steps.push(step);
    }
    (game, steps)
}

#[test]
fn numbered_boards_of_many_words_find_the_one_shortest_route() {
    // One for each width of key. The tiles near the gap are distinct on all of them.
    for (rows, columns) in [(5, 5), (7, 8), (12, 12), (60, 5), (128, 12)] {
        let puzzle = full_board(Size::new(rows, columns), 60);
        for_all(1, |rng| {
            let (end, steps) = staircase(rng, &puzzle, 4);
            let goals = vec![random_targets::whole(&end)];
            let puzzle = puzzle.clone().with_target(Target { goals });
            let answer = Engine::default().route(&puzzle, Metric::Unit);
            assert_eq!(answer.route().map(|route| &route.steps), Some(&steps));
        });
    }
}

#[test]
fn parity_settles_a_board_that_no_search_could() {
    let puzzle = full_board(Size::new(128, 128), usize::MAX);
    let mut swapped = puzzle.start().clone();
    swapped.swap(7, 9000);
    let goals = vec![random_targets::whole(&Game::at(&puzzle, swapped))];
    let puzzle = puzzle.with_target(Target { goals });
    for metric in metrics_of(&puzzle) {
        let answer = Engine::new(1, 0).count(&puzzle, metric);
        assert_eq!(answer, Answer::Unsolvable(UnsolvableReason::Parity { swap: Some((7, 9000)) }));
    }
}

#[test]
fn many_lanes_agree_with_plain_search() {
    // Each lane is a group of its own, and only the last few have room to move.
    let size = Size::new(40, 3);
    let specs = (0..size.rows).map(|row| {
        let length = if row < 35 { 3 } else { 2 };
        let class = Class { axes: Axes::Horizontal, ..random_boards::free(Size::new(1, length)) };
        BlockSpec::new("a".into(), class, Label::Unlabeled, Cell::new(row, 0))
    });
    let puzzle = Puzzle::new(Board::new(Grid::filled(size, Terrain::Floor)), specs.collect());
    let reach = ReachableStates::of(&puzzle, Metric::Unit, usize::MAX).unwrap();
    assert_eq!(reach.0.len(), 32);
    for_all(20, |rng| {
        let target = random_targets::any(rng, &puzzle, &reach);
        assert_agrees(&puzzle.clone().with_target(target), &reach);
    });
}

#[test]
fn cars_with_keys_of_two_words_and_long_runs_agree_with_plain_search() {
    // Two lanes that are full but for one cell, and one with a single car.
    let size = Size::new(3, 14);
    let starts = Size::new(2, 13).cells().chain([Cell::new(2, 3)]);
    let specs = starts.map(|corner| {
        let class = Class { axes: Axes::Horizontal, ..random_boards::free(Size::new(1, 1)) };
        BlockSpec::new("a".into(), class, Label::Unlabeled, corner)
    });
    let puzzle = Puzzle::new(Board::new(Grid::filled(size, Terrain::Floor)), specs.collect());
    let reach = ReachableStates::of(&puzzle, Metric::Unit, usize::MAX).unwrap();
    assert_eq!(reach.0.len(), 14 * 14 * 14);
    for_all(3, |rng| {
        let target = random_targets::any(rng, &puzzle, &reach);
        assert_agrees(&puzzle.clone().with_target(target), &reach);
    });
}

#[test]
fn klotski_has_its_published_figures_and_is_searched_in_half_its_states() {
    let klotski = drawing::puzzle("ARRB/ARRB/CHHD/CabD/c..d", "..../..../..../.RR./.RR.");
    let engine = Engine::default();
    for (metric, optimum) in [(Metric::Unit, 116), (Metric::Straight, 90), (Metric::Finger, 81)] {
        assert_eq!(engine.route(&klotski, metric).optimum(), Some(optimum));
        assert!(engine.budget.progress.states() < 13_100);
    }
    let statistics = [
        Statistic::States,
        Statistic::Configurations,
        Statistic::Components,
        Statistic::Diameter(Metric::Unit),
    ];
    assert_eq!(
        statistics.map(|f| engine.statistic(&klotski, f)),
        [25_955, 65_880, 898, 190].map(Some)
    );
}
