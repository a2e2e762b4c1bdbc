//! The beam search solves boards of every shape, with routes that are short and repeatable.

use std::sync::atomic::Ordering::Relaxed;

use slide_model::{Cell, Direction, Grid, Metric, Size};

use super::{solve, solve_with};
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
    let route =
        solve_with(max_scored_states, start, metric, &resources, &Budget::default()).unwrap();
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
        METRICS
            .into_iter()
            .for_each(|metric| assert_eq!(route(super::MAX_SCORED_STATES, &start, metric), []));
    }
}

#[test]
fn a_short_scramble_of_a_large_board_is_undone_as_quickly() {
    let start = scrambled(Size::new(40, 40), 30, 3);
    assert!(route(super::MAX_SCORED_STATES, &start, Metric::Unit).len() <= 30);
}

#[test]
fn routes_stay_within_twice_the_sum_of_distances() {
    let start = scrambled(Size::new(10, 10), 500_000, 4);
    let distance: u32 = start.homes.iter().map(|(cell, &home)| cell.manhattan_distance(home)).sum();
    let length = route(super::MAX_SCORED_STATES / 2, &start, Metric::Unit).len();
    assert!(length <= 2 * distance as usize, "{length} moves for a distance of {distance}");
}

#[test]
fn the_route_does_not_depend_on_resources() {
    let start = scrambled(Size::new(6, 7), 20_000, 5);
    for metric in METRICS {
        let other = solve_with(
            200_000,
            &start,
            metric,
            &Resources::for_test(4, 1 << 20),
            &Budget::default(),
        );
        assert_eq!(other, Ok(route(200_000, &start, metric)));
    }
}

#[test]
fn running_out_is_reported() {
    let (start, budget) = (scrambled(Size::new(5, 5), 20_000, 6), Budget::default());
    let within = |bytes| solve(&start, Metric::Unit, &Resources::for_test(1, bytes), &budget);
    assert_eq!(within(10_000), Err(Limit::Memory));
    budget.cancel.store(true, Relaxed);
    assert_eq!(within(100 << 20), Err(Limit::Cancelled));
}
