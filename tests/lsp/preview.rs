//! The requests that a preview makes.

use serde_json::{Value, json};

use crate::client::Client;
use crate::fixtures::assert_clean_and_formatted;

const FILE: &str = "\
puzzle \"First\"
board { A . }
target A at right

puzzle \"$0Yard\"
board { A . . / . . # }
target A at 1, 3
";
const DOWN: usize = 1;
const LEFT: usize = 2;
const RIGHT: usize = 3;

fn preview(client: &mut Client) -> Value {
    client.request("slide/preview", client.params(json!({}))).unwrap()
}

fn ask(client: &mut Client, method: &str, version: i32, steps: &[usize]) -> Result<Value, Value> {
    let file = json!({ "uri": client.uri, "version": version });
    client.request(method, json!({ "textDocument": file, "puzzle": 1, "steps": steps }))
}

#[test]
fn it_shows_the_puzzle_at_the_cursor_or_what_is_wrong_with_it() {
    let mut client = Client::with(FILE);
    let shown = preview(&mut client);
    assert_eq!((&shown["title"], &shown["puzzle"]), (&json!("Yard"), &json!(1)));
    assert_eq!(shown["board"]["methods"], json!(["optimal", "quick"]));
    assert_eq!(shown["board"]["level"]["walls"], json!([[1, 2]]));

    client.replace("1, 3", "1, 4");
    let shown = preview(&mut client);
    assert!(shown["board"].is_null() && shown["problem"] != "", "{shown}");
}

#[test]
fn it_maps_the_states() {
    let mut client = Client::with(FILE);
    let map = ask(&mut client, "slide/map", 1, &[]).unwrap();
    assert!(map["caption"].as_str().unwrap().starts_with("The start reaches 5 states."), "{map}");
    assert!(ask(&mut client, "slide/map", 0, &[]).is_err());
}

#[test]
fn it_plans_from_where_the_steps_end() {
    let mut client = Client::with(FILE);
    let plan = ask(&mut client, "slide/plan", 1, &[DOWN]).unwrap();
    assert_eq!((plan["moves"].as_array().unwrap().len(), &plan["optimal"]), (3, &json!(true)));
    assert_eq!(ask(&mut client, "slide/fewestLeft", 1, &[DOWN]).unwrap(), "Fewest left: 3.");
}

#[test]
fn it_goes_on_with_the_last_move_where_that_saves_one() {
    let rules = "board { A . . / # # # / B . . }\nmoves straight\ntarget A at right and B at right";
    let mut client = Client::with(&format!("puzzle \"First\"\n{rules}\npuzzle \"$0Two\"\n{rules}"));
    for step in [RIGHT, 4 + RIGHT] {
        assert_eq!(ask(&mut client, "slide/plan", 1, &[step]).unwrap()["moves"][0], json!([step]));
        let left = ask(&mut client, "slide/fewestLeft", 1, &[step]).unwrap();
        assert_eq!(left, "Fewest left: 1, after this move.");
    }
}

#[test]
fn illegal_steps_and_old_versions_are_refused() {
    let mut client = Client::with(FILE);
    for method in ["slide/plan", "slide/fewestLeft", "slide/insertPlayed"] {
        for (version, step, code) in [(1, LEFT, -32602), (1, 4, -32602), (0, RIGHT, -32801)] {
            assert_eq!(ask(&mut client, method, version, &[step]).unwrap_err()["code"], code);
        }
    }
}

#[test]
fn played_moves_become_a_solution_that_checks_clean() {
    let mut client = Client::with(FILE);
    client.wait_for_counts(2);
    let cases = [(&[RIGHT, RIGHT][..], false), (&[RIGHT, LEFT, RIGHT, RIGHT], true)];
    for (steps, is_by_hand) in cases {
        let edit = ask(&mut client, "slide/insertPlayed", 1, steps).unwrap();
        let text = client.edited(&edit);
        assert_eq!(text.contains("by hand"), is_by_hand, "{text}");
        assert_clean_and_formatted(&text);
    }
}

#[test]
fn unfinished_or_repeated_moves_are_not_inserted() {
    let mut client = Client::with(&format!("{FILE}solution {{ A:R2 }}\n"));
    for (steps, why) in
        [(&[RIGHT][..], "do not reach the target"), (&[RIGHT, RIGHT], "already has")]
    {
        let error = ask(&mut client, "slide/insertPlayed", 1, steps).unwrap_err();
        assert!(error["message"].as_str().unwrap().contains(why), "{error}");
    }
}

fn gesture(client: &mut Client, gesture: &Value) -> Result<Value, Value> {
    let file = json!({ "uri": client.uri, "version": 1 });
    client.request("slide/draw", json!({ "textDocument": file, "puzzle": 1, "gesture": gesture }))
}

#[test]
fn it_draws_and_says_why_it_cannot() {
    let mut client = Client::with(FILE);
    let edit = gesture(&mut client, &json!({ "kind": "draw", "cells": [[0, 1], [1, 1]] })).unwrap();
    assert!(edit.to_string().contains("board { A B . / . B # }"), "{edit}");
    let error = gesture(&mut client, &json!({ "kind": "draw", "cells": [[1, 2]] })).unwrap_err();
    assert_eq!(error["message"], "There is no room for it there.");
}

#[test]
fn it_brings_a_stale_claim_up_to_date() {
    let mut client = Client::with(&format!("{FILE}moves unit\nexpect unit 7\n"));
    let standing = ask(&mut client, "slide/standing", 1, &[]).unwrap();
    assert_eq!(standing, json!({ "headline": "2 unit moves", "isStale": true }));
    let edit = gesture(&mut client, &Value::Null).unwrap();
    assert!(edit.to_string().contains("\"newText\":\"2\""), "{edit}");
}

#[test]
fn it_offers_harder_puzzles_as_gestures_and_as_an_action() {
    let yard = FILE.replace(". . #", ". . .") + "moves unit\n";
    let mut client = Client::with(&yard);
    let best = ask(&mut client, "slide/harder", 1, &[]).unwrap()[0].take();
    assert!(best["title"].as_str().unwrap().ends_with(": 4 unit moves"), "{best}");
    let edit = gesture(&mut client, &best["gesture"]).unwrap();
    assert!(edit.to_string().contains("board { A # . / . . . }"), "{edit}");

    let action = client.action(&format!("Make it harder: {}", best["title"].as_str().unwrap()));
    assert!(client.choose(&action).unwrap().contains("board { A # . / . . . }"));
}
