//! Puzzles that several tests use, and what the command line says about a text.

use serde_json::Value;

use crate::wire::BINARY;

/// Its counts differ in every metric.
pub const CORNER: &str = "\
puzzle \"Corner\"
board {
  A . .
  b . .
  . . .
}
target A at 3, 3
";

/// No limit that a test sets is enough for this. `F` can never pass `G`, so no route is found either.
pub const TOO_HARD: &str = "\
puzzle \"Endless\"
board { AAbcde#F / AAfghi#G / jklmno#. / pqrstu## / vwxyzB## / CDE...## }
labeled all
target A at 5, 5 and E at 1, 1 and D at 1, 6 and b at 6, 1 and F at 3, 8
";

/// Quickly solved, though its states are too many to count.
pub const TOO_MANY_STATES: &str = "\
puzzle \"Vast\"
board { AAbcde / AAfghi / jklmno / pqrstu / vwxyzB / CDE... }
labeled all
target E at 6, 4
";

fn slidec(arguments: &[&str], text: &str) -> String {
    let mut command = assert_cmd::Command::new(BINARY);
    let output = command
        .env("SLIDEC_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"))
        .env("SLIDEC_NO_CACHE", "1")
        .args(arguments)
        .write_stdin(text)
        .output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

/// The diagnostics of `slidec check`.
pub fn checked(text: &str) -> Vec<Value> {
    let output = slidec(&["check", "-", "--format", "json"], text);
    assert!(!output.is_empty());
    let records = output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    records.filter(|record| record["type"] == "diagnostic").collect()
}

pub fn formatted(text: &str) -> String {
    slidec(&["fmt", "-"], text)
}

#[track_caller]
pub fn assert_clean_and_formatted(text: &str) {
    assert_eq!(checked(text), [] as [Value; 0], "{text}");
    assert_eq!(formatted(text), text);
}
