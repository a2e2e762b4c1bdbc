//! Which files the arguments stand for.

use crate::harness::{EASY, Folder};

fn checked_paths(folder: &Folder, paths: &str) -> Vec<String> {
    let found = folder.run(&format!("check --format json {paths}")).exits(0).each("puzzle", "path");
    found.iter().map(|path| path.replace('\\', "/")).collect()
}

#[test]
fn a_folder_stands_for_its_puzzle_files_in_order() {
    let files = ["b.slide", "a/z.SLIDE", "notes.txt", ".hidden/c.slide"];
    let folder = files.iter().fold(Folder::new(), |folder, name| folder.with(name, EASY));
    assert_eq!(checked_paths(&folder, ""), ["a/z.SLIDE", "b.slide"]);
    assert_eq!(checked_paths(&folder, "notes.txt a notes.txt"), ["notes.txt", "a/z.SLIDE"]);
}

#[test]
fn ignored_files_are_checked_only_when_named() {
    let folder = Folder::new().with(".gitignore", "drafts/\n").with(".ignore", "talk.slide\n");
    let folder = folder.with("drafts/a.slide", EASY).with("talk.slide", EASY).with("b.slide", EASY);
    assert_eq!(checked_paths(&folder, "."), ["b.slide"]);
    assert_eq!(checked_paths(&folder, "drafts/a.slide"), ["drafts/a.slide"]);
}

#[test]
fn a_puzzle_without_a_name_takes_its_files() {
    let run = Folder::new().with("corridor.slide", EASY).run("check --format json");
    assert_eq!(run.each("puzzle", "name"), ["corridor"]);
}

#[test]
fn a_folder_without_puzzles_is_mentioned() {
    assert_eq!(Folder::new().run("check").exits(0).stderr, "warning: found no `.slide` file\n");
}
