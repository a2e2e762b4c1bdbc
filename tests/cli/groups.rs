//! Steps that move several blocks, in each command that reads or shows them.

use serde_json::json;

use crate::harness::{Folder, checked, piped};

const EXAMPLES: &str = include_str!("../../examples/group-rules.slide");
const SOKOBAN: &str = "board { . . . . / @ $ . . / . . $ . }\ntiles $\npassive $\npush @ up to 1\n\
                       target { . . . . / . . $ . / . . . $ }\n";
const CHAIN: &str =
    "board { . . b # / a . a b }\ntiles all\nhorizontal all\nfall all\nmatch all\ntarget all out\n";
const TILT: &str = "board { G . . / . . B }\ntilt\nglide all\nhole G at 1, 3\ntarget all out\n";
const TORUS: &str = "board { 2 3 1 / 4 5 6 }\nwrap\npush all\ntarget ordered\n";

#[track_caller]
fn assert_shows(command: &str, puzzle: &str, phrases: &[&str]) {
    let run = piped(command, puzzle);
    let all = format!("{}{}", run.stdout, run.stderr);
    assert!(phrases.iter().all(|phrase| all.contains(phrase)), "{all}");
}

#[test]
fn a_listing_says_what_else_moves_falls_and_vanishes() {
    let words = "solve - --format text";
    assert_shows(
        words,
        &format!("{SOKOBAN}moves pushes"),
        &["2 pushes, optimal", "then right. That pushes $ right."],
    );
    assert_shows(words, CHAIN, &["Then b falls. Then 2 of a and 2 of b match, and vanish."]);
    assert_shows(words, TILT, &["1. Tilt the board right. On the way, G drops into its hole."]);
    assert_shows(words, TORUS, &["1. Turn row 1 right.", "┊"]);
}

#[test]
fn a_refused_step_says_why() {
    for (puzzle, moves, why) in [
        (SOKOBAN, "$.1:R", "it is passive"),
        (SOKOBAN, "RRR", "`$.1` cannot be pushed that way"),
        (
            "board { @ $ $ . }\ntiles $\npassive $\npush @ up to 1\ntarget $ at right\n",
            "R",
            "only one block at a time",
        ),
        (TILT, "G:R", "the board tilts"),
        (TILT, "U", "`B` would come onto the hole at row 1, column 3"),
        (TILT, "L L", "the board cannot tilt left: nothing would move"),
        (TORUS, "R", "only if just one can be chosen"),
    ] {
        assert_shows("check -", &format!("{puzzle}solution {{ {moves} }}"), &[why]);
    }
}

#[test]
fn steps_after_the_last_push_are_free() {
    let puzzle = "board { @ $ . / . . . }\npassive $\npush @\nmoves pushes\ntarget $ at 1, 3 and @ at 2, 3\n";
    assert_eq!(piped("solve - --format json", puzzle).exits(0).record("solution")["length"], 1);
    assert!(checked(format!("{puzzle}expect 1\nsolution {{ R D L R R }}")).is_clean());
    assert_shows("check -", &puzzle.replace("$ at 1, 3 and ", ""), &["solvable in 0 pushes"]);
}

#[test]
fn what_solve_writes_checks_clean_in_every_metric() {
    for (puzzle, metrics) in [
        (SOKOBAN, "unit straight finger pushes"),
        (CHAIN, "unit finger"),
        (TILT, "unit"),
        (TORUS, "unit straight pushes"),
    ] {
        for metric in metrics.split(' ') {
            let solution = piped(&format!("solve - --format json --metric {metric}"), puzzle)
                .exits(0)
                .record("solution");
            let moves = Vec::from_iter(
                solution["moves"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()),
            );
            let run = checked(format!(
                "{puzzle}expect {metric} {}\nsolution {metric} {{ {} }}",
                solution["length"],
                moves.join(" ")
            ));
            assert!(run.is_clean(), "{metric} {run:#?}");
        }
    }
}

#[test]
fn an_export_gives_every_shift_with_its_cause_and_its_phase() {
    let levels = piped("export -", EXAMPLES).exits(0).records("level-3");
    let rules = json!([
        ["passive", "push"],
        ["push"],
        ["hole", "tilt"],
        ["push", "wrap"],
        ["fall", "match"]
    ]);
    assert_eq!(json!(Vec::from_iter(levels.iter().map(|level| &level["rules"]))), rules);

    let level = piped("export -", CHAIN).exits(0).record("level-3");
    let shifts = level["solution"]["steps"][0]["shifts"].as_array().unwrap();
    let summary =
        Vec::from_iter(shifts.iter().map(|it| json!([it["cause"], it["effect"], it["phase"]])));
    assert_eq!(summary[0], json!(["choice", "stays", 0]));
    assert_eq!(summary.last(), Some(&json!(["settling", "matches", 2])));
    let turn =
        &piped("export -", TORUS).exits(0).record("level-3")["solution"]["steps"][0]["shifts"];
    assert!(
        turn.as_array()
            .unwrap()
            .iter()
            .any(|it| (&it["from"], &it["to"]) == (&json!([0, 2]), &json!([0, 0])))
    );
}

#[test]
fn gravity_tells_a_puzzle_from_its_turned_image_but_not_from_its_mirror_image() {
    let pair = |other: &str| {
        format!(
            "fall all\npuzzle \"1\"\nboard {{ . . / A . }}\ntarget A at right\npuzzle \"2\"\n{other}"
        )
    };
    assert_eq!(
        checked(pair("board { . . / . A }\ntarget A at left")).codes(),
        ["duplicate-puzzle"]
    );
    assert_eq!(
        checked(pair("board { . . / A . }\ntarget A at top\nexpect unsolvable")).codes(),
        [""; 0]
    );
}

#[test]
fn a_zero_on_a_board_that_needs_no_gap_is_not_guessed_at() {
    assert_eq!(
        checked("board { 1 0 / 2 3 }\nwrap\npush all\ntarget ordered").codes(),
        ["bad-cell"]
    );
}

#[test]
fn generated_levels_keep_their_rules_and_check_clean() {
    for (name, rule) in [
        ("Storeroom", "push @ up to 1"),
        ("Tray", "tilt"),
        ("Ledges", "match all"),
        ("Rings", "wrap"),
    ] {
        let count = if name == "Rings" { "1 --same-blocks" } else { "3" };
        let pack = piped(
            &format!("generate - --puzzle {name} --count {count} --moves 3..12 --seed 1"),
            EXAMPLES,
        )
        .exits(0)
        .stdout;
        assert!(pack.contains(rule) && checked(&pack).is_clean(), "{pack}");
    }
}

#[test]
fn answers_are_read_as_these_games_write_them() {
    let hall = "board { @ . . $ . / . . . . . }\npassive $\npush @\ntarget $ at 1, 5\nmoves pushes";
    for (puzzle, answer, marks) in [
        (hall, "rrR", "solved in 1 push,"),
        (hall, "d2ruR (1 push)", "solved in 1 push,"),
        (hall, "2rR", "solved in 1 push,"),
        (hall, "r2R", "solved in 1 push,"),
        (hall, "r2", "incomplete after 0 pushes"),
        (TILT, "tilt the board right", "solved in 1 move,"),
    ] {
        let row = json!({ "answer": answer }).to_string();
        let folder = Folder::new().with("one.slide", puzzle).with("answers.jsonl", row);
        let run = folder.run("grade one.slide answers.jsonl --format text");
        assert!(run.stdout.contains(marks), "{answer}: {}{}", run.stdout, run.stderr);
    }
}

#[test]
fn a_pack_for_a_board_that_wraps_has_many_starts_of_its_one_component() {
    let pack = piped("generate - --count 5 --moves 2..4 --seed 1", TORUS).exits(0).stdout;
    assert_eq!(pack.matches("\nboard").count(), 5, "{pack}");
}

#[test]
fn a_graph_is_not_measured_in_pushes() {
    assert_shows("analyze - --metric pushes", SOKOBAN, &["analyze it in `unit`"]);
    assert_eq!(
        piped("analyze - --format json", format!("{SOKOBAN}moves pushes"))
            .exits(0)
            .record("analysis")["metric"],
        "unit"
    );
}
