//! `check --against`: duplicates of puzzles in files that are not checked.

use crate::harness::{EASY, ENDLESS, Folder, guide};

const MIRRORED: &str = "puzzle \"Mine\"\nboard { . . Z }\ntarget Z at left\n";

#[test]
fn other_files_are_read_but_not_checked() {
    let folder = Folder::new()
        .with("old/easy.slide", format!("{EASY}expect 99"))
        .with("old/endless.slide", ENDLESS)
        .with("old/broken.slide", "board {")
        .with("new.slide", MIRRORED);
    let run = folder.run("check new.slide --against old --time-limit 0 --format concise").exits(0);
    assert_eq!(run.stdout.lines().count(), 1, "{}", run.stdout);
    assert!(run.stdout.starts_with(
        "new.slide:1:8: warning[duplicate-puzzle]: this puzzle repeats \"easy\" of old"
    ));
    let denied = folder.run("check new.slide --against . --deny-duplicates").exits(1);
    assert!(denied.stderr.contains("error: a puzzle repeats another"), "{denied:?}");
    folder.run("check new.slide --against missing").exits(2);
}

#[test]
fn a_file_does_not_repeat_itself() {
    let folder = Folder::new().with("levels/new.slide", MIRRORED);
    assert!(folder.run("check ./levels/../levels --against . --format json").is_clean());
}

#[cfg(unix)]
#[test]
fn tracked_files_count_wherever_they_are_and_no_others() {
    let folder = Folder::new()
        .with(".old/é asy.SLIDE", EASY)
        .with("gone.slide", "")
        .with("levels/new.slide", MIRRORED);
    let check = "cd levels; slidec check new.slide --quiet --against-tracked --deny-duplicates";
    let outside = folder.shell(&format!("export GIT_CEILING_DIRECTORIES=$PWD; {check}")).exits(2);
    assert!(outside.stderr.contains("cannot list the tracked files"), "{outside:?}");
    folder
        .shell(&format!("git init --quiet; git add levels gone.slide; rm gone.slide; {check}"))
        .exits(0);
    let run = folder.shell(&format!("git add .old; {check}")).exits(1);
    assert!(run.stdout.contains("Mine: solvable\n"), "{run:?}");
    assert!(run.stdout.contains("of ../.old/é asy.SLIDE"), "{run:?}");
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel; .ci/run installs it"]
fn the_documented_ways_to_spread_a_check_cover_every_file_once() {
    let (mut folder, page) = (Folder::new(), guide("collections.md"));
    for number in 1..=12 {
        let text = format!("board {{ A {} }}\ntarget A at right\nexpect 99", ". ".repeat(number));
        folder = folder.with(&format!("levels/level {number}.slide"), text);
    }
    let workflow = page.block("yaml .github/workflows/puzzles.yml");
    let step = workflow.rsplit_once("run: |").unwrap().1;
    let parts = (1..=4).map(|it| step.replace("${{ matrix.part }}", &it.to_string()));
    folder.shell("git init --quiet; git add levels").exits(0);
    let by_matrix = String::from_iter(parts.map(|part| folder.shell(&part).stdout));
    for output in [by_matrix, folder.shell(page.block("sh parallel")).stdout] {
        assert_eq!(output.matches("not 99").count(), 12, "{output}");
    }
}
