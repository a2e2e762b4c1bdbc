//! What `compare` prints.

use serde_json::json;

use crate::harness::{EASY, KLOTSKI, UNSOLVABLE, piped};

const MIXED: &str = "\
moves unit
puzzle \"near\"
board { 1 2 3 / 4 . 5 / 7 8 6 }
target ordered
puzzle \"far\"
board { 8 6 7 / 2 5 4 / 3 . 1 }
target ordered
puzzle \"block\"
board { A . . . }
target A at right
";

#[test]
fn text() {
    assert_eq!(
        piped("compare - --puzzle near --puzzle block", MIXED).exits(0).stdout,
        "\
2 puzzles, in unit moves
  method   puzzles  average  fewest  most    to quick  to optimal
  optimal        2      2.5       2     3  1.00× on 2  1.00× on 2
  quick          2      2.5       2     3  1.00× on 2  1.00× on 2
  layers         1      2.0       2     2  1.00× on 1  1.00× on 1
  fringe         1      2.0       2     2  1.00× on 1  1.00× on 1
"
    );
}

#[test]
fn a_ratio_is_over_the_puzzles_that_both_methods_solved() {
    let solved = piped("solve - --method layers --puzzle far --format json", MIXED).exits(0);
    let far = solved.record("solution")["length"].as_f64().unwrap();

    let run = piped("compare - --format json", MIXED).exits(0);
    assert_eq!(run.each("comparison", "method"), ["optimal", "quick", "layers", "fringe"]);
    assert_eq!(run.each("comparison", "puzzles"), ["3", "3", "2", "2"]);
    let rows = run.records("comparison");
    assert_eq!([&rows[0]["fewest"], &rows[0]["most"]], [2, 31]);
    assert_eq!(rows[2]["average"], json!((far + 2.0) / 2.0));
    assert_eq!(rows[2]["to_optimal"]["puzzles"], 2);
    let ratio = rows[2]["to_optimal"]["ratio"].as_f64().unwrap();
    assert!((ratio - (far + 2.0) / 33.0).abs() < 1e-9);
}

#[test]
fn metrics_are_never_averaged_together() {
    let text = format!("puzzle \"a\"\n{EASY}moves unit\npuzzle \"b\"\n{EASY}moves finger\n");
    let metrics = |flags| {
        piped(&format!("compare - --format json {flags}"), &text).each("comparison", "metric")
    };
    assert_eq!(metrics(""), ["unit", "unit", "finger", "finger"]);
    assert_eq!(metrics("--metric straight"), ["straight", "straight"]);
}

#[test]
fn there_is_no_ratio_to_no_moves() {
    let run = piped("compare - --format json", "board { 1 2 / 3 . }\ntarget ordered").exits(0);
    assert_eq!(run.each("comparison", "to_optimal"), ["null"; 4]);
}

#[test]
fn faults_give_the_usual_exit_codes() {
    assert_eq!(piped("compare -", UNSOLVABLE).exits(1).stdout, "No puzzle was solved.\n");
    assert!(piped("compare - --metric multi", KLOTSKI).exits(2).stderr.contains("tile puzzle"));
}
