//! Optimal counts and bounds for numbered tiles.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::harness::{Folder, checked, piped};

fn scrambled(side: u32) -> String {
    piped(&format!("scramble --rows {side} --columns {side} --seed 1"), "").exits(0).stdout
}

#[test]
fn known_optima_come_out_for_any_shape_and_target() {
    let run = checked(
        "moves unit\ntarget ordered\n\
         puzzle \"3x3\"\nboard { 8 6 7 / 2 5 4 / 3 0 1 }\nexpect unit 31\n\
         puzzle \"wide\"\nboard { . 7 2 1 / 4 3 6 5 }\nexpect unit 36\n\
         puzzle \"gap first\"\nboard { 1 5 2 3 / 4 6 10 7 / 8 9 . 11 / 12 13 14 15 }\n\
         target { . 1 2 3 / 4 5 6 7 / 8 9 10 11 / 12 13 14 15 }\nexpect unit 4, multi 4\n",
    );
    assert!(run.is_clean(), "{}", run.stdout);
}

#[test]
fn a_large_board_near_its_target_is_proved() {
    let mut cells: Vec<String> = (1..400).map(|tile| tile.to_string()).collect();
    cells.insert(380, ".".to_owned());
    let rows: Vec<String> = cells.chunks(20).map(|row| row.join(" ")).collect();
    let run =
        checked(format!("moves unit multi\nboard {{ {} }}\ntarget ordered\n", rows.join(" / ")));
    assert_eq!(run.record("puzzle")["moves"], json!({ "unit": 19, "multi": 1 }));
}

#[test]
fn a_board_too_big_for_a_proof_passes_with_bounds() {
    let puzzle = checked(scrambled(7)).exits(0).record("puzzle");
    assert_eq!(puzzle["verdict"], "solvable");
    let [lower, upper] = [0, 1].map(|end| puzzle["bounds"]["unit"][end].as_u64().unwrap());
    assert!(100 < lower && lower < upper, "{puzzle}");
}

#[test]
fn a_time_limit_is_no_request_to_prove_a_large_board() {
    for command in ["check", "list", "export --method quick"] {
        // A search that used this limit would outlast the test.
        let run = piped(&format!("{command} - --format json --time-limit 3600"), scrambled(7));
        assert!(run.exits(0).stdout.contains(r#""moves":{}"#));
    }
    let began = Instant::now();
    let folder = Folder::new().with("big.slide", scrambled(7));
    let mut in_real_time = folder.command("check big.slide --prove --time-limit 6");
    in_real_time.env_remove("SLIDEC_WORK_CLOCK");
    crate::harness::Run::of(in_real_time, "").exits(0);
    assert!(began.elapsed() >= Duration::from_secs(4), "`--prove` spends the limit");
}

#[test]
fn an_expectation_that_bounds_cannot_settle_is_undecided() {
    let lower = checked(scrambled(7)).record("puzzle")["bounds"]["unit"][0].as_u64().unwrap();
    let text = format!("{}expect unit {}\n", scrambled(7), lower + 30);
    assert_eq!(
        piped("check - --format json --time-limit 0.5", text).exits(3).codes(),
        ["undecided"]
    );
}

#[test]
fn solve_shows_but_does_not_write_a_route_that_it_could_not_prove() {
    let folder = Folder::new().with("big.slide", scrambled(7));
    let solution =
        folder.run("solve big.slide --format json --time-limit 1").exits(3).record("solution");
    assert_eq!(solution["optimal"], false);
    assert_ne!(solution["method"], "optimal");
    folder.run("solve big.slide --write --time-limit 0.3").exits(3);
    assert_eq!(folder.text("big.slide"), scrambled(7));
}
