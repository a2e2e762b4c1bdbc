//! `design`: its output, its checkpoints and its shards.

use std::time::Duration;

use serde_json::Value;

use crate::harness::{Folder, checked, guide, piped};

const SMALL: &str = "design --rows 4 --columns 3";

#[test]
fn the_output_is_formatted_and_checks_clean() {
    for flags in
        ["", "--shapes polyominoes --top 9", "--metric finger --gaps 3", "--gaps 10 --top 9"]
    {
        let text = piped(&format!("{SMALL} {flags}"), "").exits(0).stdout;
        assert!(checked(&text).is_clean(), "{text}");
        assert_eq!(piped("fmt -", &text).stdout, text);
        let again = text.lines().next().unwrap().strip_prefix("// slidec ").unwrap();
        assert_eq!(piped(again, "").stdout, text);
    }
}

#[test]
fn the_hardest_3x3() {
    insta::assert_snapshot!(piped("design --rows 3 --columns 3 --top 1", "").exits(0).stdout);
}

#[test]
fn each_record_has_a_source_of_its_own() {
    let run = piped(&format!("{SMALL} --format json"), "").exits(0);
    let fields =
        ["rank", "diameter", "configurations", "components"].map(|it| run.each("design", it));
    assert_eq!(fields, [["1", "2"], ["94", "54"], ["1350", "1500"], ["5", "15"]]);
    assert!(run.each("design", "source").iter().all(|source| checked(source).is_clean()));
}

#[test]
fn a_search_that_makes_no_sense_is_refused() {
    for (flags, cause) in [
        ("--rows 6 --columns 6", "at most 32 cells"),
        ("--rows 6 --columns 5 --shapes polyominoes", "at most 25 cells"),
        ("--rows 1 --columns 2", "no room for a block"),
        ("--rows 3 --columns 3 --metric multi", "tile puzzle"),
        ("--rows 3 --columns 3 --shard 0/2", "from 1 to N"),
        ("--rows 3", "--columns"),
    ] {
        let run = piped(&format!("design {flags}"), "").exits(2);
        assert!(run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn a_search_resumes_after_a_time_limit_and_writes_nothing_before() {
    let (folder, search) = (Folder::new().with("out.slide", "old"), "design --rows 4 --columns 4");
    let cut = folder.run(&format!("{search} --checkpoint c -o out.slide --time-limit 0.0001"));
    assert!(cut.exits(3).stderr.contains("goes on from the checkpoint"));
    assert_eq!(folder.text("out.slide"), "old");
    for _ in 0..2 {
        assert_eq!(folder.run(&format!("{search} --checkpoint c")).exits(0), folder.run(search));
    }
}

#[test]
fn a_search_that_is_killed_has_saved_its_work() {
    let folder = Folder::new();
    let search = "design --rows 6 --columns 5 --threads 1 --checkpoint c";
    let finished = || {
        let saved: Value = serde_json::from_slice(&std::fs::read(folder.path("c")).ok()?).unwrap();
        Some(saved["finished"].as_array().unwrap().len()).filter(|&count| count > 0)
    };
    let mut child = folder.command(search).spawn().unwrap();
    while finished().is_none() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let before = finished().unwrap();
    folder.run(&format!("{search} --time-limit 0.2")).exits(3);
    assert!(finished().unwrap() >= before);
}

/// Written by version 1 of the format. The set of blocks of its best component is finished, so only
/// the checkpoint records that component.
const SAVED: &str = r#"{"type":"slidec design checkpoint","version":1,"search":{"rows":4,"columns":3,"gaps":2,"top":2,"metric":"unit","shapes":"rectangles","shard":1,"of":1},"leaders":[[94,"A . . / A B B / C D D / E F G"]],"finished":["2x1 1x2*2 1x1*4"]}"#;

#[test]
fn a_checkpoint_of_the_first_version_is_resumed() {
    let resumed = |saved: &str| {
        Folder::new()
            .with("c", saved)
            .run(&format!("{SMALL} --checkpoint c --format json"))
            .exits(0)
    };
    assert_eq!(resumed(SAVED).each("design", "diameter"), ["94", "54"]);
    let forgetful = SAVED.replace(r#"[94,"A . . / A B B / C D D / E F G"]"#, "");
    assert_eq!(resumed(&forgetful).each("design", "diameter")[0], "54");
}

#[test]
fn a_file_that_is_not_this_searchs_checkpoint_is_left_alone() {
    for (saved, cause) in [
        ("board { A . }".to_owned(), "not a checkpoint"),
        (SAVED[..100].to_owned(), "is damaged"),
        (SAVED.replace("\"top\":2", "\"top\":3"), "another search, `slidec design --rows 4"),
        (SAVED.replace("\"version\":1", "\"version\":2"), "later slidec"),
        (SAVED.replace("E F G", "E F A"), "does not fit"),
    ] {
        let folder = Folder::new().with("c", &saved);
        let run = folder.run(&format!("{SMALL} --checkpoint c")).exits(2);
        assert!(run.stderr.contains(cause), "{run:?}");
        assert_eq!(folder.text("c"), saved);
    }
    let folder = Folder::new().with("c", SAVED.replace("[94,", "[99,"));
    assert!(folder.run(&format!("{SMALL} --checkpoint c")).exits(2).stderr.contains("is false"));
    assert!(
        folder.run(&format!("{SMALL} --checkpoint no/c")).exits(2).stderr.contains("cannot write")
    );
    Folder::new().run(&format!("{SMALL} --checkpoint c --output ./c")).exits(2);
}

#[test]
fn an_output_that_cannot_be_written_is_known_of_before_the_search() {
    assert!(
        piped("design --rows 8 --columns 4 -o no/x", "").exits(2).stderr.contains("cannot write")
    );
}

#[test]
fn blocks_that_cannot_move_are_shown_in_their_least_position() {
    let run = piped(
        "design --rows 2 --columns 3 --gaps 1 --top 99 --shapes polyominoes --format json",
        "",
    );
    assert!(run.each("design", "start").contains(&". A B / A A B".to_owned()));
}

fn shard(flags: &str) -> String {
    piped(&format!("{SMALL} --shard {flags}"), "").exits(0).stdout
}

#[test]
fn shards_merge_in_any_order_however_they_were_saved() {
    let windows = format!("\u{feff}{}", shard("1/3").replace('\n', "\r\n"));
    let folder = Folder::new().with("a", shard("3/3") + &shard("2/3")).with("b", windows);
    for format in ["slide", "json"] {
        let merged = folder.run(&format!("design --merge a b --format {format}"));
        assert_eq!(merged, folder.run(&format!("{SMALL} --format {format}")).exits(0));
    }
    assert_eq!(
        piped(&format!("{SMALL} --shard 9999/9999"), "").exits(0).records("design").len(),
        0
    );
}

#[test]
fn an_incomplete_or_mixed_set_of_shards_is_refused() {
    let [first, second] = ["1/2", "2/2"].map(shard);
    let lines = |skip, take| second.split_inclusive('\n').skip(skip).take(take).collect::<String>();
    for (rest, cause) in [
        (String::new(), "shard 2 of 2 is missing"),
        (second.repeat(2), "shard 2 is there twice"),
        (shard("2/3"), "another search"),
        (shard("2/2 --gaps 3"), "another search"),
        (second.replace("\"deal\":1", "\"deal\":2"), "split a search differently"),
        (lines(0, 2), "cut short"),
        (lines(1, 9), "found 2, but 1 come before"),
        ("puzzle \"a\"\n".to_owned(), "<stdin>:4: this is not the JSON"),
    ] {
        let run = piped("design --merge -", first.clone() + &rest).exits(2);
        assert!(run.stderr.contains(cause) && run.stdout.is_empty(), "{run:?}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel; .ci/run installs it"]
fn the_documented_way_to_use_gnu_parallel_works() {
    let (folder, page) = (Folder::new(), guide("design.md"));
    folder.shell(page.blocks("sh").find(|script| script.starts_with("parallel")).unwrap()).exits(0);
    assert_eq!(folder.text("hardest.slide"), folder.run("design --rows 6 --columns 3").stdout);
}

#[test]
fn a_search_saves_itself_in_the_cache_until_it_has_ended() {
    let (mut folder, name) = (Folder::new(), ".cache/design/4x3-rectangles-unit-gaps2-top2-1of1");
    let forgetful = SAVED.replace(r#"[94,"A . . / A B B / C D D / E F G"]"#, "");
    for (saved, hardest) in [(forgetful.as_str(), "54"), ("damaged", "94")] {
        folder = folder.with(name, saved);
        let run = folder.run(&format!("{SMALL} --format json")).exits(0);
        assert_eq!(run.each("design", "diameter")[0], hardest);
        assert!(!folder.path(name).exists());
    }
    let run = Folder::new().with(".cache", "a file").run(SMALL).exits(0);
    assert!(run.stderr.contains("`--checkpoint FILE`"), "{run:?}");
}

#[test]
fn shards_merge_from_json_lists() {
    let folder = Folder::new();
    for number in [1, 2] {
        folder.run(&format!("{SMALL} --shard {number}/2 -o {number}.json")).exits(0);
        assert!(folder.text(&format!("{number}.json")).starts_with('['));
    }
    let folder = Folder::new().with("all", folder.text("2.json") + &folder.text("1.json"));
    assert_eq!(folder.run("design --merge all"), folder.run(SMALL).exits(0));
}
