//! The puzzles of `tests/engines` are all settled by the exact search, so these tests skip it.

use slide_model::{
    Block, BlockSpec, Board, Cell, Class, Direction, Exit, Goal, Grid, Label, Metric, Motion,
    Placement, Puzzle, Requirement, Shape, Size, Target, Terrain,
};

use super::RouteSearch;
use super::portfolio::{Algorithm, Round, Task};
use super::problem::{Path, Problem};
use super::schedule;
use crate::answer::{Answer, UnsolvableReason};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;
use crate::space::prepare::prepare_and_search;

const ROOMY: [&str; 7] = ["AABCD", "AAEFG", "HIJJK", "LMNOK", "P..QR", "SSTUV", "W..XY"];
const KLOTSKI: [&str; 5] = ["BAAC", "BAAC", "DFFE", "DGHE", "I..J"];
const EXIT: Placement = Placement::Corner(Cell::new(3, 1));

/// Each letter is a block, and `A` must reach the placement.
fn puzzle(rows: &[&str], placement: Placement) -> Puzzle {
    puzzle_with_rules(rows, placement, Class::free)
}

fn puzzle_with_rules(rows: &[&str], placement: Placement, rules: fn(Shape) -> Class) -> Puzzle {
    let size = Size::new(rows.len() as i16, rows[0].len() as i16);
    let letter = |cell: Cell| rows[cell.row as usize].as_bytes()[cell.column as usize];
    let specs = (b'A'..=b'Z').filter_map(|name| {
        let cells: Vec<Cell> = size.cells().filter(|&cell| letter(cell) == name).collect();
        let (shape, corner) = (!cells.is_empty()).then(|| Shape::from_cells(cells))?;
        Some(BlockSpec::new(
            char::from(name).into(),
            rules(shape),
            if name == b'A' { Label::Named } else { Label::Unlabeled },
            corner,
        ))
    });
    let puzzle = Puzzle::new(Board::new(Grid::filled(size, Terrain::Floor)), specs.collect());
    let class = puzzle.blocks().iter().find(|block| block.name == "A").unwrap().class;
    let goal = Goal { requirements: vec![Requirement { class, placement }], ..Goal::default() };
    puzzle.with_target(Target { goals: vec![goal] })
}

fn with_problem<T>(
    puzzle: &Puzzle,
    metric: Metric,
    resources: &Resources,
    work: impl FnOnce(&Problem) -> T,
) -> T {
    let (memory, budget) = (&resources.memory, &Budget::default());
    let searched = prepare_and_search(puzzle, metric, memory, budget, |space, goals| {
        Ok(work(&Problem::new(
            crate::proofs::OneSlotChanges::new(space).unwrap(),
            goals,
            memory,
            budget,
        )?))
    });
    searched.unwrap().unwrap()
}

/// The tasks with little enough work for a test.
fn shrunk(tasks: Vec<Task>, max_work: u64) -> Round {
    Round { tasks: tasks.into_iter().map(|task| Task { max_work, ..task }).collect(), seed: 1 }
}

fn run(round: &Round, problem: &Problem, best: Option<&Path>, resources: &Resources) -> Vec<Path> {
    let mut found = Vec::new();
    round.run(problem, best, resources, &mut found).unwrap();
    found
}

fn spend(mut search: RouteSearch, resources: &Resources) -> Answer {
    let mut limit = None;
    while limit.is_none() && !search.has_spent(1) {
        limit = search.run_round(resources, &Budget::default()).err();
    }
    search.answer(limit)
}

#[test]
fn every_task_solves_klotski_and_shortening_reaches_the_optimum() {
    let (klotski, resources) = (puzzle(&KLOTSKI, EXIT), Resources::for_test(1, 200 << 20));
    for (metric, optimum) in [(Metric::Unit, 116), (Metric::Straight, 90), (Metric::Finger, 81)] {
        with_problem(&klotski, metric, &resources, |problem| {
            for task in (0..5).flat_map(schedule::find_any).chain(schedule::find_shorter(0, 200)) {
                let found = run(&shrunk(vec![task], 50 << 20), problem, None, &resources);
                assert_eq!(problem.route(&found[0]).replay(&klotski), Ok(()), "{metric} {task:?}");
                if matches!(task.algorithm, Algorithm::Greedy) {
                    let shortening = shrunk(vec![schedule::shorten(0)[0]], 50 << 20);
                    let route =
                        problem.route(&run(&shortening, problem, found.first(), &resources)[0]);
                    assert_eq!((route.replay(&klotski), route.length(metric)), (Ok(()), optimum));
                }
            }
        });
    }
}

#[test]
fn every_task_finds_a_legal_route_where_moves_cannot_be_undone() {
    let gliding = |shape| Class { motion: Motion::Glide, ..Class::free(shape) };
    let leaving =
        |shape| Class { exits: vec![Exit::new(Direction::Down, 1, 2)], ..Class::free(shape) };
    let resources = Resources::for_test(1, 200 << 20);
    for puzzle in [
        puzzle_with_rules(
            &["A...B", ".....", ".....", ".....", "C...D"],
            Placement::Corner(Cell::new(2, 2)),
            gliding,
        ),
        puzzle_with_rules(&KLOTSKI, Placement::Out, leaving),
    ] {
        with_problem(&puzzle, Metric::Unit, &resources, |problem| {
            for task in (0..5).flat_map(schedule::find_any).chain(schedule::find_shorter(0, 200)) {
                let found = run(&shrunk(vec![task], 50 << 20), problem, None, &resources);
                let shortening = shrunk(schedule::shorten(0), 5 << 20);
                let shorter = run(&shortening, problem, Some(&found[0]), &resources);
                for path in found.iter().chain(&shorter) {
                    assert_eq!(problem.route(path).replay(&puzzle), Ok(()), "{task:?}");
                }
            }
        });
    }
}

#[test]
fn a_round_finds_the_same_routes_on_any_number_of_threads() {
    let roomy = puzzle(&ROOMY, Placement::Edge(Direction::Down));
    let routes = [1, 4].map(|threads| {
        let resources = Resources::for_test(threads, 400 << 20);
        with_problem(&roomy, Metric::Finger, &resources, |problem| {
            let first = run(&shrunk(schedule::find_any(0), 30 << 20), problem, None, &resources);
            assert_eq!(first.len(), 1, "the first task to succeed ends the round");
            let round = shrunk(
                [schedule::find_shorter(0, 4 * first[0].len()), schedule::shorten(0)].concat(),
                50 << 20,
            );
            let all = [run(&round, problem, first.first(), &resources), first].concat();
            assert!(
                all.len() > 1 && all.iter().all(|path| problem.route(path).replay(&roomy).is_ok())
            );
            all
        })
    });
    assert_eq!(routes[0], routes[1]);
}

#[test]
fn only_the_exact_search_says_unsolvable() {
    let blocked = puzzle(&["AAB", "AAB", "C.."], Placement::Corner(Cell::new(0, 1)));
    let resources = Resources::for_test(1, 100 << 20);
    let answer = spend(RouteSearch::new(&blocked, Metric::Unit), &resources);
    assert!(matches!(answer, Answer::Unsolvable(UnsolvableReason::Exhausted { .. })), "{answer:?}");
    with_problem(&blocked, Metric::Unit, &resources, |problem| {
        for failures in 0..5 {
            assert!(
                run(&shrunk(schedule::find_any(failures), 1 << 12), problem, None, &resources)
                    .is_empty()
            );
        }
    });
}

#[test]
fn the_first_round_clears_a_board_in_few_moves_or_shows_that_it_is_stuck() {
    let after_one_round = |rules: fn(Shape) -> Class| {
        let puzzle = puzzle_with_rules(&KLOTSKI, Placement::Out, rules);
        let out = |block: &Block| Requirement { class: block.class, placement: Placement::Out };
        let goal =
            Goal { requirements: puzzle.blocks().iter().map(out).collect(), ..Goal::default() };
        let puzzle = puzzle.with_target(Target { goals: vec![goal] });
        let mut search = RouteSearch::new(&puzzle, Metric::Finger).without_exact_search();
        search.run_round(&Resources::for_test(1, 100 << 20), &Budget::default()).unwrap();
        search.answer(None)
    };
    fn with_exit<const LAST: i16>(shape: Shape) -> Class {
        Class { exits: vec![Exit::new(Direction::Down, 1, LAST)], ..Class::free(shape) }
    }
    let wide = after_one_round(with_exit::<2>);
    assert_eq!(wide.route().map(|route| route.length(Metric::Finger)), Some(10));
    let narrow = after_one_round(with_exit::<1>);
    assert!(matches!(narrow, Answer::Unsolvable(_)), "{narrow:?}");
}

#[test]
fn a_solved_puzzle_needs_no_moves() {
    let solved = puzzle(&KLOTSKI, Placement::Edge(Direction::Up));
    let answer =
        spend(RouteSearch::new(&solved, Metric::Finger), &Resources::for_test(1, 100 << 20));
    assert_eq!(answer.route().map(|route| route.steps.len()), Some(0));
}

#[test]
fn too_little_memory_stops_the_search_and_does_not_resize_it() {
    let klotski = puzzle(&KLOTSKI, EXIT);
    let search = RouteSearch::new(&klotski, Metric::Unit).without_exact_search();
    let answer = spend(search, &Resources::for_test(2, 50_000));
    assert_eq!(answer, Answer::Undecided { at_least: 0, limit: Limit::Memory });
}
