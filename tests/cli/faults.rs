//! When a system call fails, no file is lost or half-written.

use std::fs;
use std::process::Stdio;

use crate::harness::{EASY, ENDLESS, Folder, ONLY_A_PROOF_SETTLES};

const WRITERS: [&str; 3] = ["fmt", "solve --write", "check --write-expect"];

/// Untidy, and long enough that writing it takes a while.
fn long_file() -> String {
    format!("board  {{A . .}}\ntarget A at right\n// {}\n", "x".repeat(4 << 20))
}

fn names_in(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path(".")).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_write_that_runs_out_of_room_says_so_and_leaves_the_file() {
    for command in WRITERS.into_iter().chain(["solve --output b.json --format json"]) {
        let folder = Folder::new().with("a.slide", long_file());
        let run = folder.shell(&format!("ulimit -f 0; slidec {command} a.slide")).exits(2);
        assert!(run.stderr.contains("cannot write"), "{run:?}");
        assert!(folder.text("a.slide") == long_file(), "{command}");
        assert_eq!(names_in(&folder), ["a.slide"]);
    }
}

#[test]
fn a_kill_while_writing_leaves_the_old_file_or_the_new() {
    for command in WRITERS {
        let whole = Folder::new().with("a.slide", long_file());
        whole.run(&format!("{command} a.slide")).exits(0);

        let folder = Folder::new().with("a.slide", long_file());
        let mut command = folder.command(&format!("{command} a.slide"));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let has_begun = || {
            let mut others = fs::read_dir(folder.path(".")).unwrap().flatten();
            others
                .any(|it| it.file_name() != "a.slide" && it.metadata().is_ok_and(|it| it.len() > 0))
        };
        while !has_begun() && child.try_wait().unwrap().is_none() {}
        child.kill().unwrap();
        child.wait().unwrap();
        assert!([long_file(), whole.text("a.slide")].contains(&folder.text("a.slide")));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn every_command_tells_of_results_that_it_could_not_print() {
    let folder = Folder::new().with("a.slide", EASY).with("a.txt", "1 2/0 3");
    let on_a_file = ["check", "solve", "render", "compare", "analyze", "list", "export"];
    let others = [
        "fmt - < a.slide",
        "import a.txt",
        "scramble --rows 2 --columns 2",
        "design --rows 2 --columns 2",
        "tables list",
        "explain",
        "completions bash",
        "man",
    ];
    for command in
        on_a_file.map(|it| format!("{it} a.slide")).into_iter().chain(others.map(String::from))
    {
        let run = folder.shell(&format!("slidec {command} > /dev/full")).exits(2);
        assert!(run.stderr.contains("cannot write the results: No space"), "{command}: {run:?}");
    }
}

#[test]
fn a_failure_with_no_results_leaves_the_earlier_output() {
    for script in [
        "slidec check missing.slide -o old.txt",
        "slidec solve missing.slide -o old.txt",
        "printf 'board \\377' | slidec solve - --write -o old.txt",
        "slidec solve - -o old.txt < old.txt",
        "ln old.txt link.slide; slidec solve link.slide -o old.txt",
    ] {
        let folder = Folder::new().with("old.txt", EASY);
        let run = folder.shell(script);
        assert!(run.exit != 0 && folder.text("old.txt") == EASY, "{script}: {run:?}");
    }
}

#[test]
fn a_file_by_several_names_is_checked_once() {
    let folder = Folder::new().with("a.slide", EASY);
    let run = folder.shell("ln -s a.slide b.slide; slidec check a.slide ./a.slide . --format json");
    assert_eq!(run.exits(0).each("puzzle", "path"), ["a.slide"]);
}

#[test]
fn a_loop_of_links_is_named_and_the_other_files_are_checked() {
    let folder = Folder::new().with("a.slide", EASY);
    folder.shell("ln -s loop.slide loop.slide; ln -s . again").exits(0);
    for paths in [".", "loop.slide a.slide"] {
        let run = folder.run(&format!("check --format json {paths}")).exits(2);
        assert!(run.stderr.contains("loop.slide"), "{run:?}");
        assert_eq!(run.each("puzzle", "verdict"), ["solvable"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_cap_on_address_space_ends_a_search_and_not_the_process() {
    let folder = Folder::new().with("a.slide", format!("{ENDLESS}{ONLY_A_PROOF_SETTLES}"));
    for flags in ["", "--memory-limit 8G --threads 64"] {
        let run = folder.shell(&format!("ulimit -v 200000; slidec check --format json {flags}"));
        assert!(run.exits(3).each("diagnostic", "message")[0].starts_with("the memory limit"));
    }
}
