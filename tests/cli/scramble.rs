//! Random puzzles: repeatable, solvable, and as long as they claim to be.

use std::collections::HashSet;

use crate::harness::{Folder, Run, checked, piped};

fn scramble(flags: &str) -> Run {
    piped(&format!("scramble {flags}"), "")
}

/// Each board on one line.
fn boards(text: &str) -> Vec<String> {
    let grids = text.split("board {").skip(1).map(|rest| rest.split('}').next().unwrap());
    grids.map(|grid| grid.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[track_caller]
fn assert_refused(flags: &str, exit: i32, words: &str) {
    let run = scramble(flags).exits(exit);
    assert!(run.stdout.is_empty() && run.stderr.contains(words), "{run:?}");
}

#[test]
fn a_seed_gives_the_same_puzzles_for_good() {
    for (flags, wanted) in [
        ("--rows 3 --columns 4", ["6 9 7 . 3 1 10 2 4 8 5 11", "6 2 10 5 9 11 7 8 3 4 1 ."]),
        ("--rows 3 --columns 3 --moves 8..12", ["1 2 6 . 3 5 4 7 8", "1 2 3 7 . 8 5 6 4"]),
        (
            "--rows 4 --columns 4 --moves 14",
            ["2 5 3 4 1 7 8 12 10 6 . 11 9 13 14 15", "2 3 6 4 1 5 8 12 9 10 . 15 13 14 7 11"],
        ),
    ] {
        let run = scramble(&format!("{flags} --seed 15 --count 2")).exits(0);
        assert_eq!(boards(&run.stdout), wanted, "{flags}");
    }
}

#[test]
fn the_comment_is_the_command_that_repeats_a_random_draw() {
    let first = scramble("--rows 5 --columns 5 --count 2").exits(0).stdout;
    let command = first.lines().next().unwrap().strip_prefix("// slidec ").unwrap();
    assert_eq!(piped(command, "").stdout, first);
    assert_ne!(boards(&scramble("--rows 5 --columns 5 --count 2").stdout), boards(&first));
}

#[test]
fn the_text_is_formatted_and_checks_clean() {
    let text = scramble("--rows 2 --columns 4 --count 20 --seed 1").exits(0).stdout;
    let run = checked(&text);
    assert!(run.is_clean(), "{}", run.stdout);
    assert_eq!(run.each("puzzle", "verdict"), ["solvable"; 20]);
    for text in [text, scramble("--rows 128 --columns 128 --seed 1").exits(0).stdout] {
        assert!(piped("fmt -", &text).exits(0).stdout == text);
    }
}

#[test]
fn exercises_differ_and_expect_their_lengths() {
    for size in ["--rows 2 --columns 3", "--rows 4 --columns 4", "--rows 2 --columns 7"] {
        let text = scramble(&format!("{size} --moves 8..12 --count 30 --seed 2")).exits(0).stdout;
        assert_eq!(boards(&text).iter().collect::<HashSet<_>>().len(), 30);
        assert_eq!(text.matches("\nexpect unit ").count(), 30);
        assert_eq!(piped("fmt -", &text).stdout, text);
        let run = checked(&text);
        assert!(run.is_clean(), "{}", run.stdout);
        let puzzles = run.records("puzzle");
        let lengths = puzzles.iter().map(|puzzle| puzzle["moves"]["unit"].as_u64().unwrap());
        assert_eq!(lengths.collect::<HashSet<_>>(), (8..=12).collect());
    }
}

#[test]
fn the_hardest_8_puzzle_is_found_but_not_its_mirror_image_too() {
    let found = boards(&scramble("--rows 3 --columns 3 --moves 31").exits(0).stdout);
    assert!(["6 4 7 8 5 . 3 2 1", "8 6 7 2 5 4 3 . 1"].contains(&found[0].as_str()), "{found:?}");
    assert_refused("--rows 3 --columns 3 --moves 31 --count 2", 2, "only 1 position");
}

#[test]
fn lengths_that_cannot_be_had_are_refused() {
    assert_refused("--rows 2 --columns 3 --moves 22..30", 2, "the hardest takes 21 moves");
    assert_refused("--rows 4 --columns 4 --moves 81", 2, "the hardest takes 80 moves");
    assert_refused("--rows 2 --columns 2 --moves 6 --count 2", 2, "only 1 position");
    assert_refused("--rows 4 --columns 4 --moves 2 --count 5", 2, "found 2 of 5");
}

#[test]
fn a_limit_ends_the_draw_and_leaves_the_output_alone() {
    let folder = Folder::new().with("out.slide", "old");
    let run = folder.run("scramble --rows 9 --columns 9 --moves 900 --time-limit 0.1 -o out.slide");
    assert!(run.exits(3).stderr.contains("the time limit ran out"));
    assert_eq!(folder.text("out.slide"), "old");
}

#[test]
fn the_output_may_be_a_file() {
    let (folder, flags) = (Folder::new(), "--rows 3 --columns 2 --seed 9");
    assert_eq!(folder.run(&format!("scramble {flags} --output out.slide")).exits(0).stdout, "");
    assert_eq!(folder.text("out.slide"), scramble(flags).stdout);
}

#[test]
fn bad_arguments_are_refused() {
    assert_refused("--rows 1 --columns 3", 2, "2..=128");
    assert_refused("--rows 3 --columns 129", 2, "2..=128");
    assert_refused("--rows 128 --columns 128 --count 100000", 2, "fit in a file of 64 MiB");
    assert_refused("--rows 3 --columns 3 --count 0", 2, "--count");
    assert_refused("--rows 3 --columns 3 --moves 12..8", 2, "range is empty");
    assert_refused("--rows 3 --columns 3 --moves many", 2, "such as 8..12");
}

#[test]
fn lengths_are_spread_evenly_on_a_large_board() {
    let text = Folder::new()
        .run("scramble --rows 4 --columns 5 --count 22 --moves 20..30 --seed 1")
        .exits(0)
        .stdout;
    for length in 20..=30 {
        assert_eq!(text.matches(&format!("expect unit {length}\n")).count(), 2, "{text}");
    }
}

#[test]
fn no_scramble_mirrors_another_or_one_that_is_excluded() {
    for side in [3, 4] {
        let (folder, size) = (
            Folder::new(),
            format!("scramble --rows {side} --columns {side} --moves 1..4 --seed 1"),
        );
        folder.run(&format!("{size} --count 6 --output a.slide")).exits(0);
        folder
            .run(&format!("{size} --count 6 --name More --exclude a.slide --output b.slide"))
            .exits(0);
        folder.run("check --deny-warnings").exits(0);
    }
    let folder = Folder::new();
    folder.run("scramble --rows 2 --columns 2 --count 200 --seed 1 --output all.slide").exits(0);
    assert!(
        folder
            .run("scramble --rows 2 --columns 2 --exclude all.slide")
            .exits(2)
            .stderr
            .contains("is excluded")
    );
}
