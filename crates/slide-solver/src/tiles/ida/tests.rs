//! Every kernel, on every rung, against the true distances of whole small boards.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use slide_model::Grid;

use super::automaton::Automaton;
use super::deepening::Kernel;

use super::*;

/// Every solvable arrangement with its distance, by plain search from the target.
fn distances(size: Size, gap_home: Cell, costs: Costs) -> Vec<(Arrangement, u32)> {
    let solved = Arrangement { homes: Grid::from_fn(size, |cell| cell), gap: gap_home };
    let mut known = HashMap::from([(solved.homes.clone(), 0)]);
    let (mut queue, mut all) = (VecDeque::from([solved]), Vec::new());
    while let Some(here) = queue.pop_front() {
        let distance = known[&here.homes];
        for way in slide_model::Direction::ALL {
            let mut next = here.clone();
            for cell in size.ray(here.gap, way).take(if costs == Costs::Steps { 1 } else { 9 }) {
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

fn kits(frame: Frame, resources: &Resources) -> Vec<Kit> {
    let kit = |(patterns, runs): (Vec<_>, usize)| Kit {
        tables: Arc::new(
            crate::tiles::pdb::load_or_build(&patterns, resources, &Budget::default()).unwrap(),
        ),
        patterns,
        automaton: Arc::new(Automaton::new(Frame { costs: Costs::Steps, ..frame }, runs)),
        review_at: u64::MAX,
    };
    ladder::rungs(frame).into_iter().zip([1, 100_000, 1, 1_000, 10_000, 1]).map(kit).collect()
}

fn estimate(problem: &Problem, kit: &Kit) -> u32 {
    match (problem.frame.costs, kit.patterns.len(), problem.frame.has_mirror()) {
        (_, 0, _) => Plain::new(problem).estimate(),
        (Costs::Pushes, ..) => Pushes::new(problem, kit).estimate(),
        (Costs::Steps, _, true) => Additive::<2, 2>::new(problem, kit).estimate(),
        (Costs::Steps, _, false) => Additive::<2, 1>::new(problem, kit).estimate(),
    }
}

fn check_whole_board(size: Size, gap_home: Cell, costs: Costs, greatest: Option<u32>) {
    let (resources, budget) = (Resources::for_test(2, 1 << 30), Budget::default());
    let all = distances(size, gap_home, costs);
    if let Some(greatest) = greatest {
        assert_eq!(all.last().unwrap().1, greatest);
    }
    let frame = Frame::new(size, gap_home, costs).0;
    let (kits, climb) = (kits(frame, &resources), resources.cache::<Kits>().climb(frame));
    for (index, (arrangement, distance)) in all.iter().enumerate() {
        let problem = Problem::new(arrangement, costs);
        for kit in &kits {
            assert!(estimate(&problem, kit) <= *distance, "{:?} on {arrangement:?}", kit.patterns);
        }
        if (all.len() - 1 - index).is_multiple_of(all.len() / 12) {
            let routes = kits.iter().map(|kit| {
                let mut search =
                    Deepening::new(0, costs, Wanted::Route, &climb, &resources, &budget);
                run(&mut search, &problem, kit).unwrap()
            });
            let routes: Vec<Vec<usize>> = routes.collect();
            assert_eq!(routes[0].len(), *distance as usize);
            assert!(routes.iter().all(|route| *route == routes[0]), "{routes:?}");
        }
    }
}

#[test]
fn steps_are_never_overestimated_and_every_rung_gives_the_same_shortest_route() {
    check_whole_board(Size::new(2, 2), Cell::new(1, 1), Costs::Steps, Some(6));
    check_whole_board(Size::new(2, 3), Cell::new(1, 2), Costs::Steps, Some(21));
    check_whole_board(Size::new(4, 2), Cell::new(2, 0), Costs::Steps, None);
    check_whole_board(Size::new(3, 3), Cell::new(0, 2), Costs::Steps, Some(31));
}

#[test]
fn pushes_are_never_overestimated_and_every_rung_gives_the_same_shortest_route() {
    check_whole_board(Size::new(2, 3), Cell::new(0, 1), Costs::Pushes, None);
    check_whole_board(Size::new(2, 4), Cell::new(1, 3), Costs::Pushes, Some(25));
    check_whole_board(Size::new(3, 3), Cell::new(2, 2), Costs::Pushes, Some(24));
}

#[test]
fn the_longest_board_with_tables_may_be_over_255_steps_from_home() {
    let size = Size::new(16, 2);
    let homes = Grid::from_fn(size, |cell| Cell::new(15 - cell.row, 1 - cell.column));
    let problem = Problem::new(&Arrangement { homes, gap: Cell::new(15, 1) }, Costs::Steps);
    let (resources, patterns) =
        (Resources::for_test(1, 1 << 30), ladder::rungs(problem.frame).remove(1));
    let tables = Arc::new(
        crate::tiles::pdb::load_or_build(&patterns, &resources, &Budget::default()).unwrap(),
    );
    let kit = Kit { patterns, tables, ..Kit::default() };
    let kernel = Additive::<8, 1>::new(&problem, &kit);
    assert!(kernel.estimate() >= 272, "{}", kernel.estimate());
}

#[test]
fn the_top_rungs_are_the_standard_partitions() {
    let top = |side: i16| {
        let frame = Frame::new(Size::new(side, side), Cell::default(), Costs::Steps).0;
        ladder::rungs(frame)
            .pop()
            .unwrap()
            .iter()
            .map(|pattern| pattern.homes)
            .collect::<Vec<u32>>()
    };
    assert_eq!(top(4), [0x00FE, 0xFF00]);
    assert_eq!(top(5), [0x10E6, 0x6318, 0x31_8C00, 0x1CE_0000]);
}
