//! Today's binary keeps the promises of every release.

use std::fs;

use serde_json::Value;

use crate::frozen::{keeps, releases};
use crate::harness::{Folder, piped};

fn agrees(found: &str, promised: &str) -> bool {
    match (serde_json::from_str::<Value>(found), serde_json::from_str(promised)) {
        (Ok(found), Ok(promised)) => keeps(&found, &promised),
        _ => found == promised,
    }
}

#[cfg(unix)]
#[test]
fn each_command_gives_what_it_gave() {
    for release in releases() {
        let files =
            fs::read_dir(&release).unwrap().map(Result::unwrap).filter(|it| it.path().is_file());
        let folder = files.fold(Folder::new(), |folder, file| {
            folder.with(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap())
        });
        for case in format!("\n{}", folder.text("transcript.txt")).split("\n$ ").skip(1) {
            let mut lines = case.lines();
            let (script, exit) = (lines.next().unwrap(), lines.next().unwrap());
            let (run, promised) = (folder.shell(script), lines.collect::<Vec<&str>>());
            assert_eq!(format!("? {}", run.exit), exit, "{script}\n{}", run.stderr);
            assert_eq!(run.stdout.lines().count(), promised.len(), "{script}\n{}", run.stdout);
            for (found, promised) in run.stdout.lines().zip(promised) {
                assert!(agrees(found, promised), "{script}\n   found {found}\npromised {promised}");
            }
        }
    }
}

#[test]
fn no_flag_or_value_is_gone() {
    for release in releases() {
        for line in fs::read_to_string(release.join("flags.txt")).unwrap().lines() {
            let (command, promised) = line.split_once(':').unwrap();
            let help = piped(&format!("{command} --help"), "").exits(0).stdout;
            let words: Vec<&str> = help.split(|c: char| !c.is_alphanumeric() && c != '-').collect();
            for word in promised.split_whitespace() {
                assert!(words.contains(&word), "{command} has lost {word}");
            }
        }
    }
}

#[test]
fn no_diagnostic_code_is_gone() {
    for release in releases() {
        for code in fs::read_to_string(release.join("codes.txt")).unwrap().lines() {
            piped(&format!("explain {code}"), "").exits(0);
        }
    }
}
