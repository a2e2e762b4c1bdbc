use std::collections::{HashSet, VecDeque};

use slide_ide::{OnwardSearch, SearchResults};
use slide_model::{Game, Metric, Route, Step};

use crate::fixture::{BEND, Fixture};

const DOWN: usize = 1;
const RIGHT: usize = 3;

fn searched(fixture: &mut Fixture, mut onward: OnwardSearch) -> OnwardSearch {
    while let Some(query) = onward.query() {
        fixture.results.answer(std::slice::from_ref(&query));
        onward.record(fixture.results.findings(query.puzzle_id));
    }
    onward
}

#[test]
fn the_puzzle_at_the_cursor_is_shown_unless_it_is_invalid() {
    let fixture = Fixture::new(&format!("puzzle \"Empty\"\npuzzle \"Bend\"\n$0{BEND}"));
    let shown = fixture.ide().preview(fixture.cursor).unwrap();
    assert_eq!((shown.puzzle, shown.title.as_str()), (1, "Bend"));
    let board = shown.board.unwrap();
    assert_eq!((board.metric, board.methods[0]), ("unit", "optimal"));
    assert_eq!(board.level.columns, 3);
    assert!(fixture.ide().preview(0).unwrap().board.is_err());
}

#[test]
fn the_plan_starts_where_the_played_steps_end() {
    let mut fixture = Fixture::new(BEND);
    let play = fixture.ide().play(0, &[RIGHT], None).unwrap();
    let plan = serde_json::json!(play.plan(&searched(&mut fixture, play.plan_searches())).unwrap());
    assert_eq!(plan["moves"], serde_json::json!([[RIGHT], [DOWN]]));
    let count = searched(&mut fixture, play.fewest_left_searches());
    assert_eq!(count.fewest_left(), "Fewest left: 2.");
}

/// The fewest moves that end the game, by a plain search in which a joining step is free.
fn fewest_to_add(game: Game, last: Option<Step>, metric: Metric) -> Option<u32> {
    let (mut queue, mut seen) = (VecDeque::from([(0, game, last)]), HashSet::new());
    while let Some((moves, game, last)) = queue.pop_front() {
        if game.is_solved() {
            return Some(moves);
        }
        if !seen.insert((game.position().clone(), last.map(Step::number))) {
            continue;
        }
        for step in game.legal_steps() {
            let mut next = game.clone();
            next.play(step).unwrap();
            match last.is_some_and(|last| metric.joins(last, step)) {
                true => queue.push_front((moves, next, Some(step))),
                false => queue.push_back((moves + 1, next, Some(step))),
            }
        }
    }
    None
}

#[test]
fn moves_played_and_fewest_left_make_the_best_total_after_any_three_steps() {
    let blocks = "board { A . . / B # . / . . . }\ntarget A at 3, 3 and B at 1, 2";
    let exits = "board { A . . / . B . }\nexit A at right 2\nglide B\ntarget A out and B at 1, 1";
    let tiles = "board { 4 1 2 / . 5 3 }\ntarget ordered";
    for (text, metric) in [
        (blocks, Metric::Unit),
        (blocks, Metric::Straight),
        (blocks, Metric::Finger),
        (exits, Metric::Straight),
        (exits, Metric::Finger),
        (tiles, Metric::Finger),
        (tiles, Metric::Multi),
    ] {
        let mut fixture = Fixture::new(&format!("{text}\nmoves {metric}"));
        let start = fixture.ide().play(0, &[], None).expect(text);
        let puzzle = start.plan_searches().query().unwrap().puzzle.clone();
        let mut routes = vec![Vec::new()];
        while let Some(steps) = routes.pop() {
            let (played, context) =
                (Route::new(steps.clone()), format!("{metric} {text} {steps:?}"));
            let game = played.play(&puzzle).unwrap();
            if steps.len() < 3 {
                routes.extend(game.legal_steps().map(|step| [&steps[..], &[step]].concat()));
            }
            let numbers = Vec::from_iter(steps.iter().copied().map(Step::number));
            let play = fixture.ide().play(0, &numbers, None).unwrap();
            let sentence = searched(&mut fixture, play.fewest_left_searches()).fewest_left();
            let plan = play.plan(&searched(&mut fixture, play.plan_searches()));
            let Some(left) = fewest_to_add(game, steps.last().copied(), metric) else {
                assert!(plan.is_none() && !sentence.contains("Fewest"), "{context}");
                continue;
            };
            let count = sentence.replace(", after this move", "");
            assert_eq!(count, format!("Fewest left: {left}."), "{context}");

            let plan = serde_json::json!(plan.unwrap());
            let moves: Vec<Vec<usize>> = serde_json::from_value(plan["moves"].clone()).unwrap();
            let rest = moves.concat().into_iter().map(Step::from_number);
            let whole = Route::new(steps.into_iter().chain(rest).collect());
            assert_eq!(whole.replay(&puzzle), Ok(()), "{context}");
            assert_eq!(whole.length(metric), played.length(metric) + left, "{context}");
            assert_eq!(plan["optimal"], true, "{context}");
        }
    }
}

#[test]
fn a_move_whose_ends_are_not_all_searched_gives_bounds() {
    let text = "board { A . . / # # # / B . . }\nmoves straight\ntarget A at right";
    let mut fixture = Fixture::new(text);
    let play = fixture.ide().play(0, &[4 + RIGHT], None).unwrap();
    let mut onward = play.fewest_left_searches();
    let here = [onward.query().unwrap()];
    fixture.results.answer(&here);
    onward.record(fixture.results.findings(here[0].puzzle_id));
    onward.record(Default::default());
    assert!(onward.query().is_none());
    assert_eq!(onward.fewest_left(), "Fewest left: at most 1.");
}

#[test]
fn illegal_steps_are_refused() {
    assert!(Fixture::new(BEND).ide().play(0, &[DOWN], None).is_none());
}

#[test]
fn played_steps_are_marked_by_hand_until_they_are_known_to_be_optimal() {
    let mut fixture = Fixture::new(BEND);
    let play = fixture.ide().play(0, &[RIGHT, RIGHT, DOWN], None).unwrap();
    let inserted = |it: &Fixture| play.insert_as_solution(&it.snapshot, &it.results).unwrap().text;
    assert!(inserted(&fixture).contains("by hand"));
    fixture.check();
    assert!(!inserted(&fixture).contains("by hand"));
}
