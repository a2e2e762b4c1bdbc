//! One mistake gives one error, and that names its cause.

use crate::harness::{checked, plain};

#[track_caller]
fn assert_one(text: &str, code: &str, field: &str, words: &str) {
    let error = checked(text).exits(1).record("diagnostic");
    assert_eq!(error["code"], code);
    assert!(plain(&error[field]).contains(words), "{error:#}");
}

#[test]
fn lengthwise_on_many_squares() {
    let text = "board { A B / C . }\nlengthwise all\ntarget A at right";
    assert_one(text, "square-lengthwise", "message", "`A`, `B` and `C` have");
}

#[test]
fn the_target_of_another_puzzle() {
    assert_one("board { A . }\ntarget { X Y / P Q }", "target-size", "message", "2×2");
}

#[test]
fn multi_in_several_places() {
    let text = "board { A . . }\ntarget A at right\nexpect multi 2\nsolution multi { A:R2 }";
    assert_one(text, "not-a-tile-puzzle", "message", "`multi`");
}

#[test]
fn a_misspelt_allow() {
    assert_one("board { A . }\nallow no-taget", "unknown-code", "help", "`no-target`");
}

#[test]
fn a_tile_drawn_twice_side_by_side() {
    let text = "board { 1 2 3 / 4 5 . }\ntarget { 1 2 3 / 4 4 . }";
    assert_one(text, "overused-block", "message", "`4`");
}

#[test]
fn two_edges_for_a_corner() {
    let text = "board { A . / . . }\ntarget A at right and A at bottom";
    assert_one(text, "overused-block", "note", "corner");
}

#[test]
fn an_edge_behind_a_frame_of_walls() {
    assert_one("board { #### / #A.# / #### }\ntarget A at right", "unsolvable", "note", "all wall");
}

#[test]
fn a_flood_of_unknown_names_is_cut_short() {
    for statement in ["target { a b c d e f g h }", "free a b c d e f g h"] {
        let run = checked(format!("board {{ 1 2 3 4 5 6 7 . }}\n{statement}")).exits(1);
        assert_eq!(run.codes(), ["unknown-block"; 5]);
    }
}

#[test]
fn a_count_in_another_metric() {
    let text = "board { A . . }\ntarget A at right\nexpect 1";
    assert_one(text, "expectation-failed", "note", "`expect straight 1`");
}

#[test]
fn cars_without_their_rule() {
    let text = "board { X X A . / . . A . / B B . . }\ntarget X at right\nexpect 9";
    assert_one(text, "expectation-failed", "note", "`lengthwise all`");
}

#[test]
fn everyday_words() {
    assert_one("board { 1 . }\ntarget solved", "unexpected-token", "help", "`ordered`");
    for count in ["1 moves", "moves 1"] {
        let text = format!("board {{ A . }}\ntarget A at right\nexpect {count}");
        assert_one(&text, "unexpected-token", "help", "needs no `moves`");
    }
}
