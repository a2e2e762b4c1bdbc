//! The table cache: it speeds searches up, and nothing that happens to it changes an answer.

use std::fs;
use std::path::PathBuf;

use crate::harness::{CACHE, Folder, Run};

/// Hard enough to make a search fetch tables, and small enough that all of them are small.
const HARD: &str = "moves unit\nboard { . 5 3 2 1 / 9 4 8 7 6 }\ntarget ordered\nexpect 55\n";
const SOLVE: &str = "solve hard.slide --format json";

fn folder() -> Folder {
    Folder::new().with("hard.slide", HARD)
}

fn built_tables(folder: &Folder) -> Vec<PathBuf> {
    folder.run("tables build 2x5").exits(0);
    let entries = fs::read_dir(folder.path(CACHE).join("built")).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn the_route_is_the_same_for_any_cache_threads_and_memory() {
    let folder = folder();
    let first = folder.run(SOLVE).exits(0);
    assert_eq!(first.record("solution")["length"], 55);
    built_tables(&folder);
    for flags in ["", "--threads 1", "--threads 3", "--memory-limit 1M"] {
        assert_eq!(folder.run(&format!("{SOLVE} {flags}")), first, "{flags}");
    }
}

#[test]
fn a_damaged_table_is_reported_and_never_believed() {
    let folder = folder();
    let expected = folder.run(SOLVE).stdout;
    let tables = built_tables(&folder);
    let sound: Vec<Vec<u8>> = tables.iter().map(|table| fs::read(table).unwrap()).collect();
    type Damage = fn(&[u8]) -> Vec<u8>;
    let damages: [Damage; 3] = [
        |bytes| vec![0xFF; bytes.len()],
        |bytes| bytes[..bytes.len() / 2].to_vec(),
        |_| Vec::new(),
    ];
    for damage in damages {
        tables
            .iter()
            .zip(&sound)
            .for_each(|(table, bytes)| fs::write(table, damage(bytes)).unwrap());
        let run = folder.run(SOLVE).exits(0);
        assert_eq!(run.stdout, expected);
        assert!(run.stderr.contains("was damaged"), "{}", run.stderr);
        assert_eq!(fs::read(&tables[0]).unwrap(), sound[0], "it is rebuilt");
    }
}

#[test]
fn a_cache_that_cannot_be_written_stops_only_tables_build() {
    let folder = folder().with(CACHE, "a file where the folder should be");
    assert!(folder.run("check hard.slide --format json").is_clean());
    assert!(folder.run("tables build 2x5").exits(2).stderr.contains("cannot write to"));
}

#[test]
fn two_processes_may_build_at_once() {
    let folder = folder();
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| Run::of(folder.command("tables build 2x5"), "").exits(0));
        }
    });
    assert!(folder.run(SOLVE).is_clean());
    assert!(folder.run("tables list").stdout.contains("built"));
}

#[test]
fn clear_removes_tables_and_nothing_else() {
    let folder = folder().with(&format!("{CACHE}/built/notes.txt"), "mine");
    assert!(built_tables(&folder).len() > 1);
    folder.run("tables clear").exits(0);
    assert!(folder.run("tables list").stdout.starts_with("0 tables"));
    assert_eq!(folder.text(&format!("{CACHE}/built/notes.txt")), "mine");
}

#[test]
fn a_board_without_tables_or_a_tight_limit_is_refused_clearly() {
    assert!(folder().run("tables build 6x6").exits(2).stderr.contains("32 cells"));
    assert!(folder().run("tables build 3x3 --gap 4,1").exits(2).stderr.contains("row 4"));
    let run = folder().run("tables build 4x4 --memory-limit 10M").exits(3);
    assert!(run.stderr.contains("memory limit"), "{}", run.stderr);
}
