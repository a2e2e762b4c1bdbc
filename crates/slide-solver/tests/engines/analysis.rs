//! Compares every statistic of an analysis with a search from every state.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use slide_model::{Game, Metric, Position, Puzzle, PuzzleSymmetry, Size, Symmetry, Terrain};
use slide_solver::Limit;
use slide_solver::graph::{
    Analysis, ConfigurationCount, ExtremalPairs, Figures, GoalDistances, GraphScope,
};

use crate::drawing::{self, picture};
use crate::engine::{Engine, metrics_of};
use crate::reference::{self, AllPairsDistances, ReachableStates};
use crate::rng::{Rng, for_all};
use crate::{random_boards, random_targets};

fn analysis(engine: &Engine, puzzle: &Puzzle, metric: Metric, scope: GraphScope) -> Analysis {
    Analysis::of(puzzle, metric, scope, Figures::ALL, &engine.resources, &engine.budget)
}

fn any_board(rng: &mut Rng) -> Puzzle {
    match rng.below(6) {
        0 => random_boards::tiles(rng),
        1 | 2 => random_boards::any(rng, 4),
        _ => {
            let size = Size::new(rng.within(2..=3), rng.within(2..=4));
            let mirror = rng.pick(&Symmetry::of(size).collect::<Vec<Symmetry>>());
            random_boards::with_symmetries(rng, size, &[mirror])
        }
    }
}

#[test]
fn an_analysis_agrees_with_a_search_from_every_state() {
    let (mut merged, mut harder) = (0, 0);
    for_all(400, |rng| {
        let puzzle = any_board(rng);
        let Some(all) = reference::configurations(&puzzle, 400) else { return };
        let reach = ReachableStates::of(&puzzle, Metric::Unit, usize::MAX).unwrap();
        let target = random_targets::any(rng, &puzzle, &reach);
        let puzzle = puzzle.with_target(target);
        let reachable = reach.0.into_iter().map(|(position, _)| position).collect();
        let metric = rng.pick(&metrics_of(&puzzle).collect::<Vec<Metric>>());
        for (scope, all) in [(GraphScope::Whole, all), (GraphScope::Reachable, reachable)] {
            let all: Vec<Position> =
                all.iter().map(|position| puzzle.canonical(position)).collect();
            let case =
                Case { table: AllPairsDistances::of(&puzzle, metric, &all), puzzle: &puzzle, all };
            let found = analysis(&Engine::default(), &puzzle, metric, scope);
            let shown = format!("{metric} {scope:?} {}", picture(&puzzle));
            case.assert_sizes(&found, &shown);
            let extremal_pairs = found.extremal_pairs.unwrap();
            case.assert_extremes(&extremal_pairs, &shown);
            merged +=
                usize::from(extremal_pairs.symmetries.len() > 1 && extremal_pairs.pairs.len() > 1);
            let goal_distances = found.goal_distances.unwrap();
            case.assert_goal_distances(goal_distances.as_ref(), &shown);
            harder += usize::from(goal_distances.is_some_and(|it| it.hardest_optimum > it.optimum));
        }
    });
    assert!(merged >= 30 && harder >= 30, "only {merged} and {harder} were worth comparing");
}

struct Case<'a> {
    puzzle: &'a Puzzle,
    all: Vec<Position>,
    table: AllPairsDistances,
}

impl Case<'_> {
    fn number(&self, position: &Position) -> Option<usize> {
        let position = self.puzzle.canonical(position);
        self.all.iter().position(|other| *other == position)
    }

    fn start(&self) -> usize {
        self.number(self.puzzle.start()).unwrap()
    }

    fn assert_sizes(&self, found: &Analysis, shown: &str) {
        let mut sizes = self.table.components();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        let counted = sizes.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)).collect();
        let states = self.table.distances[self.start()].iter().flatten().count();
        assert_eq!(
            found.configurations,
            Some(ConfigurationCount::Exactly(self.all.len().into())),
            "{shown}"
        );
        assert_eq!(found.component_sizes, Some(counted), "{shown}");
        assert_eq!(found.components, Some(sizes.len().into()), "{shown}");
        assert_eq!((&found.states, found.limit), (&Some(states.into()), None), "{shown}");
    }

    fn assert_extremes(&self, found: &ExtremalPairs, shown: &str) {
        let diameter = self.table.diameter();
        let images = |reflection: &PuzzleSymmetry| -> Option<Vec<usize>> {
            self.all.iter().map(|at| self.number(&reflection.apply(self.puzzle, at))).collect()
        };
        let maps: Vec<Vec<usize>> =
            PuzzleSymmetry::all(self.puzzle).iter().filter_map(images).collect();
        let class =
            |[a, b]: [usize; 2]| maps.iter().flat_map(|m| [[m[a], m[b]], [m[b], m[a]]]).min();
        let every_pair = (0..self.all.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
        let extremal = every_pair.filter(|&[a, b]| self.table.distances[a][b] == Some(diameter));
        let classes: BTreeSet<_> = extremal.map(class).collect();

        let numbered = |pair: &[Position; 2]| pair.each_ref().map(|end| self.number(end).unwrap());
        let listed: BTreeSet<_> = found.pairs.iter().map(numbered).map(class).collect();
        assert_eq!((found.diameter, listed.len()), (diameter, found.pairs.len()), "{shown}");
        assert_eq!(listed.len(), classes.len().min(1000), "{shown}");
        assert_eq!(found.has_more_pairs, classes.len() > 1000, "{shown}");
        assert!(listed.is_subset(&classes), "{shown}");
    }

    fn assert_goal_distances(&self, found: Option<&GoalDistances>, shown: &str) {
        let game = |vertex: usize| Game::at(self.puzzle, self.all[vertex].clone());
        let (distances, start) = (&self.table.distances, self.start());
        let component: Vec<usize> =
            (0..self.all.len()).filter(|&v| distances[start][v].is_some()).collect();
        let solved: Vec<usize> =
            component.iter().copied().filter(|&v| game(v).is_solved()).collect();
        assert_eq!(found.is_some(), !solved.is_empty(), "{shown}");
        let Some(found) = found else { return };
        let to_goal =
            |vertex: usize| solved.iter().filter_map(|&end| distances[vertex][end]).min().unwrap();

        let mut nearest_first = component.clone();
        nearest_first.sort_by_key(|&vertex| to_goal(vertex));
        let layers =
            nearest_first.chunk_by(|&a, &b| to_goal(a) == to_goal(b)).map(|it| it.len() as u32);
        assert_eq!((&found.layers, found.optimum), (&layers.collect(), to_goal(start)), "{shown}");

        let mut routes = vec![BigUint::ZERO; self.all.len()];
        for &vertex in &nearest_first {
            let nearer = self.table.neighbours[vertex]
                .iter()
                .filter(|&&next| to_goal(next) < to_goal(vertex));
            routes[vertex] =
                nearer.map(|&next| &routes[next]).sum::<BigUint>() + u8::from(to_goal(vertex) == 0);
        }
        assert_eq!(found.optimal_solutions, routes[start], "{shown}");

        let board = self.puzzle.board();
        let is_drawable = |&vertex: &usize| {
            let mut gates = board.open_cells().filter(|&cell| board.terrain(cell) == Terrain::Gate);
            vertex == start || gates.all(|cell| game(vertex).occupant(cell).is_none())
        };
        let hardest = self.number(&found.hardest_start).filter(is_drawable).map(to_goal);
        assert_eq!(
            hardest,
            component.iter().copied().filter(is_drawable).map(to_goal).max(),
            "{shown}"
        );
        assert_eq!(hardest, Some(found.hardest_optimum), "{shown}");
    }
}

#[test]
fn threads_and_memory_never_change_an_analysis() {
    let klotski = drawing::puzzle("ARRB/ARRB/CHHD/CabD/c..d", "..../..../..../.RR./.RR.");
    let settled = analysis(&Engine::default(), &klotski, Metric::Unit, GraphScope::Whole);
    assert_eq!(
        settled.extremal_pairs.as_ref().map(|it| (it.diameter, it.pairs.len())),
        Some((190, 2))
    );
    assert_eq!(
        analysis(&Engine::new(5, 1 << 30), &klotski, Metric::Unit, GraphScope::Whole),
        settled
    );
    for bytes in [0, 1 << 20, 3 << 20] {
        let limited = analysis(&Engine::new(2, bytes), &klotski, Metric::Unit, GraphScope::Whole);
        assert_eq!((limited.limit, limited.extremal_pairs), (Some(Limit::Memory), None));
    }
}
