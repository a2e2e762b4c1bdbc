//! The only escape codes that reach a terminal are the colours that were asked for.

use crate::harness::{Folder, Run, UNSOLVABLE, piped};

fn is_colored(flags: &str, variables: &[&str]) -> bool {
    let folder = Folder::new();
    let mut command = folder.command(&format!("check - {flags}"));
    command.envs(variables.iter().map(|name| (name, "1")));
    Run::of(command, UNSOLVABLE).exits(1).stdout.contains('\u{1B}')
}

#[test]
fn the_flag_outranks_the_environment() {
    assert!(!is_colored("", &[]));
    assert!(is_colored("", &["CLICOLOR_FORCE"]));
    assert!(!is_colored("", &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(is_colored("--color always", &["NO_COLOR"]));
    assert!(!is_colored("--color never", &["CLICOLOR_FORCE"]));
    assert!(!is_colored("--color always --format json", &[]));
}

#[test]
fn colour_changes_nothing_else() {
    let colored = piped("check - --color always", UNSOLVABLE).stdout;
    assert_eq!(
        anstream::adapter::strip_str(&colored).to_string(),
        piped("check -", UNSOLVABLE).stdout
    );
}

#[cfg(unix)]
#[test]
fn escapes_in_names_and_paths_are_inert() {
    let name = "\u{1B}[31mred\u{7}\u{9B}0m";
    let puzzle = format!("puzzle \"{name}\"\nboard   {{ A . }} // {name}\ntarget A at right\n");
    let folder = Folder::new().with(&format!("{name}.slide"), puzzle.repeat(2));
    let checks =
        ["human", "concise", "github", "json"].map(|format| format!("check --format {format}"));
    let listings = ["text", "moves", "boards", "markdown", "svg", "html", "json"]
        .map(|format| format!("solve . --format {format}"));
    let others = ["render . --animate", "fmt --diff", "fmt", "solve . --write"];
    for command in checks.iter().chain(&listings).map(String::as_str).chain(others) {
        let Run { stdout, stderr, .. } = folder.run(command);
        assert!(stdout.contains("red"), "{command}: {stdout:?}");
        let printed = stdout + &stderr;
        assert!(!printed.contains(|c: char| c.is_control() && c != '\n'), "{command}: {printed:?}");
    }
}
