//! Being stopped from outside.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde_json::Value;

use crate::harness::{BINARY, CACHE, EASY, ENDLESS, Folder, Run};

#[test]
fn ctrl_c_ends_the_search_and_keeps_what_is_known() {
    let text = format!("puzzle \"easy\"\n{EASY}puzzle \"hard\"\n{ENDLESS}");
    let folder = Folder::new().with("a.slide", text);
    let mut command = folder.command("check --format json --threads 1 --memory-limit 2G");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();

    // The first result shows that the handler is in place.
    let (mut output, mut stdout) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    output.read_line(&mut stdout).unwrap();
    let signal = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    output.read_to_string(&mut stdout).unwrap();

    let run = Run { stdout, ..child.wait_with_output().unwrap().into() }.exits(130);
    let verdicts = run.each("puzzle", "verdict");
    assert_eq!(verdicts[0], "solvable");
    // The signal may come before the second search has begun.
    assert!(verdicts[1..].iter().all(|verdict| verdict == "undecided"), "{run:#?}");
    assert_eq!(run.stderr, "");
}

/// Each signal, with the exit code that it gives.
const SIGNALS: [(&str, i32); 3] = [("INT", 130), ("TERM", 143), ("HUP", 129)];

/// The warning about B shows that A is solved, and C never is.
fn solving(folder: &Folder, mut command: Command) -> Child {
    // If the tests run under `nohup`, a child inherits the ignoring of SIGHUP, but not a handler.
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::new(AtomicBool::new(false)))
        .unwrap();
    let text =
        format!("puzzle \"A\"\n{EASY}puzzle \"B\"\nboard {{ A . }}\npuzzle \"C\"\n{ENDLESS}");
    std::fs::write(folder.path("a.slide"), text + &format!("puzzle \"D\"\n{EASY}")).unwrap();
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

fn stop(mut child: Child, signal: &str) -> Option<i32> {
    Folder::new().shell(&format!("kill -{signal} {}", child.id())).exits(0);
    child.wait().unwrap().code()
}

#[test]
fn a_signal_keeps_the_solutions_found_even_if_it_ends_the_terminal_too() {
    for (signal, exit) in SIGNALS {
        let folder = Folder::new();
        let mut child = solving(&folder, folder.command("solve a.slide --write --threads 1"));
        drop(child.stderr.take());
        assert_eq!(stop(child, signal), Some(exit));
        assert_eq!(folder.text("a.slide").matches("solution").count(), 1);
    }
}

#[test]
fn the_results_so_far_go_beside_the_earlier_output() {
    let folder = Folder::new().with("old.txt", "old");
    let partials = ["old.partial.txt", "old.partial-2.txt", "old.partial-3.txt"];
    for ((signal, exit), partial) in SIGNALS.into_iter().zip(partials) {
        let child = solving(&folder, folder.command("solve a.slide --threads 1 -o old.txt"));
        assert_eq!(stop(child, signal), Some(exit));
        assert_eq!(folder.text("old.txt"), "old");
        assert!(folder.text(partial).contains("right"));
    }
}

#[test]
fn a_hang_up_is_still_ignored_under_nohup() {
    let (folder, mut nohup) = (Folder::new(), Command::new("nohup"));
    nohup.args([BINARY, "solve", "a.slide", "--threads", "1"]).current_dir(folder.path("."));
    nohup.stdin(Stdio::null()).env("SLIDEC_CACHE_DIR", folder.path(CACHE));
    let child = solving(&folder, nohup);
    folder.shell(&format!("kill -HUP {}", child.id())).exits(0);
    assert_eq!(stop(child, "TERM"), Some(143));
}

#[test]
fn a_design_search_that_is_stopped_goes_on_where_it_was() {
    let (folder, search) = (Folder::new(), "design --rows 6 --columns 5 --threads 1");
    let finished = || {
        let mut files = std::fs::read_dir(folder.path(CACHE).join("design")).ok()?.flatten();
        let file = files.find(|it| !it.file_name().to_string_lossy().starts_with('.'))?;
        let saved: Value = serde_json::from_slice(&std::fs::read(file.path()).ok()?).unwrap();
        Some(saved["finished"].as_array().unwrap().len()).filter(|&count| count > 0)
    };
    let mut child = folder.command(&format!("{search} --time-limit 60")).spawn().unwrap();
    while finished().is_none() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert_eq!(stop(child, "TERM"), Some(143));
    let before = finished().unwrap();
    folder.run(&format!("{search} --time-limit 0.01")).exits(3);
    assert!(finished().unwrap() >= before);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    // More than a pipe holds, so that the write fails however late the pipe is closed.
    let note = "x".repeat(1 << 20);
    let folder = Folder::new().with("a.slide", format!("{EASY}note \"{note}\"\n"));
    let mut command = folder.command("check --format json");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(Run::from(child.wait_with_output().unwrap()).exits(141).stderr, "");
}
