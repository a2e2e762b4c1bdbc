//! Exit codes take precedence in the order 2, 1, 3, 0.

use crate::harness::{EASY, ENDLESS, Folder, NO_TARGET, UNSOLVABLE, piped};

#[test]
fn the_gravest_outcome_decides_in_any_order() {
    let folder = Folder::new().with("fine", EASY).with("open", ENDLESS).with("faulty", UNSOLVABLE);
    let by_gravity = [("fine", 0), ("open", 3), ("faulty", 1), ("missing", 2)];
    for (rank, (worst, code)) in by_gravity.into_iter().enumerate() {
        for (other, _) in &by_gravity[..=rank] {
            folder.run(&format!("check --memory-limit 1M {worst} {other}")).exits(code);
            folder.run(&format!("solve --memory-limit 1M {other} {worst}")).exits(code);
        }
    }
}

#[test]
fn a_warning_fails_only_when_denied() {
    piped("check -", NO_TARGET).exits(0);
    piped("check - --deny-warnings", NO_TARGET).exits(1);
    piped("check - --deny-warnings", format!("{NO_TARGET}allow no-target\n")).exits(0);
}

#[test]
fn bad_arguments_give_2_and_name_the_culprit() {
    for (arguments, culprit) in [
        ("chekc", "chekc"),
        ("solve", "PATH"),
        ("check - --format xml", "xml"),
        ("check - --threads 0", "--threads"),
        ("check - --time-limit soon", "seconds"),
        ("check - --memory-limit 512", "without a unit"),
        ("solve - --write --format json", "--write"),
    ] {
        let run = piped(arguments, "").exits(2);
        assert!(run.stdout.is_empty() && run.stderr.contains(culprit), "{run:#?}");
    }
}
