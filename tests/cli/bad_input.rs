//! Input that is nothing like a puzzle gets one clear error.

use crate::harness::{EASY, Folder, checked, piped};

#[track_caller]
fn assert_refused(input: impl AsRef<[u8]>, code: &str, cause: &str) {
    let run = checked(&input).exits(1);
    assert_eq!(run.codes(), [code]);
    assert!(run.each("diagnostic", "message")[0].contains(cause), "{}", run.stdout);
    assert!(piped("check -", &input).exits(1).stdout.contains(cause));
    assert!(piped("solve -", &input).exits(1).stderr.contains(cause));
}

#[test]
fn a_binary_file() {
    assert_refused(b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR", "bad-encoding", "binary");
}

#[test]
fn latin_1() {
    let bytes = b"board { A . }\nauthor \"Ren\xE9\"\n";
    assert_refused(bytes, "bad-encoding", "0xE9");
    let error = checked(bytes).record("diagnostic");
    assert_eq!([&error["line"], &error["column"]], [2, 12]);
}

#[test]
fn a_number_of_one_digit_too_many() {
    let text = format!("{EASY}expect states {}\n", "9".repeat(100_001));
    assert_refused(text, "too-large", "100000 digits");
}

#[test]
fn a_count_that_would_go_round_the_board_without_end() {
    for moves in ["A:R4000000001", "R99999999999999999999"] {
        let text = format!("board {{ A . }}\nwrap\ntarget A at right\nsolution {{ {moves} }}\n");
        assert_refused(text, "too-large", "10 million steps");
    }
}

#[test]
fn a_board_of_200_by_200() {
    let rows = format!("{}\n", ". ".repeat(200)).repeat(200);
    assert_refused(format!("board {{\n{rows}}}\n"), "too-large", "128");
}

#[test]
fn an_unclosed_brace_does_not_hide_the_next_puzzle() {
    let text = format!("puzzle \"a\"\nboard {{ A .\npuzzle \"b\"\n{EASY}");
    assert_refused(&text, "unclosed-brace", "never closed");
    assert_eq!(checked(&text).each("puzzle", "verdict"), ["invalid", "solvable"]);
}

#[test]
fn a_missing_path_does_not_stop_the_others() {
    let run =
        Folder::new().with("a.slide", EASY).run("check gone.slide a.slide --format json").exits(2);
    assert!(run.stderr.starts_with("error: cannot read gone.slide: "), "{}", run.stderr);
    assert_eq!(run.each("puzzle", "verdict"), ["solvable"]);
}

#[test]
fn a_count_that_would_jump_and_fall_without_end() {
    let text = "board { . . / A . }\nfall A\ntarget A at right\nsolution { A:U999999999 }\n";
    assert_refused(text, "too-large", "10 million steps");
}
