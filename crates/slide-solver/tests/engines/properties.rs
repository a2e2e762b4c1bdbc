//! Small random puzzles.

use slide_model::{Metric, Puzzle, Size, Statistic, Symmetry};
use slide_solver::Answer::{self, Unsolvable};
use slide_solver::UnsolvableReason;

use crate::agreement::{AnswerLog, assert_agrees};
use crate::drawing::picture;
use crate::engine::{Engine, metrics_of};
use crate::reference::{self, ReachableStates};
use crate::rng::{Rng, for_all};
use crate::{random_boards, random_targets};

const MAX_STATES: usize = 800;

fn is_deep(answer: &Answer) -> bool {
    answer.optimum() >= Some(6)
}

fn with_any_targets(cases: u32, board: impl Fn(&mut Rng) -> Puzzle) -> AnswerLog {
    let mut tally = AnswerLog::default();
    for_all(cases, |rng| {
        let puzzle = board(rng);
        let Some(reach) = ReachableStates::of(&puzzle, Metric::Unit, MAX_STATES) else { return };
        let target = random_targets::any(rng, &puzzle, &reach);
        tally.add(assert_agrees(&puzzle.with_target(target), &reach));
    });
    tally
}

#[test]
fn block_puzzles_agree_with_plain_search() {
    let tally = with_any_targets(1000, |rng| random_boards::any(rng, 5));
    tally.assert_at_least(50, is_deep);
    tally.assert_at_least(10, |answer| {
        matches!(answer, Unsolvable(UnsolvableReason::Exhausted { .. }))
    });
    tally.assert_at_least(10, |answer| matches!(answer, Unsolvable(UnsolvableReason::Frozen(_))));
    tally.assert_at_least(10, |answer| {
        matches!(answer, Unsolvable(UnsolvableReason::OutOfReach(_)))
    });
}

#[test]
fn tile_puzzles_agree_with_plain_search() {
    let tally = with_any_targets(400, random_boards::tiles);
    tally.assert_at_least(30, is_deep);
    tally
        .assert_at_least(3, |answer| matches!(answer, Unsolvable(UnsolvableReason::Parity { .. })));
}

#[test]
fn cars_in_lanes_agree_with_plain_search() {
    with_any_targets(300, random_boards::cars).assert_at_least(15, is_deep);
}

#[test]
fn symmetric_puzzles_agree_with_plain_search() {
    let mut tally = AnswerLog::default();
    for_all(1000, |rng| {
        let rows = rng.within(2..=5);
        let size = Size::new(rows, if rng.one_in(2) { rows } else { rng.within(2..=5) });
        let all: Vec<Symmetry> = Symmetry::of(size).skip(1).collect();
        let symmetries: Vec<Symmetry> = (0..=rng.below(2)).map(|_| rng.pick(&all)).collect();
        let puzzle = random_boards::with_symmetries(rng, size, &symmetries);
        let Some(reach) = ReachableStates::of(&puzzle, Metric::Unit, MAX_STATES) else { return };
        let target = random_targets::symmetric(rng, &puzzle, &reach, &symmetries);
        // The start need not be symmetric for the search to merge images.
        let start = reach.0[rng.below(reach.0.len() / 4 + 1)].0.clone();
        let puzzle = puzzle.starting_from(start).with_target(target);
        let reach = ReachableStates::of(&puzzle, Metric::Unit, MAX_STATES).unwrap();
        tally.add(assert_agrees(&puzzle, &reach));
    });
    tally.assert_at_least(25, is_deep);
    // Only a search that merged images, or ran from the target, fails to count the states.
    tally.assert_at_least(5, |answer| {
        *answer == Unsolvable(UnsolvableReason::Exhausted { states: None })
    });
}

#[test]
fn graph_statistics_agree_with_a_search_from_every_state() {
    let (engine, mut split_graphs) = (Engine::default(), 0);
    for_all(500, |rng| {
        let puzzle =
            if rng.one_in(8) { random_boards::tiles(rng) } else { random_boards::any(rng, 4) };
        let Some(all) = reference::configurations(&puzzle, 400) else { return };
        let shown = picture(&puzzle);
        assert_eq!(
            engine.statistic(&puzzle, Statistic::Configurations),
            Some(all.len()),
            "{shown}"
        );
        for metric in metrics_of(&puzzle) {
            let table = reference::AllPairsDistances::of(&puzzle, metric, &all);
            let (components, diameter) = (table.components().len(), table.diameter() as usize);
            let found = [Statistic::Components, Statistic::Diameter(metric)]
                .map(|f| engine.statistic(&puzzle, f));
            assert_eq!(found, [Some(components), Some(diameter)], "{metric} {shown}");
            let general = puzzle.clone().without_shortcuts();
            let found = [Statistic::Components, Statistic::Diameter(metric)]
                .map(|f| engine.statistic(&general, f));
            assert_eq!(found, [Some(components), Some(diameter)], "general {metric} {shown}");
            split_graphs += usize::from(metric == Metric::Unit && components > 1 && diameter > 3);
        }
    });
    assert!(split_graphs >= 30, "only {split_graphs} graphs were worth measuring");
}
