//! The flags of `check`.

use serde_json::json;

use crate::harness::{EASY, Folder, KLOTSKI, Run, checked, piped};

const COLLECTION: &str = r#"board { A . . }
target A at right
puzzle "First"
tag easy
puzzle "Second"
tag hard long
puzzle "Third"
tag easy long
"#;

fn selecting(flags: &str) -> Run {
    piped(&format!("check - --format json {flags}"), COLLECTION)
}

#[test]
fn klotski_has_its_known_counts() {
    let puzzle = piped("check - --stats --format json", KLOTSKI).exits(0).record("puzzle");
    assert_eq!(puzzle["moves"], json!({ "unit": 116, "straight": 90, "finger": 81 }));
    assert_eq!(puzzle["states"], "25955");
}

#[test]
fn states_are_counted_only_on_request() {
    assert_eq!(checked(EASY).record("puzzle").get("states"), None);
    assert_eq!(checked(format!("{EASY}expect states 3")).record("puzzle")["states"], "3");
}

#[test]
fn puzzles_are_chosen_by_name_and_tag_in_file_order() {
    let names = |flags| selecting(flags).exits(0).each("puzzle", "name");
    assert_eq!(names("--puzzle Third --puzzle First"), ["First", "Third"]);
    assert_eq!(names("--tag long"), ["Second", "Third"]);
    assert_eq!(names("--tag hard --tag easy"), ["First", "Second", "Third"]);
    assert_eq!(names("--tag easy --puzzle Second --puzzle Third"), ["Third"]);
}

#[test]
fn a_name_or_tag_that_matches_nothing_fails_even_beside_one_that_does() {
    let run = selecting("--puzzle First --puzzle Secnd").exits(2);
    assert_eq!(run.each("puzzle", "name"), ["First"]);
    assert_eq!(run.stderr, "error: no puzzle is named \"Secnd\"; did you mean \"Second\"?\n");
    assert_eq!(
        selecting("--tag easy --tag x").exits(2).stderr,
        "error: no puzzle is tagged \"x\"\n"
    );
    assert!(selecting("--puzzle First --tag hard").exits(2).stderr.contains("both"));
}

#[test]
fn output_goes_to_the_file_instead() {
    let folder = Folder::new().with("a.slide", EASY);
    assert_eq!(folder.run("check --output report").exits(0).stdout, "");
    assert_eq!(folder.text("report"), folder.run("check").stdout);
}

#[test]
fn output_never_overwrites_an_input() {
    let folder = Folder::new().with("a.slide", EASY);
    folder.run("check . --output ./a.slide").exits(2);
    assert_eq!(folder.text("a.slide"), EASY);
}

#[test]
fn blocks_that_differ_only_in_their_exits_or_regions_are_listed_apart() {
    let classes = |rules: &str| {
        let text = format!("board {{ a . b / . . . }}\nallow no-target\n{rules}");
        checked(text).exits(0).each("puzzle", "classes").concat()
    };
    assert_eq!(
        classes("exit a at left\nexit b at top"),
        "1 unlabeled 1×1 (exit at left), 1 unlabeled 1×1 (exit at top)"
    );
    assert_eq!(
        classes("confine a { . . # / . . . }\nconfine b { # . . / . . . }"),
        "1 unlabeled 1×1 (confined), 1 unlabeled 1×1 (confined)"
    );
    assert_eq!(classes("exit all at left"), "2 unlabeled 1×1 (exit at left)");
}
