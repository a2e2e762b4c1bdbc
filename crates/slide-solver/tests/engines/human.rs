//! The `layers` and `fringe` methods: their routes replay, and their stages do what they say.

use std::collections::HashSet;
use std::time::Duration;

use slide_model::{
    BlockSpec, Board, Cell, Class, Direction, Game, Goal, Grid, Label, Method, Metric, Placement,
    Puzzle, Requirement, Route, Shape, Size, StageKind, Target, Terrain,
};
use slide_solver::{Limit, Question};

use crate::drawing::picture;
use crate::engine::Engine;
use crate::rng::{Rng, for_all};

const METHODS: [Method; 2] = [Method::Layers, Method::Fringe];

/// The numbers are in reading order, with 0 for the gap. Tiles with equal numbers are identical.
fn tiles(size: Size, numbers: &[usize]) -> Puzzle {
    let shape = Shape::from_cells(vec![Cell::default()]).0;
    let specs = size.cells().zip(numbers).filter(|(_, number)| **number > 0).map(|(corner, n)| {
        let class = Class::free(shape.clone());
        BlockSpec::new(n.to_string(), class, Label::Named, corner)
    });
    Puzzle::new(Board::new(Grid::filled(size, Terrain::Floor)), specs.collect())
}

/// Each block is wanted in the cell of the same index.
fn with_homes(puzzle: Puzzle, homes: &[Cell]) -> Puzzle {
    let requirements = (puzzle.blocks().iter().zip(homes)).map(|(block, &home)| Requirement {
        class: block.class,
        placement: Placement::Corner(home),
    });
    let goal = Goal { requirements: requirements.collect(), ..Goal::default() };
    puzzle.with_target(Target { goals: vec![goal] })
}

fn ordered(size: Size) -> Puzzle {
    let numbers: Vec<usize> = (1..size.area()).chain([0]).collect();
    with_homes(tiles(size, &numbers), &size.cells().collect::<Vec<Cell>>())
}

/// The route, if there is one, after checking its steps and stages against the model.
fn checked_route(engine: &Engine, puzzle: &Puzzle, method: Method) -> Option<Route> {
    let findings = engine.ask(puzzle, Question::Route(Metric::Unit, method));
    let route = findings.route(Metric::Unit, method).unwrap().route()?.clone();
    assert!(!findings.is_settled(Question::Moves(Metric::Unit)), "{}", picture(puzzle));

    let mut game = Game::new(puzzle);
    let mut is_locked = vec![false; puzzle.blocks().len()];
    let mut done = 0;
    for stage in &route.stages {
        assert_eq!(stage.steps.start, done);
        assert_eq!(stage.steps.is_empty(), stage.kind == StageKind::Keep);
        for &step in &route.steps[stage.steps.clone()] {
            assert!(!is_locked[step.block], "{stage:?} moves a locked tile{}", picture(puzzle));
            game.play(step).unwrap();
        }
        if let StageKind::ParkSecond(side) = stage.kind {
            let [first, second] = [0, 1].map(|index| game.position()[stage.tiles[index]]);
            assert_eq!(first.step(side), second);
        }
        assert!(stage.tiles.iter().all(|&tile| !is_locked[tile]));
        stage.locks().iter().for_each(|&tile| is_locked[tile] = true);
        done = stage.steps.end;
    }
    assert_eq!(done, route.steps.len());
    assert!(game.is_solved(), "{}", picture(puzzle));
    Some(route)
}

fn reachable(puzzle: &Puzzle) -> HashSet<Vec<Cell>> {
    let mut seen = HashSet::from([puzzle.start().clone()]);
    let mut open = vec![puzzle.start().clone()];
    while let Some(position) = open.pop() {
        for step in Game::at(puzzle, position.clone()).legal_steps() {
            let mut next = position.clone();
            next[step.block] = next[step.block].step(step.direction);
            if seen.insert(next.clone()) {
                open.push(next);
            }
        }
    }
    seen
}

#[test]
fn every_solvable_board_of_six_cells_or_fewer_with_the_gap_wanted_anywhere() {
    let engine = Engine::default();
    for size in [Size::new(2, 2), Size::new(2, 3), Size::new(3, 2)] {
        for gap in 0..size.area() {
            let mut numbers: Vec<usize> = (0..size.area()).collect();
            numbers.swap(0, gap);
            let solved = tiles(size, &numbers);
            let solved = with_homes(solved.clone(), solved.start());
            for start in reachable(&solved) {
                let puzzle = solved.starting_from(start);
                let [layers, fringe] =
                    METHODS.map(|method| checked_route(&engine, &puzzle, method));
                assert!(layers.is_some() && layers == fringe, "{}", picture(&puzzle));
            }
        }
    }
}

#[test]
fn every_solvable_three_by_three() {
    let (engine, solved) = (Engine::default(), ordered(Size::new(3, 3)));
    let starts = reachable(&solved);
    assert_eq!(starts.len(), 181_440);
    for start in starts {
        assert!(checked_route(&engine, &solved.starting_from(start), Method::Layers).is_some());
    }
}

#[test]
fn larger_boards_with_random_targets() {
    let engine = Engine::default();
    for_all(2000, |rng| {
        let size = Size::new(rng.within(2..=7), rng.within(2..=7));
        let mut numbers: Vec<usize> = (0..size.area()).collect();
        let mut homes: Vec<Cell> = size.cells().collect();
        rng.shuffle(&mut numbers);
        rng.shuffle(&mut homes);
        let one = with_homes(tiles(size, &numbers), &homes);
        homes.swap(0, 1);
        let other = with_homes(one.clone(), &homes);
        for method in METHODS {
            let solves = |puzzle| checked_route(&engine, puzzle, method).is_some();
            assert_ne!(solves(&one), solves(&other), "{}", picture(&one));
        }
    });
}

fn random_partial_goal(rng: &mut Rng, puzzle: &Puzzle) -> Goal {
    let mut cells: Vec<Cell> = puzzle.board().size().cells().collect();
    rng.shuffle(&mut cells);
    let mut goal = Goal::default();
    for (block, &cell) in puzzle.blocks().iter().zip(&cells[1..]) {
        let placement = match rng.below(6) {
            5 => continue,
            4 => Placement::Edge(rng.pick(&Direction::ALL)),
            _ => Placement::Corner(cell),
        };
        goal.requirements.push(Requirement { class: block.class, placement });
    }
    goal.empty.extend(rng.one_in(3).then_some(cells[0]));
    goal
}

#[test]
fn identical_tiles_partial_targets_and_several_goals_are_solved_whenever_they_can_be() {
    let engine = Engine::default();
    for_all(2000, |rng| {
        let size = rng.pick(&[Size::new(2, 2), Size::new(2, 3), Size::new(3, 2), Size::new(2, 4)]);
        let mut numbers: Vec<usize> = (0..size.area()).collect();
        (0..rng.below(5).saturating_sub(2)).for_each(|copy| numbers[copy + 2] = 1);
        rng.shuffle(&mut numbers);
        let puzzle = tiles(size, &numbers);
        let goals = (0..rng.within(1..=2)).map(|_| random_partial_goal(rng, &puzzle)).collect();
        let puzzle = puzzle.with_target(Target { goals });
        // Any other engine's route would have no stages, which `checked_route` rejects.
        if checked_route(&engine, &puzzle, rng.pick(&METHODS)).is_none() {
            assert!(!engine.count(&puzzle, Metric::Unit).is_solvable(), "{}", picture(&puzzle));
        }
    });
}

/// An even permutation, with the gap at home.
fn half_turned(size: Size) -> Puzzle {
    let solved = ordered(size);
    let mut start = solved.start().clone();
    start.reverse();
    if start.len() / 2 % 2 == 1 {
        start.swap(0, 1);
    }
    solved.starting_from(start)
}

#[test]
fn a_hundred_by_a_hundred() {
    let puzzle = half_turned(Size::new(100, 100));
    for method in METHODS {
        let route = checked_route(&Engine::new(1, 4 << 30), &puzzle, method).unwrap();
        let listed: usize = route.stages.iter().map(|stage| stage.tiles.len()).sum();
        assert!(listed < 2 * puzzle.blocks().len());
    }
}

#[test]
fn running_out_of_time_leaves_the_puzzle_solvable() {
    let mut engine = Engine::default();
    engine.budget = engine.budget.with_time(Some(Duration::ZERO));
    let question = Question::Route(Metric::Unit, Method::Fringe);
    let findings = engine.ask(&half_turned(Size::new(4, 4)), question);
    assert_eq!(findings.limit(question), Some(Limit::Time));
    assert!(findings.is_solvable());
}
