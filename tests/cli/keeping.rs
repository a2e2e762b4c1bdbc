//! For those who keep a collection: repeats, `--fix`, `--write-expect` and `list`.

use crate::harness::{EASY, ENDLESS, Folder, KLOTSKI, UNSOLVABLE, checked, piped};

const YARD: &str = "board { A A b / c . . / # . . }\ntarget A at 3, 2\n";

fn codes_of_pair(first: &str, second: &str) -> Vec<String> {
    checked(format!("puzzle \"1\"\n{first}puzzle \"2\"\n{second}")).codes()
}

#[test]
fn a_puzzle_repeats_another_whatever_its_names_and_its_way_round() {
    for same in [
        "board { x x y / z . . / # . . }\ntarget { . . . / . . . / # x x }\n",
        "board { b A A / . . c / . . # }\ntarget A at 3, 1\n",
        "board { # c A / . . A / . . b }\ntarget A at 2, 1\nexpect solvable\ntag other\n",
    ] {
        assert_eq!(codes_of_pair(YARD, same), ["duplicate-puzzle"], "{same}");
    }
    let locked = "board { A / . / . }\nvertical A\ntarget A at bottom\n";
    assert_eq!(codes_of_pair(&format!("{EASY}horizontal A\n"), locked), ["duplicate-puzzle"]);
    let tiles = "board { 3 . / 1 2 }\ntarget { 1 . / 2 3 }\n";
    assert_eq!(
        codes_of_pair(tiles, "board { . a / c b }\ntarget { . b / a c }\n"),
        ["duplicate-puzzle"]
    );
}

#[test]
fn another_target_or_rule_makes_another_puzzle() {
    for other in [
        YARD.replace("3, 2", "2, 2"),
        YARD.replace("c . . / #", "c . . / ."),
        format!("{YARD}vertical b\n"),
        format!("{YARD}labeled b\n"),
        format!("{YARD}or target A at 2, 2\n"),
        format!("{YARD}moves finger\n"),
        format!("{YARD}allow duplicate-puzzle\n"),
    ] {
        assert_eq!(codes_of_pair(YARD, &other), [""; 0], "{other}");
        assert_eq!(codes_of_pair(&other, YARD), [""; 0], "{other}");
    }
}

#[test]
fn a_repeat_in_another_file_names_that_file() {
    let run =
        Folder::new().with("a.slide", YARD).with("b.slide", YARD).run("check --format concise");
    assert_eq!(
        run.exits(0).stdout,
        "b.slide:1:1: warning[duplicate-puzzle]: this puzzle repeats \"a\" of a.slide\n"
    );
}

#[test]
fn a_solved_start_is_a_warning_unless_it_is_expected_or_already_an_error() {
    let codes = |more: &str| checked(format!("board {{ . A }}\ntarget A at right\n{more}")).codes();
    for more in ["", "expect solvable", "expect ..9"] {
        assert_eq!(codes(more), ["starts-solved"]);
    }
    for more in ["expect 0", "expect finger 0", "allow starts-solved"] {
        assert_eq!(codes(more), [""; 0]);
    }
    assert_eq!(codes("expect 1"), ["expectation-failed"]);
}

fn after(flags: &str, text: &str) -> String {
    let folder = Folder::new().with("a.slide", text);
    folder.run(&format!("check {flags}"));
    folder.text("a.slide")
}

#[test]
fn a_guess_that_could_change_the_meaning_is_not_applied() {
    for line in [
        "ulabeled A",
        "unlike A",
        "taget A at left",
        "name \"Mine\"",
        "note \"The Kids'",
        "note \"C:\\\"",
    ] {
        let text = format!("puzzle \"A\"\n{EASY}{line}\n");
        assert_eq!(after("--fix", &text), text);
    }
    let tie = crate::harness::checked(format!("{EASY}ulabeled A\n")).record("diagnostic");
    assert_eq!(tie["help"], "did you mean `labeled` or `unlabeled`?");
}

#[test]
fn closing_a_string_keeps_its_escapes() {
    for open in [r#"note "a \"b\" \\ c"#, r#"note "a\\"#] {
        assert_eq!(after("--fix", &format!("{EASY}{open}\n")), format!("{EASY}{open}\"\n"));
    }
}

#[test]
fn certain_fixes_are_applied() {
    let clean =
        "// Mine\r\npuzzle \"A b\"\r\nboard { 1 2 . }\r\ntarget 1 at 1, 2\r\nsolution { R2 }\r\n";
    for (right, wrong) in [
        ("\"A b\"", "“A b”"),
        ("\"A b\"", "A b"),
        ("// Mine", "# Mine"),
        ("board { 1 2 . }", "start { 1 2\u{200b} · }"),
        ("2 . }", "2 ."),
        ("target ", "target: "),
        ("R2", "L2"),
        ("at 1, 2", "at (1, 2)"),
        ("board {", "grid: {"),
    ] {
        assert_eq!(after("--fix", &clean.replace(right, wrong)), clean, "{wrong}");
    }
    let clean_too = format!("puzzle \"A\"\n// My own\n{EASY}solution {{ A:R A:R }}\n");
    for (right, wrong) in [("A:R", "A:right"), ("\"A\"\n//", "“A”\n#")] {
        assert_eq!(after("--fix", &clean_too.replace(right, wrong)), clean_too, "{wrong}");
    }
    let run = Folder::new().with("a.slide", clean.replace("target", "goal")).run("check --fix");
    assert_eq!(run.exits(0).stderr, "a.slide: fixed 1 statement\n");
}

#[test]
fn a_guess_is_not_applied_and_an_expect_is_never_touched() {
    for text in [
        format!("{EASY}expect 7\n"),
        format!("{EASY}expect ２．．９\n"),
        format!("{EASY}notes on this are below\n"),
        format!("{EASY}# # #\n"),
        format!("{EASY}solution {{ A:RLRR }}\n"),
        "board { A . A }\ntarget A at 1, 2\n".to_owned(),
        "board { A | . }\ntarget A at 1, 2\n".to_owned(),
        "[[1,2],[0,3]]\n".to_owned(),
        UNSOLVABLE.to_owned(),
    ] {
        assert_eq!(after("--fix", &text), text);
    }
    piped("check - --fix", EASY).exits(2);
}

#[test]
fn only_puzzles_without_a_count_get_one() {
    let text = |pinned: &str| {
        format!(
            "puzzle \"new\"\n{EASY}{pinned}solution {{ A:R2 }}\n\npuzzle \"wrong\"\n{YARD}expect 1\n\n\
             puzzle \"joke\"\n{UNSOLVABLE}\npuzzle \"hard\"\n{ENDLESS}"
        )
    };
    let pinned = text("expect unit 2, straight 1, finger 1\n");
    for before in [text(""), pinned.clone()] {
        assert_eq!(after("--write-expect --time-limit 0.2", &before), pinned);
    }
    assert_eq!(after("--write-expect --puzzle joke", &text("")), text(""));
}

fn shelf() -> String {
    format!(
        "puzzle \"Klotski 10\"\ntag classic wood\n{KLOTSKI}moves finger\n\
         puzzle \"=1+1; a|b \\\"<i>\\\"\"\ntag @home\n{EASY}\
         puzzle \"Klotski 9\"\n{UNSOLVABLE}expect unsolvable\n\
         puzzle \"曹操\"\n{YARD}"
    )
}

#[test]
fn a_list_in_each_format() {
    let list = |format| piped(&format!("list - --format {format}"), shelf()).exits(0).stdout;
    insta::assert_snapshot!(["text", "markdown", "csv", "json"].map(list).join("\n"));
}

#[test]
fn a_list_is_sorted() {
    for (flags, lines) in [
        ("--sort difficulty", ["6", "14", "1", "10"]),
        ("--sort difficulty --reverse", ["1", "14", "6", "10"]),
        ("--sort name", ["6", "10", "1", "14"]),
        ("--sort size", ["6", "10", "14", "1"]),
    ] {
        assert_eq!(
            piped(&format!("list - --format json {flags}"), shelf()).each("puzzle", "line"),
            lines
        );
    }
    assert!(piped("list - --metric unit --tag wood", shelf()).stdout.contains("116"));
}
