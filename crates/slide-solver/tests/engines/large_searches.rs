//! What only large searches do, tried on small puzzles by lowering the thresholds.

use std::sync::Arc;

use slide_model::{Metric, Puzzle};
use slide_native::{DiskWorkFolder, NativeHost};
use slide_solver::{Answer, Thresholds};

use crate::drawing::{picture, puzzle};
use crate::engine::{Engine, metrics_of};
use crate::reference::ReachableStates;
use crate::rng::for_all;
use crate::{random_boards, random_targets};

pub const LOOKING_AHEAD: Thresholds =
    Thresholds { states_for_lookahead: 0, states_of_a_free_table: 100_000, ..Thresholds::USUAL };

fn on_disk(
    threads: usize,
    memory_bytes: usize,
    thresholds: Thresholds,
    folder: &tempfile::TempDir,
) -> Engine {
    let mut host = NativeHost::new(threads, None);
    host.work_folder = Some(Arc::new(DiskWorkFolder::new(folder.path().to_owned(), "test")));
    let resources = host
        .resources(memory_bytes)
        .with_thresholds(Thresholds { states_for_disk: 0, ..thresholds });
    Engine { budget: resources.budget(), resources }
}

const KLOTSKI: &str = "BAAC/BAAC/DFFE/DGHE/I..J";

#[test]
fn looking_ahead_spares_states_and_keeps_the_route() {
    let climb =
        puzzle("##.##/D...E/DBBCE/HBCCI/FFAGG/JAAAK", "##A##/.AAA./...../...../...../.....");
    let never = Thresholds { states_for_lookahead: u64::MAX, ..Thresholds::USUAL };
    let (plain, pruning) = (Engine::default().with(never), Engine::default());
    let answer = plain.route(&climb, Metric::Finger);
    assert_eq!(answer.optimum(), Some(59));
    assert_eq!(pruning.route(&climb, Metric::Finger), answer);
    assert!(4 * pruning.budget.progress.states() < 3 * plain.budget.progress.states());
}

/// One engine keeps its databases from one puzzle to the next.
#[test]
fn a_database_serves_only_puzzles_with_the_same_abstraction() {
    let pruning = Engine::default().with(LOOKING_AHEAD);
    for board in [
        KLOTSKI,
        "BAAC/BAAC/GFFH/DIJE/D..E",
        "GAAH/IAAJ/BFFC/BDEC/.DE.",
        "BAAC/BAAC/DDEE/GFFH/I..J",
    ] {
        for target in
            ["..../..../..../.AA./.AA.", "..../..../..../AA../AA..", "..../..../..../..AA/..AA"]
        {
            let puzzle = puzzle(board, target);
            for metric in metrics_of(&puzzle) {
                assert_eq!(
                    pruning.route(&puzzle, metric),
                    Engine::default().route(&puzzle, metric)
                );
            }
        }
    }
}

#[test]
fn a_search_on_disk_gives_the_answer_of_one_in_memory() {
    let mut kinds = [0; 2];
    for_all(120, |rng| {
        let board = random_boards::any(rng, 4);
        let Some(reach) = ReachableStates::of(&board, Metric::Unit, 3000) else { return };
        let puzzle = board.clone().with_target(random_targets::any(rng, &board, &reach));
        let (folder, expected) =
            (tempfile::tempdir().unwrap(), Engine::default().route(&puzzle, Metric::Straight));
        let found = on_disk(2, 1 << 26, LOOKING_AHEAD, &folder).route(&puzzle, Metric::Straight);
        assert_eq!(found, expected, "{}", picture(&puzzle));
        if folder.path().read_dir().unwrap().next().is_some() {
            kinds[usize::from(matches!(found, Answer::Unsolvable(_)))] += 1;
        }
    });
    assert!(kinds[0] >= 15 && kinds[1] >= 2, "{kinds:?}");
}

fn assert_same_with_little_memory(puzzle: &Puzzle, metric: Metric) {
    const BYTES: usize = 600 << 10;
    let (folder, expected) =
        (tempfile::tempdir().unwrap(), Engine::default().route(puzzle, metric));
    assert!(Engine::new(1, BYTES).count(puzzle, metric).optimum().is_none(), "it fits in memory");
    assert_eq!(on_disk(1, BYTES, Thresholds::USUAL, &folder).route(puzzle, metric), expected);
}

#[test]
fn layers_that_do_not_fit_are_merged_in_several_passes() {
    assert_same_with_little_memory(
        &puzzle("12../34../5.../....", "..../...5/..43/..21"),
        Metric::Unit,
    );
    assert_same_with_little_memory(
        &puzzle("AABC./AADE./FGHH./IJK..", "...../...../...AA/...AA"),
        Metric::Unit,
    );
}
