//! Random mixes of fences, regions, exits, gliders and dockers.

use slide_model::{
    Cell, Game, Goal, Metric, Motion, Placement, Position, Puzzle, Requirement, Size, Statistic,
    Symmetry, Target,
};
use slide_solver::Answer::{self, Unsolvable};
use slide_solver::graph::{Analysis, Figures, GraphScope};
use slide_solver::{Limit, UnsolvableReason};

use crate::agreement::{AnswerLog, assert_agrees};
use crate::drawing::{self, picture};
use crate::engine::{Engine, metrics_of};
use crate::random_rules::{self, ALL_MOTIONS};
use crate::random_targets;
use crate::reference::{self, AllPairsDistances, ReachableStates};
use crate::rng::{Rng, for_all};

const MAX_STATES: usize = 600;

fn is_deep(answer: &Answer) -> bool {
    answer.optimum() >= Some(5)
}

fn any_size(rng: &mut Rng) -> Size {
    Size::new(rng.within(2..=4), rng.within(2..=5))
}

fn reachable(puzzle: &Puzzle) -> Option<ReachableStates> {
    ReachableStates::of(puzzle, Metric::Unit, MAX_STATES)
}

#[test]
fn mixed_rules_agree_with_plain_search() {
    let mut tally = AnswerLog::default();
    for_all(1000, |rng| {
        let (size, has_exits) = (any_size(rng), rng.one_in(2));
        let puzzle = random_rules::any(rng, size, &[], ALL_MOTIONS, has_exits);
        let Some(reach) = reachable(&puzzle) else { return };
        let target = random_targets::any(rng, &puzzle, &reach);
        tally.add(assert_agrees(&puzzle.with_target(target), &reach));
    });
    tally.assert_at_least(50, is_deep);
    tally.assert_at_least(10, |it| matches!(it, Unsolvable(UnsolvableReason::Exhausted { .. })));
}

#[test]
fn symmetric_rules_agree_with_plain_search_from_any_position() {
    let (mut tally, mut after_leaving) = (AnswerLog::default(), 0);
    for_all(1200, |rng| {
        let (rows, has_exits) = (rng.within(2..=4), rng.one_in(2));
        let size = Size::new(rows, if rng.one_in(2) { rows } else { rng.within(2..=5) });
        let all: Vec<Symmetry> = Symmetry::of(size).skip(1).collect();
        let symmetries: Vec<Symmetry> = (0..=rng.below(2)).map(|_| rng.pick(&all)).collect();
        // Now and then only the target is symmetric, so that merging mirror images would be wrong.
        let of_board = if rng.one_in(4) { &[] } else { &symmetries[..] };
        let puzzle = random_rules::any(rng, size, of_board, ALL_MOTIONS, has_exits);
        let Some(reach) = reachable(&puzzle) else { return };
        let target = match of_board {
            [] => random_targets::any(rng, &puzzle, &reach),
            _ => random_targets::symmetric(rng, &puzzle, &reach, &symmetries),
        };
        let start = reach.0[rng.below(reach.0.len() / 3 + 1)].0.clone();
        after_leaving += usize::from(start.contains(&Cell::OUT));
        let puzzle = puzzle.starting_from(start).with_target(target);
        tally.add(assert_agrees(&puzzle, &reachable(&puzzle).unwrap()));
    });
    tally.assert_at_least(20, is_deep);
    assert!(after_leaving >= 20, "only {after_leaving} started with a block out");
}

#[test]
fn clearing_the_board_agrees_with_plain_search() {
    let mut tally = AnswerLog::default();
    for_all(750, |rng| {
        let size = any_size(rng);
        let motions = if rng.one_in(3) { ALL_MOTIONS } else { &[Motion::Stepwise] };
        let puzzle = random_rules::any(rng, size, &[], motions, true);
        let Some(reach) = reachable(&puzzle) else { return };
        // The last state has as many blocks out as any, or nearly, so the target is seldom hopeless.
        let last = &reach.0[reach.0.len() - 1].0;
        let leaving = puzzle.blocks().iter().zip(last).filter(|&(block, &corner)| {
            corner == Cell::OUT || !puzzle.classes()[block.class].exits.is_empty() && rng.one_in(8)
        });
        let requirements =
            leaving.map(|(it, _)| Requirement { class: it.class, placement: Placement::Out });
        let goal = Goal { requirements: requirements.collect(), ..Goal::default() };
        tally.add(assert_agrees(&puzzle.with_target(Target { goals: vec![goal] }), &reach));
    });
    tally.assert_at_least(50, is_deep);
}

#[test]
fn graph_statistics_respect_fences_and_regions() {
    let (engine, mut compared) = (Engine::default(), 0);
    for_all(300, |rng| {
        let size = Size::new(rng.within(2..=3), rng.within(2..=4));
        let mirror = rng.pick(&Symmetry::of(size).collect::<Vec<Symmetry>>());
        let puzzle = random_rules::any(rng, size, &[mirror], &[Motion::Stepwise], false);
        let Some(all) = reference::configurations(&puzzle, 300) else { return };
        let table = AllPairsDistances::of(&puzzle, Metric::Finger, &all);
        let expected = [all.len(), table.components().len(), table.diameter() as usize];
        let found =
            [Statistic::Configurations, Statistic::Components, Statistic::Diameter(Metric::Finger)]
                .map(|statistic| engine.statistic(&puzzle, statistic));
        assert_eq!(found, expected.map(Some), "{}", picture(&puzzle));
        compared += usize::from(!puzzle.properties().is_basic && all.len() > 10);
    });
    assert!(compared >= 50, "only {compared} graphs were worth measuring");
}

#[test]
fn an_analysis_counts_the_dead_ends() {
    let (engine, mut with_dead_ends) = (Engine::default(), 0);
    for_all(400, |rng| {
        let size = any_size(rng);
        let puzzle = random_rules::any(rng, size, &[], ALL_MOTIONS, true);
        let reach = ReachableStates::of(&puzzle, Metric::Unit, 200);
        let Some(reach) = reach.filter(|_| !puzzle.is_reversible()) else { return };
        let puzzle = puzzle.clone().with_target(random_targets::any(rng, &puzzle, &reach));
        let metric = rng.pick(&metrics_of(&puzzle).collect::<Vec<Metric>>());
        let all: Vec<Position> = reach.0.into_iter().map(|(position, _)| position).collect();
        let is_solved =
            Vec::from_iter(all.iter().map(|it| Game::at(&puzzle, it.clone()).is_solved()));
        let to_goal = |row: &Vec<Option<u32>>| {
            row.iter()
                .zip(&is_solved)
                .filter_map(|(distance, &is_end)| distance.filter(|_| is_end))
                .min()
        };
        let distances = Vec::from_iter(
            AllPairsDistances::of(&puzzle, metric, &all).distances.iter().map(to_goal),
        );
        let count = |distance| distances.iter().filter(|&&it| it == distance).count() as u32;
        let layers = Vec::from_iter((0..).map(|it| count(Some(it))).take_while(|&it| it > 0));

        let found = Analysis::of(
            &puzzle,
            metric,
            GraphScope::Whole,
            Figures::ALL,
            &engine.resources,
            &engine.budget,
        );
        let shown = format!("{metric} {}", picture(&puzzle));
        assert_eq!(
            (found.states, found.dead_ends),
            (Some(all.len().into()), Some(count(None))),
            "{shown}"
        );
        assert_eq!((found.components, found.extremal_pairs), (None, None), "{shown}");
        let found = found.goal_distances.unwrap().map(|it| (it.optimum, it.layers));
        assert_eq!(found, distances[0].map(|optimum| (optimum, layers)), "{shown}");
        with_dead_ends += usize::from(distances[0].is_some() && count(None) > 0);
    });
    assert!(with_dead_ends >= 50, "only {with_dead_ends} had dead ends");
}

#[test]
fn threads_and_memory_never_change_a_route_of_glides() {
    let gliders = drawing::puzzle_with(
        "a..#...b/......../.#....../....c..#/#......./....#.../..d...../e....#..",
        "......../......../......../...ab.../...c..../......../......../........",
        |class| class.motion = Motion::Glide,
    );
    let settled = Engine::default().route(&gliders, Metric::Unit);
    assert!(settled.optimum() >= Some(10), "{settled:?}");
    assert_eq!(Engine::new(3, 1 << 29).route(&gliders, Metric::Unit), settled);
    let limited = Engine::new(2, 1 << 18).count(&gliders, Metric::Unit);
    assert_eq!(limited.limit(), Some(Limit::Memory));
    assert!(limited.bounds().unwrap().lower <= settled.optimum().unwrap());
}
