//! Where results go, and what other writers and signals do to them.

use std::fs;
use std::process::Stdio;

use serde_json::Value;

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
fn a_file_of_puzzles_gets_nothing_but_puzzles() {
    let folder = Folder::new().with("a.slide", EASY).with("b.slide", EASY);
    folder.shell("ln -s a.slide link.txt").exits(0);
    let commands = [
        "solve",
        "solve --write",
        "solve --format moves",
        "check --format json",
        "list",
        "export",
        "render",
        "booklet",
        "cut",
        "compare",
        "analyze",
    ];
    for command in commands {
        for output in ["*.slide", "link.txt b.slide", "new.SLIDE b.slide"] {
            let run = folder.shell(&format!("slidec {command} -o {output}")).exits(2);
            assert!(run.stderr.contains("is a file of puzzles"), "{command}: {run:?}");
        }
    }
    assert!(["a.slide", "b.slide"].iter().all(|name| folder.text(name) == EASY));
    folder.shell("slidec solve - --write -o a.slide < b.slide").exits(0);
    assert!(folder.text("a.slide").contains("solution"));
}

#[test]
fn a_name_that_promises_another_format_is_refused_unless_the_format_is_given() {
    let folder = Folder::new().with("a.slide", EASY);
    for (command, name, format) in [
        ("render", "cut.docx", "svg"),
        ("export", "pack.csv", "json"),
        ("list", "levels.xlsx", "csv"),
        ("check", "report.html", "concise"),
        ("solve", "moves.csv", "moves"),
        ("cut", "parts.dwg", "dxf"),
    ] {
        let run = folder.run(&format!("{command} a.slide -o {name}")).exits(2);
        assert!(run.stderr.contains("despite its name") && !folder.path(name).exists(), "{run:?}");
        let command = format!("{command} a.slide --format {format}");
        folder.run(&format!("{command} -o {name}")).exits(0);
        assert_eq!(folder.text(name), folder.run(&command).stdout);
    }
    folder.run("scramble --rows 2 --columns 2 -o pack.json").exits(2);
    folder.run("export --schema -o schema.jsonl").exits(2);
}

#[test]
fn json_is_one_value_and_jsonl_is_lines() {
    let folder = Folder::new().with("a.slide", format!("puzzle \"1\"\n{EASY}puzzle \"2\"\n{EASY}"));
    for command in ["check", "solve", "list", "export", "analyze", "compare"] {
        let lines = folder.run(&format!("{command} a.slide --format json")).exits(0).stdout;
        for output in ["list.json", "lines.jsonl", "asked.json --format json"] {
            folder.run(&format!("{command} a.slide -o {output}")).exits(0);
        }
        let records = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let list: Vec<Value> = serde_json::from_str(&folder.text("list.json")).unwrap();
        assert_eq!(list, Vec::from_iter(records), "{command}");
        assert_eq!([folder.text("lines.jsonl"), folder.text("asked.json")], [&*lines; 2]);
    }
}

#[test]
fn a_csv_file_is_marked_as_unicode_if_a_spreadsheet_needs_that() {
    for (name, flags, is_marked) in
        [("Café", "", true), ("Cafe", "", false), ("Café", "--format csv", false)]
    {
        let folder = Folder::new().with("a.slide", format!("puzzle \"{name}\"\n{EASY}"));
        folder.run(&format!("list a.slide -o a.csv {flags}")).exits(0);
        assert_eq!(folder.text("a.csv").starts_with('\u{FEFF}'), is_marked, "{name} {flags}");
    }
}

#[test]
fn a_file_with_several_names_keeps_them_all() {
    for command in ["fmt", "solve --write", "check --write-expect"] {
        let untidy = format!("board  {{A   .   .}}{}\ntarget A at right\n", " ".repeat(9));
        let folder = Folder::new().with("a.slide", &untidy).with("b.slide", &untidy);
        folder.shell(&format!("ln a.slide twin; slidec {command} a.slide b.slide")).exits(0);
        assert_ne!(folder.text("b.slide"), untidy);
        assert_eq!([folder.text("a.slide"), folder.text("twin")], [&*folder.text("b.slide"); 2]);
        folder.shell("test a.slide -ef twin && ! ls .slidec-*").exits(0);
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

#[test]
fn a_table_that_a_failure_left_empty_replaces_no_earlier_one() {
    for (command, output) in [("list", "old.csv"), ("list", "old.md"), ("compare", "old.txt")] {
        let folder = Folder::new().with(output, "earlier results");
        folder.run(&format!("{command} missing.slide --output {output}")).exits(2);
        assert_eq!(folder.text(output), "earlier results");
    }
}
