//! The stages of long solutions, and an author's own.

use fastrand::Rng;
use serde_json::Value;

use crate::harness::{EASY, Folder, KLOTSKI, piped, plain};

const JAM: &str = include_str!("../../examples/colour-jam.slide");
const SOKOBAN: &str = "#######\n#     #\n# .$. #\n# $.$ #\n# .$. #\n# $.$ #\n#  @  #\n#######\n";
const CORRIDOR: &str = "board { A . . . . }\ntarget A at right\n";

fn stages(flags: &str, text: &str) -> Vec<(String, u64, u64)> {
    let record = piped(&format!("solve - --format json {flags}"), text).exits(0).record("solution");
    let fields = |it: &Value| {
        (plain(&it["name"]), it["start"].as_u64().unwrap(), it["length"].as_u64().unwrap())
    };
    let stages = Vec::from_iter(record["stages"].as_array().into_iter().flatten().map(fields));
    let end = stages
        .iter()
        .try_fold(0, |done, (_, start, length)| (*start == done).then_some(done + length));
    assert!(stages.is_empty() || end == record["length"].as_u64(), "{record}");
    stages
}

#[test]
fn klotski_is_told_by_the_moves_of_its_large_block() {
    let stages = stages("--metric finger", KLOTSKI);
    assert!((6..=14).contains(&stages.len()) && stages.iter().all(|it| it.2 <= 20), "{stages:?}");
    assert!(stages.iter().any(|it| it.0 == "bring R down to row 3"), "{stages:?}");
    assert_eq!(stages.last().unwrap().0, "bring R to the target");
}

#[test]
fn every_listing_has_the_stages_after_an_outline() {
    for format in ["text", "boards", "markdown", "svg", "html"] {
        let listing =
            piped(&format!("solve - --metric finger --format {format}"), KLOTSKI).exits(0).stdout;
        assert!(listing.contains(": bring R down to row 3"), "{format}");
        let outline = listing.find("Outline");
        assert!(
            format == "html" || outline.is_some() && outline < listing.find("Stage 1"),
            "{format}"
        );
    }
    let text = piped("solve - --metric finger", KLOTSKI).stdout;
    assert_eq!(text.matches("\nafter move ").count() + 1, text.matches("\nStage ").count());
    assert!(
        piped("booklet - --metric finger", KLOTSKI).stdout.contains("<b>bring R down to row 3</b>")
    );
    assert_eq!(stages("", EASY), []);
}

#[test]
fn blocks_that_leave_and_boxes_that_get_home_end_stages() {
    assert!(
        stages("", JAM).iter().all(|(name, ..)| name.starts_with("take ") && name.contains(" out"))
    );
    let level = piped("import - --from sokoban", SOKOBAN).exits(0).stdout;
    let names = Vec::from_iter(stages("--metric unit", &level).into_iter().map(|it| it.0));
    assert!(names.len() > 1 && names.iter().all(|name| name.starts_with("push ")), "{names:?}");
}

#[test]
fn related_moves_stay_together() {
    let two_corners = "board { A . . # B . . }\nlabeled all\ntarget A at 1, 3 and B at 1, 7";
    let moves = piped("solve - --format json", two_corners).record("solution")["moves"].take();
    assert!(moves[0] == moves[1] && moves[2] == moves[3], "{moves}");
}

#[test]
fn hand_lists_the_authors_solution_and_stages() {
    let written = "solution { R4 }\nsolution by hand {\n  R\n  // Stage 1: dither\n  L R // a remark\n  R2 // stage: `press` <on> ```\n  R\n}";
    let text = format!("{CORRIDOR}{written}").replace('R', "A:R").replace('L', "A:L");
    let expected = [("begin", 0, 1), ("dither", 1, 2), ("`press` <on> ```", 3, 3)];
    for saved in [text.clone(), text.replace('\n', "\r\n")] {
        assert_eq!(
            stages("--method hand", &saved),
            expected.map(|(name, start, length)| (name.to_owned(), start, length))
        );
    }
    let listing = |format: &str| {
        piped(&format!("solve - --method hand --format {format}"), &text).exits(0).stdout
    };
    assert!(listing("text").starts_with("stdin: 6 unit moves, by hand\n"));
    assert!(listing("moves").contains("\n  // stage 2: dither\n"));
    assert!(listing("markdown").contains("\n````text\n"));
    assert!(!listing("html").contains("<on>") && !listing("svg").contains("<on>"));

    let run = piped("solve - --method hand", CORRIDOR).exits(2);
    assert!(run.stderr.contains("has none that reaches the target"), "{run:?}");
}

#[test]
fn a_stage_comment_is_read_as_people_type_it() {
    for (comment, name) in [
        ("// stage 2a: on", "on"),
        ("//Stage 3 (tricky): on", "on"),
        ("// STAGE two: on", "on"),
        ("// Stage 2 - on", "on"),
        ("// Stage 2. on", "on"),
        ("// stage 2:", "stage 2"),
    ] {
        let text = format!("{CORRIDOR}solution {{\n// stages follow\nR\n{comment}\nR3\n}}");
        assert_eq!(stages("--method hand", &text)[1], (name.to_owned(), 1, 3), "{comment}");
    }
    let within_a_move =
        format!("{CORRIDOR}solution finger {{\n// stage 1: a\nR\n// stage 2: b\nR3\n}}");
    assert_eq!(stages("--method hand", &within_a_move), [("a; b".to_owned(), 0, 1)]);
}

#[test]
fn a_replaced_solution_takes_only_our_own_stage_comments_with_it() {
    let mut rng = Rng::with_seed(1);
    for puzzle in [KLOTSKI, JAM, "board { 8 6 7 / 2 5 4 / 3 . 1 }\ntarget ordered\n"] {
        let mut comments = Vec::from_iter(
            stages("--method quick", puzzle).iter().map(|it| format!("// stage 1: {}", it.0)),
        );
        assert!(comments.len() > 1, "{puzzle}");
        comments.insert(rng.usize(..comments.len()), "// stage 9: bring the piano home".to_owned());
        let folder = Folder::new()
            .with("a.slide", format!("{puzzle}solution by quick {{\n{}\n}}", comments.join("\n")));
        folder.run("solve a.slide --method quick --write").exits(0);
        let text = folder.text("a.slide");
        assert_eq!(
            Vec::from_iter(text.lines().filter(|it| it.contains("// stage"))),
            ["// stage 9: bring the piano home"]
        );
    }
}
