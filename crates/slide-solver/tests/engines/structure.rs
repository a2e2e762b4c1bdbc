//! Compares distinct solutions and bottlenecks with a list of every shortest solution.

use std::collections::{BTreeSet, HashMap};

use slide_model::{Game, Metric, Position, Puzzle, Size};
use slide_solver::graph::{Structure, StructureLimits, has_graph};

use crate::drawing::picture;
use crate::engine::{Engine, metrics_of};
use crate::reference::{ReachableStates, State, one_move_from, state};
use crate::rng::{Rng, for_all};
use crate::{groups, random_boards, random_conditions, random_targets};

/// The states along each shortest solution, unless there are too many.
fn shortest_solutions(
    puzzle: &Puzzle,
    metric: Metric,
    reach: &ReachableStates,
) -> Option<BTreeSet<Vec<State>>> {
    let depths =
        HashMap::<_, _>::from_iter(reach.0.iter().map(|(it, depth)| (state(puzzle, it), *depth)));
    let mut routes = vec![(puzzle.start().clone(), vec![state(puzzle, puzzle.start())])];
    for depth in 1..=reach.optimum(puzzle).unwrap_or(0) {
        let onward = |(position, states): &(Position, Vec<State>)| {
            let ends = one_move_from(puzzle, metric, position).into_iter();
            let ends = ends.filter(|it| depths[&state(puzzle, it)] == depth);
            Vec::from_iter(
                ends.map(|it| (it.clone(), [&states[..], &[state(puzzle, &it)]].concat())),
            )
        };
        routes = routes.iter().flat_map(onward).collect();
        if routes.len() > 3000 {
            return None;
        }
    }
    routes.retain(|(position, _)| Game::at(puzzle, position.clone()).is_solved());
    Some(routes.into_iter().map(|(_, states)| states).collect())
}

/// The blocks that a move takes up, and those that it puts down.
fn change(before: &State, after: &State) -> [State; 2] {
    let without = |these: &State, those: &State| {
        let mut rest = these.clone();
        for block in those {
            rest.iter().position(|it| it == block).map(|index| rest.remove(index));
        }
        rest
    };
    [without(before, after), without(after, before)]
}

fn count_classes(solutions: &BTreeSet<Vec<State>>) -> usize {
    let moves =
        |states: &Vec<State>| Vec::from_iter(states.windows(2).map(|it| change(&it[0], &it[1])));
    let (mut unseen, mut classes) = (BTreeSet::from_iter(solutions.iter().map(moves)), 0);
    while let Some(first) = unseen.pop_first() {
        let mut open = vec![first];
        while let Some(solution) = open.pop() {
            for index in 1..solution.len() {
                let mut swapped = solution.clone();
                swapped.swap(index - 1, index);
                open.extend(unseen.take(&swapped));
            }
        }
        classes += 1;
    }
    classes
}

fn any_puzzle(rng: &mut Rng) -> Option<Puzzle> {
    match rng.below(6) {
        0 => groups::mixed(rng),
        1 => Some(random_conditions::any(rng, Size::new(3, 3), &[])),
        2 => Some(random_boards::cars(rng)),
        3 => Some(random_boards::sparse(rng, Size::new(4, 6), 2)),
        _ => Some(random_boards::any(rng, 4)),
    }
}

#[test]
fn the_structure_agrees_with_a_list_of_every_shortest_solution() {
    let (engine, mut merged, mut narrow) = (Engine::default(), 0, 0);
    for_all(700, |rng| {
        let Some(puzzle) = any_puzzle(rng) else { return };
        let metric =
            rng.pick(&Vec::from_iter(metrics_of(&puzzle).filter(|&it| has_graph(&puzzle, it))));
        let Some(reach) = ReachableStates::of(&puzzle, metric, 600) else { return };
        let target = random_targets::any(rng, &puzzle, &reach);
        let puzzle = puzzle.with_target(target);
        let Some(solutions) = shortest_solutions(&puzzle, metric, &reach) else { return };
        let expected = reach.optimum(&puzzle).map(|optimum| {
            let is_shared = |&moves: &u32| {
                BTreeSet::from_iter(solutions.iter().map(|it| &it[moves as usize])).len() == 1
            };
            let (classes, bottlenecks) =
                (count_classes(&solutions), Vec::from_iter((1..optimum).filter(is_shared)));
            merged += usize::from(1 < classes && classes < solutions.len());
            narrow += usize::from(!bottlenecks.is_empty());
            Structure { optimum, distinct_solutions: Some(classes.into()), bottlenecks }
        });
        let found = Structure::of(
            &puzzle,
            metric,
            StructureLimits::NONE,
            &engine.resources,
            &engine.budget,
        );
        assert_eq!(found, Ok(expected), "in {metric}{}", picture(&puzzle));
    });
    assert!(merged > 10 && narrow > 10, "{merged} and {narrow}");
}
