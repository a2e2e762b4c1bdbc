//! Asserts that the solver agrees with the reference search.

use slide_model::{Metric, Puzzle, Statistic};
use slide_solver::{Answer, Findings, Question, Thresholds, UnsolvableReason};

use crate::drawing::picture;
use crate::engine::{Engine, metrics_of};
use crate::large_searches::LOOKING_AHEAD;
use crate::reference::{ReachableStates, fewest_pushes};

/// Compares the general engine and the fastest one that applies. Returns the latter's answer in `unit`.
pub fn assert_agrees(puzzle: &Puzzle, by_unit: &ReachableStates) -> Answer {
    let optimum = |metric| match metric {
        Metric::Unit => by_unit.optimum(puzzle),
        Metric::Pushes => fewest_pushes(puzzle),
        _ => ReachableStates::of(puzzle, metric, by_unit.0.len()).unwrap().optimum(puzzle),
    };
    let optima = Vec::from_iter(metrics_of(puzzle).map(|metric| (metric, optimum(metric))));
    assert_finds(&puzzle.clone().without_shortcuts(), by_unit.0.len(), &optima);
    assert_finds(puzzle, by_unit.0.len(), &optima)
}

/// Compares verdicts, counts, routes and states in every metric.
fn assert_finds(puzzle: &Puzzle, states: usize, optima: &[(Metric, Option<u32>)]) -> Answer {
    let (engine, shown) = (Engine::default(), picture(puzzle));
    assert_eq!(engine.statistic(puzzle, Statistic::States), Some(states), "{shown}");
    let mut together = Findings::default();
    for &(metric, optimum) in optima {
        slide_solver::search(
            puzzle,
            Question::Moves(metric),
            &mut together,
            &engine.resources,
            &engine.budget,
        );
        let routed = engine.route(puzzle, metric);
        for answer in [&engine.count(puzzle, metric), &routed, together.count(metric).unwrap()] {
            assert_eq!((answer.optimum(), answer.limit()), (optimum, None), "{metric} {shown}");
            assert_eq!(matches!(answer, Answer::Unsolvable(_)), optimum.is_none(), "{shown}");
            if let Answer::Unsolvable(UnsolvableReason::Exhausted { states: Some(seen) }) = *answer
            {
                assert_eq!(seen, states as u64, "{metric} {shown}");
            }
        }
        if puzzle.allows_shortcuts() && puzzle.properties().blocks_only_obstruct {
            let pruned = Engine::default().with(LOOKING_AHEAD).route(puzzle, metric);
            assert_eq!(pruned, routed, "{metric} {shown}");
            let with_few =
                Engine::default().with(Thresholds { many_blocks: 0, ..Thresholds::USUAL });
            let answer = with_few.route(puzzle, metric);
            assert_eq!((answer.optimum(), answer.limit()), (optimum, None), "{metric} {shown}");
        }
        let replayed = routed.route().map(|route| (route.replay(puzzle), route.length(metric)));
        assert_eq!(replayed, optimum.map(|length| (Ok(()), length)), "{metric} {shown}");
        assert_quick_agrees(&engine.quick(puzzle, metric), puzzle, metric, optimum);
    }
    together.count(Metric::Unit).unwrap().clone()
}

fn assert_quick_agrees(answer: &Answer, puzzle: &Puzzle, metric: Metric, optimum: Option<u32>) {
    let shown = picture(puzzle);
    match (answer, optimum) {
        (Answer::Unsolvable(_), None) => {}
        (Answer::Solvable { bounds, route: Some(route), limit: None }, Some(optimum)) => {
            assert_eq!(route.replay(puzzle), Ok(()), "{metric} {shown}");
            assert_eq!(bounds.upper, Some(route.length(metric)), "{metric} {shown}");
            assert!((bounds.lower..=route.length(metric)).contains(&optimum), "{metric} {shown}");
        }
        _ => panic!("{answer:?} for an optimum of {optimum:?} in {metric} {shown}"),
    }
}

/// The answers that a property test has met. A property that meets only trivial puzzles proves
/// nothing, so tests assert that enough answers were of each kind.
#[derive(Debug, Default)]
pub struct AnswerLog(Vec<Answer>);

impl AnswerLog {
    pub fn add(&mut self, answer: Answer) {
        self.0.push(answer);
    }

    #[track_caller]
    pub fn assert_at_least(&self, minimum: usize, kind: impl Fn(&Answer) -> bool) {
        let found = self.0.iter().filter(|answer| kind(answer)).count();
        assert!(found >= minimum, "only {found} of {} puzzles were of this kind", self.0.len());
    }
}
