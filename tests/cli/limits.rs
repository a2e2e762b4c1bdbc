//! A search that is cut short claims nothing that it has not proved.

use serde_json::json;

use crate::harness::{EASY, ENDLESS, piped};

#[test]
fn either_limit_leaves_a_puzzle_undecided() {
    for (flag, limit) in [("--time-limit 0.05", "time"), ("--memory-limit 1M", "memory")] {
        for command in ["check", "solve"] {
            let run = piped(&format!("{command} - --format json {flag}"), ENDLESS).exits(3);
            let puzzle = run.record("puzzle");
            assert_eq!((&puzzle["verdict"], &puzzle["moves"]), (&json!("undecided"), &json!({})));
            assert!(puzzle["bounds"]["unit"][0].is_u64() && puzzle["bounds"]["unit"][1].is_null());
            assert_eq!(run.codes(), ["undecided"]);
            assert!(
                run.each("diagnostic", "message")[0].starts_with(&format!("the {limit} limit"))
            );
        }
    }
}

#[test]
fn running_out_does_not_confirm_an_expectation() {
    for claim in ["unsolvable", "solvable", "unit 500", "states 5.."] {
        let run =
            piped("check - --format json --memory-limit 1M", format!("{ENDLESS}expect {claim}"));
        assert_eq!(run.exits(3).codes(), ["undecided"], "{claim}");
    }
}

#[test]
fn a_hard_puzzle_does_not_spoil_the_next() {
    let text = format!("puzzle \"hard\"\n{ENDLESS}puzzle \"easy\"\n{EASY}");
    let run = piped("check - --format json --memory-limit 1M --threads 2", text).exits(3);
    assert_eq!(run.each("puzzle", "verdict"), ["undecided", "solvable"]);
}
