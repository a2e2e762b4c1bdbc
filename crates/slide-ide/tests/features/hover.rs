use slide_ide::Hover;

use crate::fixture::{BEND, Fixture};

fn hover_in(fixture: &Fixture) -> Hover {
    fixture.ide().hover(fixture.cursor).unwrap()
}

#[track_caller]
fn assert_says(hover: &Hover, parts: &[&str]) {
    for part in parts {
        assert!(hover.markdown.contains(part), "{part:?} is not in\n{}", hover.markdown);
    }
}

#[test]
fn a_puzzle_shows_its_counts_once_its_queries_are_answered() {
    let mut fixture = Fixture::new(&format!("puzzle \"Be$0nd\"\n{BEND}"));
    let first = hover_in(&fixture);
    assert!(first.is_pending);
    assert_says(&first, &["**Bend**: searching…", "still counting…"]);

    fixture.results.answer(&first.queries);
    let last = hover_in(&fixture);
    assert!(!last.is_pending);
    assert_says(&last, &["**Bend**: solvable", "unit moves: **3**", "reachable states: **4**"]);
    assert_eq!(fixture.text_at(last.span), "puzzle \"Bend\"");
}

#[test]
fn a_move_shows_the_board_at_once_and_the_moves_left_after_a_search() {
    let mut fixture = Fixture::new(&format!("{BEND}solution {{ A:$0R A:RD }}"));
    let first = hover_in(&fixture);
    assert_says(&first, &["**After 1 unit move**", ". A .\n# # .", "Still searching"]);

    fixture.results.answer(&first.queries);
    assert_says(&hover_in(&fixture), &["Fewest left from here: **2 unit moves**"]);
}

#[test]
fn blocks_targets_and_keywords_need_no_search() {
    for (source, expected) in [
        ("board { $0a . / b . }", "interchangeable with `b`"),
        ("board { A . }\n$0target A at right", "`A` touches the right edge"),
        ("board { A . }\n$0horizontal A", "slide only left and right"),
    ] {
        let hover = hover_in(&Fixture::new(source));
        assert_says(&hover, &[expected]);
        assert!(hover.queries.is_empty() && !hover.is_pending);
    }
}

#[test]
fn a_comment_has_no_hover() {
    let fixture = Fixture::new(&format!("// a $0board\n{BEND}"));
    assert!(fixture.ide().hover(fixture.cursor).is_none());
}

#[test]
fn a_failed_search_is_not_called_undecided() {
    let mut fixture = Fixture::new(crate::fixture::BEND);
    fixture.results.fail(fixture.snapshot.check_query(0).unwrap());
    let shown = fixture.ide().hover(0).unwrap().markdown;
    assert!(
        shown.contains("a bug in slidec")
            && !shown.contains("undecided")
            && !shown.contains("least 0"),
        "{shown}"
    );
}

#[test]
fn a_default_target_is_drawn_on_the_first_board_that_uses_it() {
    let fixture = Fixture::new(
        "target A at right\npuzzle \"a\"\nboard { A. }\ntarget A at 1, 2\npuzzle \"b\"\nboard { A.. }\n",
    );
    let shown = fixture.ide().hover(0).unwrap().markdown;
    assert!(shown.contains(". . A\n") && shown.ends_with("**b**."), "{shown}");
}

#[test]
fn glides_regions_exits_and_fences_are_explained() {
    for (source, expected) in [
        ("board { $0A . }\nglide A", "glides until something stops it"),
        ("board { $0A . / . . }\nconfine A { . # / . . }", ". #\n. ."),
        ("board { $0A . }\nexit A at right", "may leave at the right edge, row 1"),
        ("board { A . }\nexit A at right\n$0target A out", "`A` has left the board"),
        ("board { A . }\nfence $0right of 1, 1", "puts a fence on the right side"),
    ] {
        assert_says(&hover_in(&Fixture::new(source)), &[expected]);
    }
}

#[test]
fn a_move_into_a_dead_end_says_so() {
    let puzzle = "board { A B }\nexit A B at top\ntarget A at right\n";
    let mut fixture = Fixture::new(&format!("{puzzle}solution {{ A:$0U }}"));
    let first = hover_in(&fixture);
    fixture.results.answer(&first.queries);
    assert_says(&hover_in(&fixture), &["dead end"]);
}

#[test]
fn a_block_is_called_idle_once_a_search_has_shown_it() {
    for (board, is_idle) in [("A b . / . . . / $0c . .", true), ("A $0b . / . . . / c . .", false)]
    {
        let mut fixture =
            Fixture::new(&format!("board {{ {board} }}\nhorizontal A\ntarget A at right"));
        let first = hover_in(&fixture);
        assert!(first.is_pending && !first.markdown.contains("idle"));
        fixture.results.answer(&first.queries);
        assert_eq!(hover_in(&fixture).markdown.contains("It is **idle**"), is_idle, "{board}");
    }
}

#[test]
fn a_block_says_what_it_waits_for_and_what_waits_for_it() {
    let text = "board { A K }\ncolour red A B\nhide B in A\nlock A until K out\nexit red at left when odd out\nexit K at right";
    let on = |word: &str| hover_in(&Fixture::new(&text.replacen(word, &format!("$0{word}"), 1)));
    assert_says(
        &on("A"),
        &["red 1×1", "is locked until `K` has left", "leaves `B` behind", "when an odd number"],
    );
    assert_says(&on("K"), &["is a key for `A`"]);
    assert_says(&on("B"), &["is hidden in `A`"]);
    assert_says(&on("red at"), &["`A` and `B`"]);
}
