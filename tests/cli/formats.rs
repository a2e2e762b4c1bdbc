//! The four ways in which `check` reports.

use insta::assert_snapshot;

use crate::harness::{Folder, UNSOLVABLE, checked, piped};

const MIXED: &str = r#"puzzle "Sound"
author "Ada"
tag easy
board { 1 2 3 / 4 . 5 }
target ordered

puzzle "Too hopeful"
board { A A . / b . . }
target A at 2, 2
expect unit 1

puzzle "Aimless"
board { A . }

puzzle "Ragged"
board {
  A . .
  B .
}
"#;

fn mixed(format: &str) -> String {
    Folder::new().with("a.slide", MIXED).run(&format!("check --format {format}")).exits(1).stdout
}

#[test]
fn human() {
    assert_snapshot!(mixed("human"));
}

#[test]
fn concise() {
    assert_snapshot!(mixed("concise"));
}

#[test]
fn github() {
    assert_snapshot!(mixed("github"));
}

#[test]
fn json() {
    assert_snapshot!(mixed("json"));
}

#[test]
fn marks_line_up_under_wide_characters() {
    let text = "board {\n  曹 👨‍👩‍👧 🟥 曹\n  e\u{301}  .  .  .\n}\n";
    assert_snapshot!(piped("check -", text).exits(1).stdout);
}

#[test]
fn a_long_line_is_clipped_around_its_mark() {
    let detour = "A:R A:L ".repeat(100);
    let text = format!("board {{ A . }}\ntarget A at right\nsolution {{ {detour}A:U {detour}}}\n");
    assert_snapshot!(piped("check -", text).exits(1).stdout);
}

#[test]
fn arrows_on_one_line_do_not_cross() {
    assert_snapshot!(piped("check -", UNSOLVABLE).exits(1).stdout);
}

#[test]
fn a_warning_about_the_whole_file_marks_nothing() {
    assert_snapshot!(piped("check -", "// Soon.\n").exits(0).stdout);
}

#[test]
fn columns_count_code_points() {
    let error = checked("board { 🟥 . }\ntarget 🟥 at right and 曹 at left\n").record("diagnostic");
    assert_eq!([&error["line"], &error["column"], &error["end_column"]], [2, 23, 24]);
}

#[test]
fn github_escapes_what_would_end_a_field() {
    let run = Folder::new().with("a,b%.slide", UNSOLVABLE).run("check --format github");
    assert!(run.stdout.starts_with("::error file=a%2Cb%25.slide,line=1,"), "{}", run.stdout);
}
