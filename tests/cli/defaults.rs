//! The statements above the first puzzle.

use serde_json::json;

use crate::harness::checked;

#[test]
fn a_puzzle_replaces_some_defaults_and_adds_to_others() {
    let run = checked(
        r#"board { A . . . }
target A at right
moves unit
author "Ada"
tag shared
puzzle "inherits"
puzzle "replaces"
target A at 1, 3
moves straight
author "Bo"
puzzle "adds"
or target A at 1, 2
tag own
"#,
    );
    assert!(run.is_clean(), "{run:#?}");
    let shown =
        |puzzle: &serde_json::Value| json!([puzzle["moves"], puzzle["author"], puzzle["tags"]]);
    assert_eq!(
        run.records("puzzle").iter().map(shown).collect::<Vec<_>>(),
        [
            json!([{ "unit": 3 }, "Ada", ["shared"]]),
            json!([{ "straight": 1 }, "Bo", ["shared"]]),
            json!([{ "unit": 1 }, "Ada", ["shared", "own"]]),
        ]
    );
}

#[test]
fn a_puzzles_all_outranks_a_default_list() {
    let run = checked(
        r#"board { A . }
target A at right
vertical A
puzzle "locked"
expect unsolvable
puzzle "freed"
free all
"#,
    );
    assert_eq!(run.exits(0).each("puzzle", "verdict"), ["unsolvable", "solvable"]);
}

#[test]
fn a_default_expectation_is_judged_for_each_puzzle() {
    let text = "target A at right\nexpect 1\npuzzle \"a\"\nboard { A.. }\npuzzle \"b\"\nboard { A. }\npuzzle \"c\"\nboard { A... }\n";
    assert_eq!(checked(text).exits(1).each("diagnostic", "puzzle"), ["a", "c"]);
}

#[test]
fn a_mistake_in_a_default_is_reported_once() {
    let run = checked("board { A . / . }\npuzzle \"a\"\npuzzle \"b\"\n").exits(1);
    assert_eq!(run.codes(), ["ragged-row"]);
    assert_eq!(run.each("puzzle", "verdict"), ["invalid", "invalid"]);
}

#[test]
fn a_default_that_nobody_uses_is_a_warning_unless_allowed() {
    let text =
        "moves finger\nfree A Z\npuzzle \"a\"\nboard { A . }\ntarget A at right\nmoves unit\n";
    let run = checked(text).exits(0);
    assert_eq!(run.codes(), ["unused-default", "unused-default"]);
    assert_eq!(run.each("diagnostic", "column"), ["1", "8"]);
    assert!(checked(format!("allow unused-default\n{text}")).is_clean());
}

#[test]
fn a_default_hole_that_no_block_drops_into_is_not_called_unused() {
    let run = checked("hole Z at 1, 2\npuzzle \"a\"\nboard { A . . / . . . }\ntarget A at 1, 3\n");
    assert_eq!(run.each("diagnostic", "message"), ["no puzzle uses this default for `Z`"]);
}

#[test]
fn an_unused_default_gate_is_not_offered_for_removal() {
    let text = "gate Z\npuzzle \"a\"\nboard { A . / - . }\ntarget A at right\n";
    let run = checked(text).exits(0);
    assert_eq!(run.codes(), ["unused-default"]);
    assert_eq!(crate::harness::after_each_fix(text, &run.record("diagnostic")), [""; 0]);
}

#[test]
fn a_line_that_points_at_a_default_names_its_puzzle() {
    let text =
        "target A at right\npuzzle \"One\"\nboard { A # . }\npuzzle \"Two\"\nboard { A . . }\n";
    for format in ["concise", "github"] {
        let lines =
            crate::harness::piped(&format!("check - --format {format}"), text).exits(1).stdout;
        assert!(lines.contains("(in puzzle \"One\")") && !lines.contains("Two"), "{lines}");
    }
}
