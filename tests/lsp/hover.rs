//! Every kind of hover.

use insta::assert_snapshot;
use serde_json::Value;

use crate::client::Client;
use crate::fixtures::{CORNER, TOO_HARD};
use crate::text::ENCODINGS;
use crate::wire::eventually;

const YARD: &str = "\
puzzle \"The *yard*\"
author \"Nobody\"
tag small
board {
  🚗 🚗 b .
  L  .  c .
  L  L  # -
}
horizontal 🚗
gate b
target 🚗 at right
or target b at 3, 4
solution { c:R b:D 🚗:R2 }
";

/// The hover at each place, which must be the same in either encoding.
fn hovers(source: &str, places: &[&str]) -> String {
    let [first, second] = ENCODINGS.map(|encoding| {
        let mut client = Client::with_encoding(encoding, source);
        let show = |place: &&str| format!("──── {place}\n{}\n", client.go_to(place).final_hover());
        places.iter().map(show).collect::<String>()
    });
    assert_eq!(first, second);
    first
}

#[test]
fn on_a_puzzle() {
    let others =
        "puzzle \"Stuck\"\nboard { a b . }\ntarget { . b a }\npuzzle \"Idle\"\nboard { a . }\n";
    assert_snapshot!(hovers(&format!("{YARD}{others}"), &["yard", "board", "Stuck", "Idle"]));
}

#[test]
fn on_a_block() {
    assert_snapshot!(hovers(YARD, &["🚗 b", "b .", "L  L", "🚗 at"]));
}

#[test]
fn on_one_of_several_tiles() {
    assert_snapshot!(hovers(
        "board { o o . / A p . }\ntiles o\ntarget A at right\n",
        &["o o", "o ."]
    ));
}

#[test]
fn on_a_target() {
    let pattern = "puzzle \"Pair\"\nboard { A . B }\ntarget anywhere { A B }\n";
    assert_snapshot!(hovers(&format!("{YARD}{pattern}"), &["target", "target anywhere"]));
}

#[test]
fn on_a_move() {
    assert_snapshot!(hovers(YARD, &["c:R", ":D", "R2"]));
}

#[test]
fn on_a_keyword() {
    assert_snapshot!(hovers(
        &format!("moves finger\n{YARD}"),
        &["finger", "horizontal", "right", "solution"]
    ));
}

#[test]
fn while_searching_it_says_so_and_gives_what_is_known() {
    let mut client = Client::with(&format!("{TOO_HARD}solution {{ E:R }}\n"));
    client.progress_of("Endless");
    let hover = client.hover();
    for part in ["**Endless**: searching…", "6×8 board", "Still searching: depth"] {
        assert!(hover.contains(part), "{hover}");
    }
    let hover = client.go_to("E:R").hover();
    assert!(hover.contains("C D . E . .") && hover.contains("Still searching"), "{hover}");
    assert!(client.go_to("E...").hover().contains("`E:R`"));
    assert!(client.go_to("target").hover().starts_with("**Solved when**"));
}

#[test]
fn there_is_none_on_a_comment() {
    assert_eq!(Client::with(&format!("{CORNER}// the $0board\n")).ask("hover"), Value::Null);
}

#[test]
fn a_board_too_big_for_a_proof_shows_bounds() {
    let tiles = |row: i32| (1..=6).map(move |column| (row * 6 - column).to_string());
    let rows: Vec<String> =
        (1..=6).rev().map(|row| tiles(row).collect::<Vec<_>>().join(" ")).collect();
    let board = rows.join(" / ").replace("35 34", "34 35");
    let mut client = Client::with(&format!("$0board {{ {board} }}\ntarget ordered\n"));
    eventually(|| client.ask("inlayHint").to_string().contains("between").then_some(()));
    let hover = client.hover();
    assert!(hover.contains("solvable") && hover.contains("unit moves: **between"), "{hover}");
}
