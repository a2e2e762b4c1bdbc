use slide_ide::SearchResults;
use slide_ide::play::Play;
use slide_ide::preview::preview;

use crate::fixture::{BEND, Fixture};

const DOWN: usize = 1;
const RIGHT: usize = 3;

#[test]
fn the_puzzle_at_the_cursor_is_shown_unless_it_is_invalid() {
    let fixture = Fixture::new(&format!("puzzle \"Empty\"\npuzzle \"Bend\"\n$0{BEND}"));
    let shown = preview(&fixture.snapshot, fixture.cursor).unwrap();
    assert_eq!((shown.puzzle, shown.title.as_str()), (1, "Bend"));
    let board = shown.board.unwrap();
    assert_eq!((board.metric, board.methods[0]), ("unit", "optimal"));
    assert_eq!(board.level.columns, 3);
    assert!(preview(&fixture.snapshot, 0).unwrap().board.is_err());
}

#[test]
fn the_plan_starts_where_the_played_steps_end() {
    let mut fixture = Fixture::new(BEND);
    let play = Play::new(&fixture.snapshot, 0, &[RIGHT], None).unwrap();
    let queries = [play.plan_query(), play.fewest_left_query()];
    fixture.results.answer(&queries);
    let findings = fixture.results.findings(queries[0].puzzle_id);
    assert_eq!(play.plan(&findings).unwrap()["moves"], serde_json::json!([[RIGHT], [DOWN]]));
    assert_eq!(play.fewest_left(&findings), "Fewest left: 2.");
}

#[test]
fn illegal_steps_are_refused() {
    assert!(Play::new(&Fixture::new(BEND).snapshot, 0, &[DOWN], None).is_none());
}

#[test]
fn played_steps_are_marked_by_hand_until_they_are_known_to_be_optimal() {
    let mut fixture = Fixture::new(BEND);
    let play = Play::new(&fixture.snapshot, 0, &[RIGHT, RIGHT, DOWN], None).unwrap();
    let inserted = |it: &Fixture| play.insert_as_solution(&it.snapshot, &it.results).unwrap().text;
    assert!(inserted(&fixture).contains("by hand"));
    fixture.check();
    assert!(!inserted(&fixture).contains("by hand"));
}
