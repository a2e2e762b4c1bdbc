//! A search that is cut short claims nothing that it has not proved.

use serde_json::json;

use crate::harness::{EASY, ENDLESS, Folder, ONLY_A_PROOF_SETTLES, piped};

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

fn drawn(side: usize, cell: impl Fn(usize, usize) -> String) -> String {
    let row = |row| Vec::from_iter((0..side).map(|column| cell(row, column))).join(" ");
    Vec::from_iter((0..side).map(row)).join("\n")
}

#[test]
fn figures_too_large_to_list_are_still_exact() {
    let fifteen = "board { 1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 15 . }\nexpect components 2\n";
    piped("check -", fifteen).exits(0);

    // Forty dominoes that lie flat, which is more ways than 128 bits can count.
    let board = drawn(20, |row, column| match column {
        0..4 => format!("b{row}x{}", column / 2),
        _ => ".".to_owned(),
    });
    let run =
        piped("check - --format json", format!("board {{\n{board}\n}}\nexpect configurations 1"));
    // The coefficient of x^40 in (Σ C(20 - k, k) x^k)^20.
    assert_eq!(
        run.exits(1).record("puzzle")["configurations"],
        "29842811684186406578473777654561747685735631166713495"
    );
}

#[test]
fn targets_too_many_to_list_are_refused_and_the_listing_does_without_a_player() {
    let board = drawn(80, |row, column| if row.max(column) < 40 { "A" } else { "." }.to_owned());
    let target = drawn(40, |_, _| "A".to_owned());
    let text = format!("board {{\n{board}\n}}\ntarget anywhere {{\n{target}\n}}\n");
    assert!(piped("export -", &text).exits(2).stderr.contains("more than a million cells"));
    assert!(piped("solve - --format html", &text).exits(0).stdout.contains("There is no player"));
}

#[test]
fn a_route_too_long_for_the_memory_leaves_only_its_length() {
    let text = piped("scramble --rows 20 --columns 20 --seed 1", "").stdout;
    let solve = "solve - --method fringe --format json";
    let length = piped(solve, &text).exits(0).record("solution")["length"].clone();
    let short = piped(&format!("{solve} --memory-limit 2M"), &text).exits(3);
    assert_eq!(short.record("puzzle")["bounds"]["unit"][1], length);
    assert!(short.each("diagnostic", "message")[0].starts_with("the memory limit"));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "takes half a minute; .ci/run runs it"]
fn searches_that_take_turns_stay_within_the_memory_limit_together() {
    let text: String = (1..=3)
        .map(|number| format!("puzzle \"{number}\"\n{ENDLESS}{ONLY_A_PROOF_SETTLES}"))
        .collect();
    let folder = Folder::new().with("a.slide", text);
    let mut command = folder.command("check --memory-limit 256M --threads 2 -o report.txt");
    let mut child = command.spawn().unwrap();
    let (status, mut peak_kib) = (format!("/proc/{}/status", child.id()), 0);
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(&status).unwrap_or_default();
        let mut words = status.split_whitespace().skip_while(|&word| word != "VmHWM:");
        peak_kib = words.nth(1).map_or(peak_kib, |peak| peak.parse().unwrap());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert_eq!(child.wait().unwrap().code(), Some(3));
    assert!((64 << 10..(256 << 10) * 11 / 10).contains(&peak_kib), "{peak_kib} KiB");
}

#[test]
fn thousands_of_blocks_that_are_not_in_the_way_cost_little_memory() {
    let cell = |row: usize, column: usize| match row % 2 + column % 2 {
        0 => format!("b{row}x{column} "),
        _ => ". ".to_owned(),
    };
    let line = |row| String::from_iter((0..128).map(|column| cell(row, column))) + "\n";
    let board = String::from_iter((0..128).map(line));
    for (block, counts) in [("b0x0", "unit 1, finger 1"), ("b4x4", "unit 6, straight 2, finger 1")]
    {
        let text = format!(
            "board {{\n{board}}}\nlabeled all\nexit all at top\ntarget {block} out\nexpect {counts}\n"
        );
        let run = piped("check - --format json --memory-limit 64M", text).exits(0);
        assert!(run.is_clean() && run.record("puzzle")["moves"]["finger"] == 1, "{run:#?}");
    }
}

#[test]
fn a_roomy_board_is_proved_in_every_metric_with_blocks_on_the_target() {
    let cell = |row: usize, column: usize| match (row, column) {
        (20..22, 20..22) => "R ".to_owned(),
        (20, 24) | (21, 25) => format!("x{row} "),
        _ if row % 5 == 3 && column % 4 == 2 => format!("b{row}x{column} "),
        _ => ". ".to_owned(),
    };
    let line = |row| String::from_iter((0..40).map(|column| cell(row, column))) + "\n";
    let board = String::from_iter((0..40).map(line));
    let text =
        format!("board {{\n{board}}}\ntarget R at 21, 25\nexpect unit 6, straight 3, finger 3\n");
    assert!(piped("check - --format json --memory-limit 512M", text).is_clean());
}
