//! `solve --method`, and the stages of layers and fringe.

use serde_json::json;

use crate::harness::{KLOTSKI, UNSOLVABLE, checked, piped, plain};

const TRAPPED: &str = "board { a c b / d e f / h g . }\ntarget { a b c / d e f / g h . }\n";
const TILES: &str = "board { 8 1 3 / 4 . 2 / 7 6 5 }\ntarget ordered\n";

fn stage_names(method: &str, puzzle: &str) -> Vec<String> {
    let run = piped(&format!("solve - --format json --method {method}"), puzzle).exits(0);
    let stages = &run.record("solution")["stages"];
    stages.as_array().unwrap().iter().map(|stage| plain(&stage["name"])).collect()
}

fn written(arguments: &str, puzzle: &str) -> String {
    piped(&format!("solve - --write {arguments}"), puzzle).exits(0).stdout
}

#[test]
fn the_listing_names_each_stage_that_has_moves() {
    let run = piped(
        "solve - --method layers --format moves",
        "board { 1 2 3 / 4 . 5 / 7 8 6 }\ntarget ordered",
    );
    assert_eq!(
        run.exits(0).stdout,
        "stdin: 2 unit moves, by layers\n  // stage 1: turn the last 2×2\n  L U\n"
    );
}

#[test]
fn the_awkward_cases_have_stages_of_their_own() {
    let trapped = ["leave a in place", "free c", "park c below b", "slide b and c home"];
    assert_eq!(stage_names("layers", TRAPPED)[..4], trapped);
    let cornered = stage_names("layers", "board { 1 5 3 / 4 8 6 / 7 2 . }\ntarget ordered");
    assert_eq!(cornered[1..3], ["take 3 out of the corner", "park 2 in the corner"]);
}

#[test]
fn layers_goes_on_with_rows_where_fringe_turns_to_a_column() {
    let puzzle = "board { 1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 . 15 }\ntarget ordered";
    assert_eq!(stage_names("layers", puzzle)[3..5], ["leave 5 in place", "leave 6 in place"]);
    assert_eq!(
        stage_names("fringe", puzzle)[3..5],
        ["leave 5 in place", "leave 9 and 13 in place"]
    );
}

#[test]
fn a_partial_target_ends_the_stages_early() {
    assert_eq!(
        stage_names("fringe", "board { 8 1 3 / 4 . 2 / 7 6 5 }\ntarget 5 at 1, 1"),
        ["place 5"]
    );
}

#[test]
fn the_stages_in_json_cover_the_moves_and_lock_each_tile_once() {
    for metric in ["unit", "finger", "multi"] {
        let run = piped(&format!("solve - --method fringe --metric {metric} --format json"), TILES);
        let record = run.exits(0).record("solution");
        let (mut done, mut locked) = (0, Vec::new());
        for stage in record["stages"].as_array().unwrap() {
            assert_eq!(stage["start"], done);
            done += stage["length"].as_u64().unwrap();
            locked.extend(stage["locks"].as_array().unwrap().iter().map(plain));
        }
        assert_eq!(record["length"], done);
        assert_eq!(locked, ["1", "2", "3", "4", "7", "5", "6", "8"]);
        assert_eq!(record["stages"][0]["tiles"], json!(["1"]));
        assert_eq!(record["optimal"], false);
    }
}

#[test]
fn a_written_solution_checks_clean_and_is_formatted() {
    let twins = "board { o o 1 / 2 3 . }\ntiles o\ntarget { o ? 1 / 3 2 _ }\n";
    for (puzzle, method, metric) in [
        (TILES, "quick", "unit"),
        (TILES, "layers", "finger"),
        (TRAPPED, "fringe", "multi"),
        (twins, "layers", "unit"),
    ] {
        let arguments = format!("--method {method} --metric {metric}");
        let text = written(&arguments, puzzle);
        assert!(text.contains(&format!("solution {metric} by {method} {{")), "{text}");
        assert_eq!(text.contains("// stage 1: "), method != "quick", "{text}");
        assert!(checked(&text).is_clean(), "{text}");
        assert_eq!(piped("fmt -", &text).exits(0).stdout, text);
        assert_eq!(written(&arguments, &text), text);
    }
}

#[test]
fn replacing_a_solution_drops_its_stage_comments_and_keeps_the_authors() {
    let own = "// place holder\n// stage 1: place 1 (the hard part)\n";
    let stale = written("--method layers", TRAPPED).replace(TRAPPED, TILES);
    let stale = stale.replace("by layers {\n", &format!("by layers {{\n{own}"));
    let fresh = written("--method layers", TILES).replace("solution", &format!("{own}solution"));
    assert_eq!(written("--method layers", &stale), fresh);
}

#[test]
fn a_puzzle_that_does_not_suit_is_refused_with_the_reason() {
    for (puzzle, reason) in [
        (KLOTSKI, "`A` is 2×1"),
        ("board { 1 2 / . . }\ntarget 1 at 2, 2", "this board has 2 empty cells"),
        ("board { 1 2 # / 3 4 . }\ntarget 4 at 2, 3", "this board has a wall"),
        ("board { 1 . 2 }\ntarget ordered", "this board is 1×3"),
    ] {
        let run = piped("solve - --method fringe", puzzle).exits(2);
        assert!(run.stderr.contains("`fringe` needs") && run.stderr.contains(reason), "{run:?}");
    }
}

#[test]
fn an_unsolvable_puzzle_is_so_by_any_method() {
    let run = piped("solve - --method layers --format json", UNSOLVABLE).exits(1);
    assert_eq!(run.codes(), ["unsolvable"]);
}
