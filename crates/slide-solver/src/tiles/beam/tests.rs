//! The beam search solves boards of every shape, with routes that are short and repeatable.

use std::sync::atomic::Ordering::Relaxed;

use slide_model::{Cell, Direction, Grid, Metric, Size};

use super::edges::{self, Settings};
use super::solve;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;
use crate::tiles::arrangement::Arrangement;

const METRICS: [Metric; 2] = [Metric::Unit, Metric::Multi];

fn slide(arrangement: &mut Arrangement, to: Cell) {
    let (gap, gap_home) = (arrangement.gap, arrangement.gap_home());
    arrangement.homes[gap] = std::mem::replace(&mut arrangement.homes[to], gap_home);
    arrangement.gap = to;
}

/// A random walk away from a target that has its gap anywhere.
fn scrambled(size: Size, steps: usize, mut seed: u64) -> Arrangement {
    let mut below = |bound: i16| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        ((seed >> 33) % bound as u64) as i16
    };
    let gap = Cell::new(below(size.rows), below(size.columns));
    let mut arrangement = Arrangement { homes: Grid::from_fn(size, |cell| cell), gap };
    for _ in 0..steps {
        let to = arrangement.gap.step(Direction::ALL[below(4) as usize]);
        if size.contains(to) {
            slide(&mut arrangement, to);
        }
    }
    arrangement
}

/// Solves the arrangement, and asserts that the route does solve it.
#[track_caller]
fn route(max_scored_states: u64, start: &Arrangement, metric: Metric) -> Vec<Cell> {
    let resources = Resources::for_test(1, 100 << 20);
    let route = edges::solve(
        Settings { max_scored_states, ..Settings::FIRST },
        start,
        metric,
        &resources.memory,
        &Budget::default(),
    )
    .unwrap();
    let mut arrangement = start.clone();
    for &cell in &route {
        assert_eq!(cell.manhattan_distance(arrangement.gap), 1, "{metric} {start:?}");
        slide(&mut arrangement, cell);
    }
    assert!(arrangement.homes.iter().all(|(cell, &home)| cell == home), "{metric} {start:?}");
    route
}

#[test]
fn the_narrowest_beam_solves_every_shape_for_any_target() {
    for shape in Size::new(7, 7).cells() {
        for seed in 0..3 {
            let start = scrambled(Size::new(shape.row + 2, shape.column + 2), 20_000, seed);
            METRICS.into_iter().for_each(|metric| drop(route(0, &start, metric)));
        }
    }
}

#[test]
fn long_and_large_boards_are_solved() {
    for (rows, columns, steps) in
        [(2, 128, 1 << 19), (128, 3, 1 << 19), (24, 25, 1 << 20), (128, 128, 200)]
    {
        let start = scrambled(Size::new(rows, columns), steps, 1);
        METRICS.into_iter().for_each(|metric| drop(route(0, &start, metric)));
    }
}

#[test]
fn a_solved_board_needs_no_moves() {
    for side in [2, 5, 128] {
        let start = scrambled(Size::new(side, side), 0, 2);
        METRICS.into_iter().for_each(|metric| {
            assert_eq!(route(Settings::FIRST.max_scored_states, &start, metric), []);
        });
    }
}

#[test]
fn a_short_scramble_of_a_large_board_is_undone_as_quickly() {
    let start = scrambled(Size::new(40, 40), 30, 3);
    assert!(route(Settings::FIRST.max_scored_states, &start, Metric::Unit).len() <= 30);
}

#[test]
fn routes_stay_within_twice_the_sum_of_distances() {
    let start = scrambled(Size::new(10, 10), 500_000, 4);
    let distance: u32 = start.homes.iter().map(|(cell, &home)| cell.manhattan_distance(home)).sum();
    let length = route(Settings::FIRST.max_scored_states / 2, &start, Metric::Unit).len();
    assert!(length <= 2 * distance as usize, "{length} moves for a distance of {distance}");
}

#[test]
fn more_effort_is_never_longer_and_does_not_depend_on_resources() {
    let start = scrambled(Size::new(3, 5), 20_000, 5);
    for metric in METRICS {
        let with = |effort, threads| {
            let (mut budget, mut best) = (Budget::default(), None);
            budget.effort = effort;
            solve(&start, metric, &Resources::for_test(threads, 100 << 20), &budget, &mut best)
                .unwrap();
            best.unwrap()
        };
        let routes = [with(1, 1), with(2, 1)];
        let [first, second] = routes.each_ref().map(|it| super::count_moves(start.gap, it, metric));
        assert!(second <= first, "{metric}: {first} moves became {second}");
        assert_eq!(with(2, 3), routes[1]);
    }
}

#[test]
fn a_route_for_the_inverse_solves_the_arrangement_backwards() {
    let mut arrangement = scrambled(Size::new(4, 5), 20_000, 7);
    let backward = route(100_000, &arrangement.inverse(), Metric::Unit);
    for cell in backward.into_iter().rev().chain([arrangement.gap_home()]).skip(1) {
        slide(&mut arrangement, cell);
    }
    assert!(arrangement.homes.iter().all(|(cell, &home)| cell == home));
}

#[test]
fn running_out_is_reported() {
    let (start, budget) = (scrambled(Size::new(5, 5), 20_000, 6), Budget::default());
    let within =
        |bytes| solve(&start, Metric::Unit, &Resources::for_test(1, bytes), &budget, &mut None);
    assert_eq!(within(10_000), Err(Limit::Memory));
    budget.cancel.store(true, Relaxed);
    assert_eq!(within(100 << 20), Err(Limit::Cancelled));
}
