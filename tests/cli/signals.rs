//! Being stopped from outside.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use crate::harness::{EASY, ENDLESS, Folder, Run};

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

#[test]
fn an_interrupt_keeps_the_solutions_found_and_the_earlier_output() {
    let text =
        format!("puzzle \"A\"\n{EASY}puzzle \"B\"\nboard {{ A . }}\npuzzle \"C\"\n{ENDLESS}")
            + &format!("puzzle \"D\"\n{EASY}");
    let folder = Folder::new().with("a.slide", text).with("old.txt", "old");
    let mut command = folder.command("solve a.slide --write --threads 1 -o old.txt");
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    // The warning about B shows that A is solved.
    let mut warnings = BufReader::new(child.stderr.take().unwrap());
    warnings.read_line(&mut String::new()).unwrap();
    folder.shell(&format!("kill -INT {}", child.id())).exits(0);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(folder.text("a.slide").matches("solution").count(), 1);
    assert_eq!(folder.text("old.txt"), "old");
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
