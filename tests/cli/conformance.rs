//! The cases of `cases.txt`, whose first lines describe its format, and of the lists for other rules.

use crate::harness::{Folder, Run, plain};

#[test]
fn every_case_reports_what_its_header_wants() {
    assert_all_pass(&[], &[]);
}

#[test]
fn the_general_engine_passes_them_too() {
    // No search could visit half of the arrangements of 25 tiles.
    assert_all_pass(&[("SLIDEC_GENERAL_ENGINE", "1")], &["an odd board keeps its parity"]);
}

fn assert_all_pass(environment: &[(&str, &str)], exceptions: &[&str]) {
    let files = [
        include_str!("cases.txt"),
        include_str!("rules.txt"),
        include_str!("conditions.txt"),
        include_str!("groups.txt"),
    ];
    let cases: Vec<&str> = files.iter().flat_map(|file| file.split("\n=== ").skip(1)).collect();
    assert!(cases.len() > 190);
    let faults: Vec<String> = cases
        .into_iter()
        .filter(|case| !exceptions.iter().any(|name| case.starts_with(name)))
        .flat_map(|case| faults(case, environment))
        .collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

fn faults(case: &str, environment: &[(&str, &str)]) -> Vec<String> {
    let (header, text) = case.split_once('\n').unwrap_or((case, ""));
    let (name, wants) = header.rsplit_once(" | ").unwrap();
    let stats = if wants.contains("states=") { "--stats" } else { "" };
    let folder = Folder::new();
    let mut command = folder.command(&format!("check - --format json {stats}"));
    command.envs(environment.iter().copied());
    let run = Run::of(command, format!("{text}\n"));
    let puzzle = run.records("puzzle").pop().unwrap_or_default();
    let diagnostics = run.records("diagnostic");

    let holds = |want: &&str| match want.split_once('=').unwrap() {
        ("exit", code) => run.exit.to_string() == code,
        ("code", wanted) => diagnostics.iter().any(|found| {
            let (code, line) = wanted.split_once('@').unwrap_or((wanted, ""));
            (code == "*" || found["code"] == code)
                && (line.is_empty() || plain(&found["line"]) == line)
        }),
        (field, value) => plain(puzzle["moves"].get(field).unwrap_or(&puzzle[field])) == value,
    };
    let mut unmet: Vec<&str> = wants.split(' ').filter(|want| !holds(want)).collect();
    if !wants.contains("code=") && !diagnostics.is_empty() {
        unmet.push("no diagnostic");
    }
    unmet.iter().map(|want| format!("{name}: wanted {want}, but got {}", run.stdout)).collect()
}
