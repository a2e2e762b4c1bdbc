//! What the project shows to its readers is correct.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::{Folder, ROOT, Run, checked, code_blocks};

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(ROOT).join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

fn on_examples(arguments: &str) -> Run {
    let mut command = Folder::new().command(arguments);
    command.arg("examples").current_dir(ROOT);
    Run::of(command, "")
}

#[test]
fn the_examples_check_clean() {
    let run = on_examples("check --format json --time-limit 0");
    assert!(run.is_clean(), "{}{}", run.stdout, run.stderr);
    let mut paths = run.each("puzzle", "path");
    paths.dedup();
    assert!(paths.len() >= files_in("examples", "slide").len().max(1));
}

#[test]
fn the_examples_are_formatted() {
    assert_eq!(on_examples("fmt --diff").exits(0).stdout, "");
}

#[test]
fn the_puzzles_in_the_readme_and_the_docs_check_clean() {
    let mut count = 0;
    for page in [files_in(".", "md"), files_in("docs", "md")].concat() {
        let markdown = fs::read_to_string(&page).unwrap();
        for (_, text) in code_blocks(&markdown).into_iter().filter(|block| block.0 == "slide") {
            let run = checked(text);
            assert!(run.is_clean(), "{}:\n{text}\n{}", page.display(), run.stdout);
            count += 1;
        }
    }
    assert!(count > 0);
}
