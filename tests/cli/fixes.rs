//! A fix mends the whole of its mistake, and touches nothing else.

use crate::harness::{EASY, Folder, after_each_fix, checked, piped};

#[track_caller]
fn assert_fixed(text: &str, wanted: &str) {
    assert_eq!(after_each_fix(text, &checked(text).record("diagnostic"))[0], wanted);
    let run = checked(wanted);
    assert!(run.is_clean(), "{}", run.stdout);
}

#[test]
fn a_name_is_corrected_wherever_it_stands() {
    let text = "board { Q . }\nfree q\ntarget { . q }\nor target q at right\n";
    assert_fixed(text, &text.replace('q', "Q"));
}

#[test]
fn another_notations_gap_is_rewritten_in_the_target_too() {
    for gap in ["x", "*", "00", "4"] {
        let text = format!("board {{ 1 2 / {gap} 3 }}\ntarget {{ 1 2 / 3 {gap} }}\n");
        assert_fixed(&text, "board { 1 2 / . 3 }\ntarget { 1 2 / 3 _ }\n");
    }
}

#[test]
fn cells_that_run_together_are_parted_in_every_row() {
    let fixed = "board { A B . / C D . / E F . }\ntarget { . A B / . C D / . E F }\n";
    assert_fixed("board { A B . / C D . / E F . }\ntarget { . AB / . CD / . EF }\n", fixed);
    assert_fixed("board { A B . / C D . / E F . }\ntarget { . A B / . CD / . EF }\n", fixed);
}

#[test]
fn an_unused_name_goes_with_its_separator() {
    let with =
        |names: &str| format!("free {names}\npuzzle \"a\"\nboard {{ AB. }}\ntarget B at right\n");
    for (names, left) in [("Z,A", "A"), ("A, Z", "A"), ("A Z,B", "A B"), ("A, Z, B", "A, B")] {
        assert_fixed(&with(names), &with(left));
    }
}

#[test]
fn three_targets_are_joined_at_once() {
    assert_fixed(
        "board { A B / C . }\ntarget A at top\ntarget B at right\ntarget C at right\n",
        "board { A B / C . }\ntarget A at top and B at right and C at right\n",
    );
}

#[test]
fn by_hand_keeps_the_metric_and_the_comments() {
    for header in ["solution", "solution straight"] {
        let with = |by: &str| format!("{EASY}{header}{by} // scenic\n{{ A:R A:L A:R2 }}\n");
        assert_fixed(&with(""), &with(" by hand"));
    }
}

#[test]
fn moves_of_the_gap_are_turned_round() {
    let with = |moves: &str| {
        format!("board {{ 4 1 2 / 5 . 3 }}\ntarget ordered\nsolution {{ {moves} }}\n")
    };
    assert_fixed(&with("L U R2 D"), &with("R D L2 U"));
}

#[test]
fn a_bar_is_offered_as_a_row_end_and_as_a_fence_and_neither_is_applied() {
    let text = "board { A . | . / . . | . }\ntarget A at bottom\n";
    let fixed = after_each_fix(text, &checked(text).records("diagnostic")[0]);
    assert_eq!(fixed.len(), 2);
    assert!(fixed[0].contains("A . / ."), "{}", fixed[0]);
    let run = piped("check - --format json --stats", &fixed[1]).exits(0);
    assert_eq!(run.record("puzzle")["states"], "4", "{}", fixed[1]);
    let folder = Folder::new().with("a.slide", text);
    folder.run("check --fix a.slide").exits(1);
    assert_eq!(folder.text("a.slide"), text);
}
