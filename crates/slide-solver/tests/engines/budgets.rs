//! Threads and limits may change whether a puzzle is settled, and never how.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use slide_model::{Metric, Puzzle, Statistic};
use slide_solver::{Answer, Limit, Question};

use crate::drawing::puzzle;
use crate::engine::Engine;
use crate::reference::ReachableStates;

/// One of the two hardest 8-puzzles, with a tile left out so that it is searched from one end.
/// Its widest layers hold over 20,000 states.
fn searched_forward() -> Puzzle {
    puzzle("867/254/3.1", "123/456/7..")
}

/// Searched from both ends, each with layers of tens of thousands. The wall keeps it from the tile
/// engine.
fn searched_bidirectionally() -> Puzzle {
    puzzle("3521#/84B6#/A.97#", "1234./5678./9AB..")
}

/// Symmetric from left to right, with wide layers in every metric.
fn mirrored() -> Puzzle {
    puzzle("aRRb/cRRd/eHHf/i..j/.gh.", "..../.HH./..../.RR./.RR.")
}

fn wide_searches() -> [(Puzzle, Metric); 5] {
    [
        (searched_forward(), Metric::Unit),
        (searched_forward(), Metric::Multi),
        (searched_bidirectionally(), Metric::Unit),
        (mirrored(), Metric::Straight),
        (mirrored(), Metric::Finger),
    ]
}

/// An answer within a limit must be the settled one, or bounds that hold of it.
fn assert_settled_or_true_bounds(answer: &Answer, settled: &Answer, limit: Limit) {
    if answer != settled {
        let (bounds, optimum) = (answer.bounds().unwrap(), settled.optimum().unwrap());
        assert_eq!(answer.limit(), Some(limit));
        assert!(bounds.lower <= optimum && bounds.upper.is_none_or(|upper| optimum <= upper));
    }
}

#[test]
fn a_wide_search_agrees_with_plain_search_on_any_number_of_threads() {
    let puzzle = searched_forward();
    let reach = ReachableStates::of(&puzzle, Metric::Unit, usize::MAX).unwrap();
    assert_eq!(reach.0.len(), 181_440);
    for threads in [1, 2, 5] {
        let engine = Engine::new(threads, 1 << 30);
        assert_eq!(engine.statistic(&puzzle, Statistic::States), Some(181_440));
        assert_eq!(engine.count(&puzzle, Metric::Unit).optimum(), reach.optimum(&puzzle));
    }
}

#[test]
fn the_route_is_the_same_on_any_number_of_threads() {
    for (puzzle, metric) in wide_searches() {
        let engine = Engine::default();
        let alone = engine.route(&puzzle, metric);
        assert!(alone.route().is_some(), "{alone:?}");
        assert!(engine.budget.progress.states() > 10_000, "{:?}", engine.budget.progress);
        for threads in [2, 5] {
            assert_eq!(Engine::new(threads, 1 << 30).route(&puzzle, metric), alone);
        }
    }
}

#[test]
fn less_memory_gives_the_same_route_or_true_bounds() {
    for (puzzle, metric) in wide_searches() {
        let settled = Engine::default().route(&puzzle, metric);
        // Go down to the first failure, since the tightest success
        // has to rebuild its Bloom filters.
        let mut bytes = 8 << 20;
        loop {
            let answer = Engine::new(2, bytes).route(&puzzle, metric);
            assert_settled_or_true_bounds(&answer, &settled, Limit::Memory);
            if answer != settled {
                break;
            }
            bytes = bytes * 2 / 3;
        }
        assert!(bytes < 8 << 20, "8 MiB is enough for this");
        for bytes in [0, 1 << 10, 20 << 10] {
            assert_settled_or_true_bounds(
                &Engine::new(1, bytes).route(&puzzle, metric),
                &settled,
                Limit::Memory,
            );
        }
    }
}

#[test]
fn a_search_that_is_cancelled_or_late_from_the_outset_settles_nothing() {
    let cancelled = Engine::default();
    cancelled.budget.cancel.store(true, Relaxed);
    let mut late = Engine::default();
    late.budget = late.budget.with_time(Some(Duration::ZERO));
    for (engine, limit) in [(cancelled, Limit::Cancelled), (late, Limit::Time)] {
        let answer = engine.count(&mirrored(), Metric::Unit);
        assert_eq!(answer, Answer::Undecided { at_least: 0, limit });
        for statistic in [Statistic::States, Statistic::Configurations, Statistic::Components] {
            let question = Question::Statistic(statistic);
            assert_eq!(engine.ask(&mirrored(), question).limit(question), Some(limit));
        }
    }
}

#[test]
fn a_search_that_runs_out_of_time_has_true_bounds() {
    for (puzzle, metric) in wide_searches() {
        let settled = Engine::default().route(&puzzle, metric);
        for microseconds in [100, 1_000, 5_000] {
            let mut engine = Engine::new(2, 1 << 30);
            engine.budget = engine.budget.with_time(Some(Duration::from_micros(microseconds)));
            assert_settled_or_true_bounds(&engine.route(&puzzle, metric), &settled, Limit::Time);
        }
    }
}

#[test]
fn cancelling_midway_keeps_the_depth_reached() {
    // Its tiles are over 40 steps from home in all, far deeper than this search will get.
    let endless = puzzle(".FED/CBA9/8765/4321", "1234/5678/9ABC/D...");
    let engine = Engine::new(2, 1 << 30);
    let answer = std::thread::scope(|scope| {
        let search = scope.spawn(|| engine.count(&endless, Metric::Unit));
        while engine.budget.progress.depth() < 12 && !search.is_finished() {
            std::thread::yield_now();
        }
        engine.budget.cancel.store(true, Relaxed);
        search.join().unwrap()
    });
    let at_least = engine.budget.progress.depth() + 1;
    assert!(at_least > 12);
    let lower = answer.bounds().map(|bounds| bounds.lower);
    assert_eq!((lower, answer.limit()), (Some(at_least), Some(Limit::Cancelled)));
}

#[test]
fn a_hardest_start_that_runs_out_of_memory_is_left_open() {
    let (puzzle, question) = (mirrored(), Question::HardestStartIfCheap(Metric::Unit));
    let findings = Engine::new(1, 200_000).ask(&puzzle, question);
    assert_eq!(
        (findings.is_settled(question), findings.limit(question)),
        (false, Some(Limit::Memory))
    );
    assert!(Engine::default().ask(&puzzle, question).is_settled(question));
}
