//! What the project shows to its readers is correct.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::harness::{Folder, ROOT, Run, checked, code_blocks, guide, piped};

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(ROOT).join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

fn pages() -> Vec<(PathBuf, String)> {
    let paths = [files_in(".", "md"), files_in("docs", "md")].concat();
    paths.into_iter().map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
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
    for (page, markdown) in pages() {
        for (_, text) in code_blocks(&markdown).into_iter().filter(|block| block.0 == "slide") {
            let run = checked(text);
            assert!(run.is_clean(), "{}:\n{text}\n{}", page.display(), run.stdout);
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn each_kind_of_puzzle_checks_clean_and_looks_like_its_picture() {
    let page = fs::read_to_string(format!("{ROOT}/docs/kinds.md")).unwrap();
    let blocks = code_blocks(&page);
    assert_eq!(blocks.len(), page.matches("\n## ").count());
    for (info, text) in blocks {
        let name = info.strip_prefix("slide ").unwrap();
        assert!(checked(text).is_clean(), "{name}");
        let file = format!("{name}.slide");
        let drawn = Folder::new().with(&file, text).run(&format!("render {file}")).stdout;
        let shown = fs::read_to_string(format!("{ROOT}/docs/images/{name}.svg")).unwrap();
        assert!(drawn == shown, "docs/images/{name}.svg is out of date");
    }
}

#[cfg(unix)]
#[test]
fn the_commands_of_the_reference_work_and_print_what_is_shown() {
    let (folder, page) = (Folder::new(), guide("commands.md"));
    folder.shell(&format!("ln -s '{ROOT}/examples'")).exits(0);
    let (command, shown) = page.block("console").split_once('\n').unwrap();
    assert_eq!(folder.shell(command.trim_start_matches("$ ")).exits(0).stdout, shown);

    let readme = guide("../README.md");
    assert!(piped("check -", readme.block("slide")).stdout.contains(readme.block("text")));
    for script in guide("design.md").blocks("sh").filter(|it| it.starts_with("slidec")) {
        folder.shell(script).exits(0);
    }
}

fn flags_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_lowercase() && c != '-');
    words.filter(|word| {
        word.strip_prefix("--").is_some_and(|it| it.starts_with(char::is_alphabetic))
    })
}

#[test]
fn the_docs_and_the_binary_name_the_same_flags() {
    let (manual, pages) = (piped("man", "").stdout.replace("\\f", " ").replace('\\', ""), pages());
    for flag in flags_in(&manual).filter(|flag| !["--help", "--version"].contains(flag)) {
        let is_told = pages.iter().any(|(_, markdown)| flags_in(markdown).any(|it| it == flag));
        assert!(is_told, "no page tells of {flag}");
    }
    for event in pages.iter().flat_map(|(_, markdown)| Parser::new(markdown)) {
        let Event::Code(code) = event else { continue };
        let Some(command) = code.strip_prefix("slidec ") else { continue };
        let name = command.split(' ').next().unwrap();
        let help = piped(&format!("{name} --help"), "").exits(0).stdout;
        assert!(flags_in(command).all(|flag| flags_in(&help).any(|it| it == flag)), "{code}");
    }
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for (page, markdown) in pages() {
        for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            else {
                continue;
            };
            let (file, wanted) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let path = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = |text: String| {
                text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted)
            };
            let is_found = path.exists()
                && (wanted.is_empty() || fs::read_to_string(&path).is_ok_and(has_heading));
            assert!(is_found || file.contains("://"), "{}: {dest_url}", page.display());
        }
    }
}
