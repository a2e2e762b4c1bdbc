//! The pages of `slidec explain` tell the truth.

use std::process::Command;

use crate::harness::{BINARY, Run, after_each_fix, checked, code_blocks, piped};

/// Each code that the binary lists, with its page.
fn pages() -> Vec<(String, String)> {
    let list = piped("explain", "").exits(0).stdout;
    let codes = list.lines().map(|line| line.split(' ').next().unwrap().to_owned());
    let pages: Vec<_> = codes
        .map(|code| (code.clone(), piped(&format!("explain {code}"), "").exits(0).stdout))
        .collect();
    assert!(pages.len() > 40);
    pages
}

/// A `slide` block may open with the command that checks it. An `sh` block ends with one.
fn run((language, text): (&str, &str)) -> Run {
    if language == "sh" {
        let mut shell = Command::new("sh");
        let script = format!("slidec() {{ \"$0\" \"$@\" --format json; }}\n{text}");
        shell.args(["-c", &script, BINARY]);
        return Run::of(shell, "");
    }
    let flags = text.lines().next().and_then(|line| line.strip_prefix("// slidec check"));
    piped(&format!("check - --format json {}", flags.unwrap_or_default()), text)
}

#[test]
fn each_page_shows_its_diagnostic_and_then_the_correction() {
    for (code, page) in pages() {
        let summary = page.lines().nth(2).unwrap();
        assert!((1..70).contains(&summary.chars().count()), "{code}: {summary}");
        let [faulty, fixed] = code_blocks(&page)[..] else { panic!("{code} needs two examples") };
        if faulty.0 == "slide" || cfg!(unix) {
            assert_eq!(run(faulty).codes(), [code.as_str()]);
        }
        let fixed = run(fixed);
        assert!(fixed.is_clean(), "{code}: {fixed:#?}");
    }
}

#[test]
fn each_fix_removes_its_diagnostic() {
    let mut tried = 0;
    for (code, page) in pages() {
        let faulty @ ("slide", text) = code_blocks(&page)[0] else { continue };
        for fixed in after_each_fix(text, &run(faulty).record("diagnostic")) {
            assert!(!checked(&fixed).codes().contains(&code), "{code} is still in:\n{fixed}");
            tried += 1;
        }
    }
    assert!(tried > 25);
}

#[test]
fn a_misspelt_code_gets_a_suggestion() {
    let run = piped("explain split-blok", "").exits(2);
    assert_eq!(run.stderr, "error: there is no code `split-blok`; did you mean `split-block`?\n");
}
