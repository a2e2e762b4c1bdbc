//! Where results go, and what other writers and signals do to them.

use std::fs;
use std::process::Stdio;

use crate::harness::{EASY, ENDLESS, Folder};

fn long_file() -> String {
    format!("{EASY}// {}\n", "x".repeat(4 << 20))
}

#[test]
fn of_two_writers_at_once_none_succeeds_and_loses_its_solution() {
    for _ in 0..8 {
        let folder = Folder::new().with("a.slide", long_file());
        let start = |metric| {
            let mut command = folder.command(&format!("solve a.slide --write --metric {metric}"));
            command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
        };
        let successes = ["unit", "finger"].map(start).map(|mut it| it.wait().unwrap().success());
        let text = folder.text("a.slide");
        assert_eq!(successes, ["solution unit", "solution finger"].map(|it| text.contains(it)));
    }
}

#[test]
fn a_signal_during_a_write_leaves_no_temporary_file() {
    for signal in ["TERM", "INT"].repeat(3) {
        let folder = Folder::new().with("a.slide", format!(" {}", long_file().repeat(8)));
        let mut child = folder.command("fmt a.slide").stdout(Stdio::null()).spawn().unwrap();
        let files = || fs::read_dir(folder.path(".")).unwrap().count();
        while files() == 1 && child.try_wait().unwrap().is_none() {}
        if child.try_wait().unwrap().is_none() {
            folder.shell(&format!("kill -{signal} {}", child.id())).exits(0);
        }
        child.wait().unwrap();
        assert_eq!(files(), 1);
    }
}

#[test]
fn a_dangling_link_is_written_through() {
    let folder = Folder::new().with("a.slide", EASY);
    folder
        .shell("mkdir d; ln -s ../new.txt d/link; slidec solve a.slide -o d/link; test -L d/link")
        .exits(0);
    assert!(folder.text("new.txt").contains("right"));
}

#[test]
fn an_open_descriptor_is_appended_to() {
    for output in ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log"] {
        let folder = Folder::new().with("a.slide", EASY).with("log", "earlier\n");
        folder.shell(&format!("slidec check a.slide -o {output}")).exits(0);
        assert!(folder.text("log").starts_with("earlier\na.slide\n"), "{output}");
    }
}

#[test]
fn a_position_is_not_searched_if_its_output_cannot_be_written() {
    let run = Folder::new().run("solve --position 2,1,3,0 -o missing/x").exits(2);
    assert!(
        run.stderr.starts_with("error: cannot write") && run.stderr.lines().count() == 1,
        "{run:?}"
    );
}

#[test]
fn a_name_that_promises_another_format_gets_a_warning() {
    let folder = Folder::new().with("a.slide", EASY);
    for (command, name, warning) in [
        ("render", "cut.docx", "holds SVG"),
        ("export", "pack.json", "holds JSON Lines"),
        ("list", "levels.xlsx", "holds plain text"),
        ("render", "cut.svg", ""),
        ("export", "pack.jsonl", ""),
    ] {
        let run = folder.run(&format!("{command} a.slide -o {name}")).exits(0);
        assert!(
            run.stderr.contains(warning) && run.stderr.is_empty() == warning.is_empty(),
            "{run:?}"
        );
        assert_eq!(folder.text(name), folder.run(&format!("{command} a.slide")).stdout);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_outgrows_the_address_space_is_refused_with_a_message() {
    let folder =
        Folder::new().with("a.slide", format!("board {{ {}. }}\n{ENDLESS}", "A ".repeat(4 << 20)));
    let run = folder.shell("ulimit -v 200000; slidec check a.slide").exits(2);
    assert!(run.stderr.starts_with("error: the input is too large for the memory"), "{run:?}");
}
