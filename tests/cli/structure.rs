//! Distinct solutions and bottlenecks, in `analyze`, `expect` and `generate`.

use serde_json::{Value, json};

use crate::harness::{EASY, KLOTSKI, UNSOLVABLE, checked, piped};

const PIANO: &str = "board { PPa. / PPb. / .cSS }\ntarget P at 2, 3\n";
const RUSH_HOUR: &str = include_str!("../../examples/rush-hour.slide");

fn target(flags: &str, puzzle: &str) -> Value {
    piped(&format!("analyze - --format json {flags}"), puzzle).exits(0).record("analysis")["target"]
        .take()
}

#[test]
fn known_puzzles_have_their_known_structure() {
    for (puzzle, metric, moves, distinct, bottlenecks) in [
        (PIANO, "finger", 12, "2", Vec::from_iter(2..=11)),
        (PIANO, "unit", 18, "4", vec![2, 3, 4, 16, 17]),
        (RUSH_HOUR, "straight", 25, "36", vec![]),
        (KLOTSKI, "finger", 81, "8", vec![]),
    ] {
        let expected =
            json!({ "moves": moves, "distinct_solutions": distinct, "bottlenecks": bottlenecks });
        assert_eq!(target(&format!("--only structure --metric {metric}"), puzzle), expected);
    }
    assert_eq!(target("", PIANO)["distinct_solutions"], "4");
    assert_eq!(target("--only structure", UNSOLVABLE), Value::Null);
    assert!(piped("analyze -", PIANO).stdout.contains("after moves 2 to 4, 16 and 17."));
}

#[test]
fn only_the_states_within_the_optimum_are_needed() {
    let near = "board { 1 2 3 4 / 5 6 7 8 / 9 10 . 11 / 13 14 15 12 }\ntarget ordered";
    assert_eq!(target("--only structure --memory-limit 16M", near)["bottlenecks"], json!([1]));
}

#[test]
fn a_count_may_exceed_any_machine_word() {
    let rows = ["A".to_owned() + &".".repeat(40)].into_iter().chain(vec![".".repeat(41); 40]);
    let field = format!("board {{ {} }}\ntarget A at 41, 41", Vec::from_iter(rows).join(" / "));
    // The ways across a square of 40 steps are the central binomial coefficient of 80.
    assert_eq!(
        target("--only structure", &field)["distinct_solutions"],
        "107507208733336176461620"
    );
}

#[test]
fn expect_claims_the_distinct_solutions_in_the_puzzles_own_metric() {
    let run = checked(format!("{PIANO}moves finger\nexpect solutions 2")).exits(0);
    assert_eq!(run.record("puzzle")["distinct_solutions"], "2");
    assert!(checked(format!("{UNSOLVABLE}expect unsolvable, solutions 0")).is_clean());
    for (text, code) in [
        (format!("{PIANO}expect solutions 2"), "expectation-failed"),
        (format!("{UNSOLVABLE}expect solutions 1"), "unsolvable"),
        ("board { A . }\nexpect solutions 1".to_owned(), "needs-target"),
        ("board { A b . }\npush A\npassive b\nmoves pushes\ntarget b at right\nexpect solutions 1".to_owned(), "bad-metric"),
    ] {
        assert_eq!(checked(&text).exits(1).codes(), [code], "{text}");
    }
    assert!(checked(format!("{EASY}glide A\nexpect solutions 1")).is_clean());
}

#[test]
fn generate_can_keep_to_unique_solutions() {
    let counts = |flags: &str| {
        let pack = piped(&format!("generate - --moves 4..9 --count 6 --seed 1 {flags}"), RUSH_HOUR)
            .exits(0)
            .stdout;
        let records = piped("analyze - --only structure --format json", pack).records("analysis");
        Vec::from_iter(records.iter().map(|it| it["target"]["distinct_solutions"].clone()))
    };
    assert_eq!(counts("--unique-solution"), ["1"; 6]);
    assert_ne!(counts(""), ["1"; 6]);
}
