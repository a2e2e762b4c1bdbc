//! Checks every heuristic, on every tier, against the true distances of whole small boards.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use slide_model::Grid;

use super::move_pruning::PruningAutomaton;
use super::*;
use crate::tiles::pdb::RegionRanks;

/// Every solvable arrangement with its distance, by plain search from the target.
fn distances(size: Size, gap_home: Cell, costs: CostModel) -> Vec<(Arrangement, u32)> {
    let solved = Arrangement { homes: Grid::from_fn(size, |cell| cell), gap: gap_home };
    let mut known = HashMap::from([(solved.homes.clone(), 0)]);
    let (mut queue, mut all) = (VecDeque::from([solved]), Vec::new());
    while let Some(here) = queue.pop_front() {
        let distance = known[&here.homes];
        for direction in slide_model::Direction::ALL {
            let mut next = here.clone();
            for cell in
                size.ray(here.gap, direction).take(if costs == CostModel::Steps { 1 } else { 9 })
            {
                (next.homes[next.gap], next.homes[cell], next.gap) =
                    (next.homes[cell], gap_home, cell);
                known.entry(next.homes.clone()).or_insert_with(|| {
                    queue.push_back(next.clone());
                    distance + 1
                });
            }
        }
        all.push((here, distance));
    }
    all
}

fn pdb_sets(board: CanonicalBoard, resources: &Resources) -> Vec<PdbSet> {
    let pdbs = |(patterns, sequences): (Vec<Pattern>, usize)| PdbSet {
        regions: (patterns.first().filter(|first| first.zero_aware_regions.is_some()))
            .map(|first| Arc::new(RegionRanks::new(first.size, first.tiles()).unwrap())),
        databases: Arc::new(
            crate::tiles::pdb::load_or_build(&patterns, resources, &Budget::default()).unwrap(),
        ),
        patterns,
        automaton: Arc::new(PruningAutomaton::new(
            CanonicalBoard { costs: CostModel::Steps, ..board },
            sequences,
        )),
        upgrade_at: u64::MAX,
    };
    let mut tiers = tiers::tiers(board);
    // Only 5×5 has zero-aware databases, and it is too large to check whole, so 3×3 gets some here.
    if (board.size.area(), board.costs) == (9, CostModel::Steps) {
        let regions = RegionRanks::new(board.size, 4).unwrap();
        let last_set = tiers[1][0].sets() - 1;
        let zero_aware_regions = Some(regions.rank(last_set, 0) as u32 + 1);
        tiers.push(tiers[1].iter().map(|&it| Pattern { zero_aware_regions, ..it }).collect());
    }
    tiers.into_iter().zip([1, 100_000, 1, 1_000, 10_000, 1, 1_000]).map(pdbs).collect()
}

fn start_heuristic(problem: &Problem, pdbs: &PdbSet) -> u32 {
    match (problem.board.costs, pdbs.patterns.len(), problem.board.has_diagonal_symmetry()) {
        (_, 0, _) => ManhattanTree::new(problem).start_heuristic(),
        (CostModel::Pushes, ..) => MaxPdbTree::new(problem, pdbs).start_heuristic(),
        (CostModel::Steps, _, true) => {
            AdditivePdbTree::<2, 2>::new(problem, pdbs).start_heuristic()
        }
        (CostModel::Steps, _, false) => {
            AdditivePdbTree::<2, 1>::new(problem, pdbs).start_heuristic()
        }
    }
}

fn check_whole_board(size: Size, gap_home: Cell, costs: CostModel, greatest: Option<u32>) {
    let (resources, budget) = (Resources::for_test(2, 1 << 30), Budget::default());
    let all = distances(size, gap_home, costs);
    if let Some(greatest) = greatest {
        assert_eq!(all.last().unwrap().1, greatest);
    }
    let board = CanonicalBoard::new(size, gap_home, costs).0;
    let (pdb_sets, cache) =
        (pdb_sets(board, &resources), resources.cache::<PdbCaches>().for_board(board));
    for (index, (arrangement, distance)) in all.iter().enumerate() {
        let problem = Problem::new(arrangement, costs);
        for pdbs in &pdb_sets {
            assert!(
                start_heuristic(&problem, pdbs) <= *distance,
                "{:?} on {arrangement:?}",
                pdbs.patterns
            );
        }
        if (all.len() - 1 - index).is_multiple_of(all.len() / 12) {
            let routes = pdb_sets.iter().map(|pdbs| {
                let mut search =
                    IterativeDeepening::new(0, costs, Wanted::Route, &cache, &resources, &budget);
                run(&mut search, &problem, pdbs).unwrap()
            });
            let routes: Vec<Vec<usize>> = routes.collect();
            assert_eq!(routes[0].len(), *distance as usize);
            assert!(routes.iter().all(|route| *route == routes[0]), "{routes:?}");
        }
    }
}

#[test]
fn step_heuristics_are_admissible_and_every_tier_gives_the_same_shortest_route() {
    check_whole_board(Size::new(2, 2), Cell::new(1, 1), CostModel::Steps, Some(6));
    check_whole_board(Size::new(2, 3), Cell::new(1, 2), CostModel::Steps, Some(21));
    check_whole_board(Size::new(4, 2), Cell::new(2, 0), CostModel::Steps, None);
    check_whole_board(Size::new(3, 3), Cell::new(0, 2), CostModel::Steps, Some(31));
}

#[test]
fn push_heuristics_are_admissible_and_every_tier_gives_the_same_shortest_route() {
    check_whole_board(Size::new(2, 3), Cell::new(0, 1), CostModel::Pushes, None);
    check_whole_board(Size::new(2, 4), Cell::new(1, 3), CostModel::Pushes, Some(25));
    check_whole_board(Size::new(3, 3), Cell::new(2, 2), CostModel::Pushes, Some(24));
}

#[test]
fn the_longest_board_with_databases_may_be_over_255_steps_from_home() {
    let size = Size::new(16, 2);
    let homes = Grid::from_fn(size, |cell| Cell::new(15 - cell.row, 1 - cell.column));
    let problem = Problem::new(&Arrangement { homes, gap: Cell::new(15, 1) }, CostModel::Steps);
    let (resources, patterns) =
        (Resources::for_test(1, 1 << 30), tiers::tiers(problem.board).remove(1));
    let databases = Arc::new(
        crate::tiles::pdb::load_or_build(&patterns, &resources, &Budget::default()).unwrap(),
    );
    let pdbs = PdbSet { patterns, databases, ..PdbSet::default() };
    let tree = AdditivePdbTree::<8, 1>::new(&problem, &pdbs);
    assert!(tree.start_heuristic() >= 272, "{}", tree.start_heuristic());
}

#[test]
fn the_top_tiers_are_the_standard_partitions() {
    let top = |side: i16| {
        let board = CanonicalBoard::new(Size::new(side, side), Cell::default(), CostModel::Steps).0;
        tiers::tiers(board).pop().unwrap().iter().map(|pattern| pattern.homes).collect::<Vec<u32>>()
    };
    assert_eq!(top(4), [0x00FE, 0xFF00]);
    assert_eq!(top(5), [0x10E6, 0x6318, 0x31_8C00, 0x1CE_0000]);
}
