//! The tasks of each round. The figures were tuned on published puzzles of many kinds, and no one
//! setting suits them all: beams are best on crowded boards, and best-first search with shortening
//! on roomy ones.

use super::beam::Beam;
use super::novelty::Partition::{self, Distance, MainBlock};
use super::portfolio::{Algorithm, Task};
use super::scorer::Scoring;

/// About two milliseconds of work.
const MEGA: u64 = 1 << 20;
/// The work of each task in the first unit of effort. It doubles with each unit.
const IMPROVEMENT_WORK: u64 = 200 * MEGA;
/// Later units are no larger, so that their memory stays bounded. They differ in their seeds.
const MAX_DOUBLINGS: u32 = 6;
/// The rounds that the first unit of effort spends on finding any route.
const FIRST_UNIT_ATTEMPTS: u32 = 3;

const fn scoring(partition: Partition, distance_cost: u32, new_partition_factor: u32) -> Scoring {
    Scoring {
        partition,
        new_partition_factor,
        weighs_by_area: false,
        distance_cost,
        obstruction_cost: 0,
        unrelated_move_cost: 0,
    }
}

/// These reach the goal soon, by a longer route.
const GREEDY_SCORINGS: [Scoring; 2] = [scoring(MainBlock, 60, 16), scoring(MainBlock, 250, 4)];
/// These need a wide beam, and then come near the optimum.
const PATIENT_SCORINGS: [Scoring; 3] =
    [scoring(MainBlock, 30, 4), scoring(MainBlock, 10, 16), scoring(MainBlock, 0, 1)];

/// These suit large boards, on which the route is long and a state has many moves.
const LARGE_BOARD_SCORINGS: [Scoring; 2] = [
    Scoring { weighs_by_area: true, unrelated_move_cost: 300, ..scoring(MainBlock, 120, 4) },
    Scoring {
        weighs_by_area: true,
        unrelated_move_cost: 250,
        obstruction_cost: 60,
        ..scoring(MainBlock, 800, 4)
    },
];
/// A search by subgoals starts a new beam after this many layers without progress.
const SUBGOAL_PATIENCE: usize = 250;

fn scale(unit: u32) -> u64 {
    1 << unit.min(MAX_DOUBLINGS)
}

/// How many rounds a unit of effort may spend on finding any route. Units count from 0.
pub fn attempts_in(unit: u32) -> u32 {
    if unit == 0 { FIRST_UNIT_ATTEMPTS } else { scale(unit - 1) as u32 }
}

/// The tasks that look for any route, after this many rounds have found none.
pub fn find_any(failures: u32) -> Vec<Task> {
    let task = |algorithm, work: u64| Task { algorithm, max_work: work * MEGA };
    let beam = |scoring, work_per_layer: u64, patience| Beam {
        scoring,
        work_per_layer: work_per_layer * MEGA,
        patience,
    };
    let [first, second] =
        GREEDY_SCORINGS.map(|scoring| Algorithm::Beam(beam(scoring, 1, usize::MAX)));
    let subgoals = |scoring| Algorithm::Subgoals(beam(scoring, 2, SUBGOAL_PATIENCE));
    let [by_novelty, by_obstruction] = LARGE_BOARD_SCORINGS.map(subgoals);
    match failures {
        0 => vec![
            task(first, 300),
            task(Algorithm::BestFirst(MainBlock), 150),
            task(Algorithm::Greedy, 150),
        ],
        1 => vec![task(second, 800), task(first, 800)],
        2 => vec![
            task(Algorithm::BestFirst(Distance), 400),
            task(by_novelty, 1200),
            task(Algorithm::Greedy, 400),
            task(Algorithm::BestFirst(MainBlock), 400),
        ],
        _ if failures.is_multiple_of(2) => vec![
            task(Algorithm::BestFirst(Distance), 1200),
            task(Algorithm::BestFirst(Distance), 1200),
            task(subgoals(scoring(Distance, 60, 4)), 4000),
            task(subgoals(GREEDY_SCORINGS[0]), 4000),
        ],
        _ => vec![
            task(by_novelty, 3000),
            task(by_obstruction, 6000),
            task(by_obstruction, 6000),
            task(by_novelty, 3000),
        ],
    }
}

/// The tasks that look for a new route of fewer moves than the best one has.
pub fn find_shorter(unit: u32, best_length: usize) -> Vec<Task> {
    let max_work = IMPROVEMENT_WORK * scale(unit);
    let work_per_layer = max_work / (best_length as u64 + best_length as u64 / 8 + 1);
    let beam = |scoring| Algorithm::Beam(Beam { scoring, work_per_layer, patience: usize::MAX });
    let other =
        if unit.is_multiple_of(2) { Algorithm::BestFirst(MainBlock) } else { Algorithm::Greedy };
    let algorithms = [other].into_iter().chain(PATIENT_SCORINGS.map(beam));
    algorithms.map(|algorithm| Task { algorithm, max_work }).collect()
}

/// The tasks that shorten the best route.
pub fn shorten(unit: u32) -> Vec<Task> {
    vec![Task { algorithm: Algorithm::Shorten, max_work: IMPROVEMENT_WORK * scale(unit) / 2 }; 2]
}

/// The beam whose speed is measured.
pub fn benchmark_beam(work_per_layer: u64) -> Beam {
    Beam { scoring: PATIENT_SCORINGS[0], work_per_layer, patience: usize::MAX }
}

/// The weights of the rounds of weighted A* in one unit of effort, the greediest first.
pub const WEIGHTS: [u32; 3] = [16, 3, 2];

/// The weight and the work of the first round on a board that is to be cleared.
pub const CLEAR: (u32, u64) = (2, 10_000_000);

/// The same for a round that looks for a shorter way. The first has a weight that is not yet tried.
pub fn clear_sooner(unit: u32) -> (u32, u64) {
    let (weight, work) = CLEAR;
    (if unit == 0 { weight + 1 } else { weight }, work * scale(unit))
}

/// The weight of a round of weighted A*, and its work. Until there is a route, the work doubles in
/// every round, and the search stays greedy.
pub fn weighted(round: u32, has_route: bool) -> (u32, u64) {
    const FIRST_WORK: u64 = 10_000_000;
    let (unit, turn) = (round / WEIGHTS.len() as u32, round as usize % WEIGHTS.len());
    match has_route {
        true => (WEIGHTS[turn], FIRST_WORK << (unit + 1).min(16)),
        false => (WEIGHTS[0], FIRST_WORK << round.min(16)),
    }
}
