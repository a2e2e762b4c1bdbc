//! Which searches run. A restart shows as a count of states that falls.

use serde_json::json;

use crate::client::{Client, ClientSupport};
use crate::fixtures::{CORNER, TOO_HARD, TOO_MANY_STATES};
use crate::text::{Encoding, each, list, string};
use crate::wire::eventually;

const WRONG: &str = "puzzle \"Wrong\"\nboard { A . . }\ntarget A at right\nexpect 9\n";

fn states_in_hover(client: &mut Client) -> u64 {
    let hover = client.go_to("puzzle \"Endless\"").hover();
    let count = hover.split_once(" so far").unwrap().0.rsplit(' ').nth(1).unwrap();
    count.replace(',', "").parse().unwrap()
}

#[test]
fn progress_begins_reports_and_ends_when_the_file_closes() {
    let mut client = Client::with(TOO_HARD);
    let token = client.params_of("window/workDoneProgress/create")["token"].take();
    for kind in ["begin", "report"] {
        let progress = client.params_of("$/progress");
        assert_eq!((&progress["token"], string(&progress["value"]["kind"])), (&token, kind));
        assert!(string(&progress["value"]["message"]).starts_with("Endless: depth"));
    }
    client.close();
    client.wait_for_progress_end();
}

#[test]
fn edits_that_keep_the_meaning_do_not_restart_a_search() {
    let mut client = Client::with(&format!("// one\n{TOO_HARD}{CORNER}"));
    client.progress_of("Endless");
    for (old, new) in [
        ("// one", "// two"),
        ("labeled all", "labeled   all // three\nnote \"four\""),
        ("3, 3", "3, 2"),
        ("A . .", "A . ·"),
        ("labeled", "moves unit\nlabeled"),
    ] {
        let before = states_in_hover(&mut client);
        client.replace(old, new);
        assert!(states_in_hover(&mut client) >= before, "{new}");
    }
}

#[test]
fn a_search_that_has_ended_is_not_repeated_even_after_an_undo() {
    let mut client =
        Client::start(Encoding::Utf16, ClientSupport::ALL, json!({ "timeLimit": 0.2 }));
    client.open(&format!("// one\n{TOO_HARD}{CORNER}"));
    client.wait_for_codes(&["undecided"]);
    for (old, new) in [("// one", "// two"), ("3, 3", "3, 2"), ("labeled all", "labeled  all")] {
        client.replace(old, new);
        assert_eq!(each(&client.diagnostics(), "code"), ["undecided"], "{new}");
    }
    client.replace("labeled ", "labeled?");
    client.diagnostics();
    client.replace("labeled?", "labeled ");
    assert_eq!(each(&client.diagnostics(), "code"), ["undecided"]);
}

#[test]
fn editing_the_puzzle_cancels_its_search_and_nothing_of_it_is_kept() {
    let mut client = Client::with(TOO_HARD);
    client.progress_of("Endless");
    client.write(TOO_MANY_STATES);
    client.wait_for_progress_end();
    client.write(TOO_HARD);
    assert_eq!(client.diagnostics(), json!([]));
    client.progress_of("Endless");
    assert_eq!(client.ask("inlayHint"), json!([]));
}

#[test]
fn a_search_stops_when_its_question_goes_and_the_rest_are_still_answered() {
    let mut client = Client::with(&format!("{TOO_MANY_STATES}expect states 1\n"));
    client.progress_of("Vast");
    client.replace("expect states 1\n", "");
    client.wait_for_progress_end();
    client.wait_for_counts(1);
}

#[test]
fn a_search_for_a_hover_stops_at_the_next_edit() {
    let mut client = Client::with(TOO_MANY_STATES);
    client.hover();
    client.wait_for_counts(1);
    client.progress_of("Vast");
    client.replace("labeled all", "labeled all // a comment");
    client.wait_for_progress_end();
}

#[test]
fn a_search_stops_though_a_request_was_looking_at_its_text() {
    let mut client = Client::start(Encoding::Utf16, ClientSupport::NONE, json!({}));
    client.open(TOO_HARD);
    client.progress_of("Endless");
    let id = client.begin("textDocument/codeAction", client.params(json!({})));
    client.ask("foldingRange");
    client.write(CORNER);
    client.wait_for_progress_end();
    // On a slow machine the request may have given up before the edit.
    assert!(
        client
            .answer(id)
            .map_or_else(|error| error["code"] == -32801, |actions| actions == json!([]))
    );
}

#[test]
fn the_edited_puzzle_goes_first() {
    let mut client = Client::start(Encoding::Utf16, ClientSupport::ALL, json!({ "threads": 1 }));
    client.open(&format!("{TOO_HARD}{WRONG}"));
    client.progress_of("Endless");
    assert_eq!(client.ask("inlayHint"), json!([]));
    client.replace("A . .", "A . . .");
    client.wait_for_codes(&["expectation-failed"]);
    client.replace("expect 9\n", &format!("expect 9\n\n{CORNER}expect 9\n"));
    client.wait_for_codes(&["expectation-failed"; 2]);
}

#[test]
fn a_new_file_and_a_hovered_puzzle_do_not_wait_for_a_long_search() {
    let mut client = Client::with(TOO_HARD);
    client.progress_of("Endless");
    client.uri = "file:///second.slide".to_owned();
    client.open(&format!("{WRONG}{CORNER}"));
    client.wait_for_codes(&["expectation-failed"]);
    assert!(client.go_to("puzzle \"Corner").final_hover().contains("unit moves: **4**"));
}

#[test]
fn every_puzzle_of_a_long_file_is_searched() {
    let puzzle = |gaps: usize| {
        format!("puzzle \"{gaps}\"\nboard {{ A{} }}\ntarget A at right\n", ".".repeat(gaps))
    };
    let mut client = Client::with(&(1..=100).map(puzzle).collect::<String>());
    client.replace("puzzle", "expect unit ..99\npuzzle");
    client.wait_for_codes(&["expectation-failed"]);
    assert_eq!(list(&client.wait_for_counts(100)).len(), 100);
}

#[test]
#[cfg(target_os = "linux")]
fn rapid_edits_leave_the_last_diagnostics_and_no_search_thread() {
    let mut client =
        Client::start(Encoding::Utf16, ClientSupport::ALL, json!({ "timeLimit": 0.2 }));
    client.open(TOO_HARD);
    for edit in 0..200 {
        client.write(
            &TOO_HARD.replace("b at 6, 1", &format!("b at {}, {}", 2 + edit % 5, 1 + edit % 4)),
        );
        client.ask("foldingRange");
    }
    client.wait_for_codes(&["undecided"]);
    // The threads of the pool that a search starts are named `worker`.
    let threads = format!("/proc/{}/task", client.wire.process.id());
    let is_search = |thread: std::fs::DirEntry| {
        std::fs::read_to_string(thread.path().join("comm"))
            .is_ok_and(|name| name == "search\n" || name == "worker\n")
    };
    eventually(|| (!std::fs::read_dir(&threads).unwrap().flatten().any(is_search)).then_some(()));
}

/// A route takes a moment to find, and a proof far longer than any test.
const ROOMY: &str = "puzzle \"Roomy\"\nboard { AABCD / AAEFG / HIJJK / LMNOK / P..QR / SSTUV / W..XY }\nlabeled all\ntarget A at bottom\n";

#[test]
fn the_verdict_comes_before_the_proof_for_the_puzzle_under_the_cursor() {
    let mut client =
        Client::start(Encoding::Utf16, ClientSupport::ALL, json!({ "timeLimit": 0, "threads": 1 }));
    client.open(&format!("{TOO_HARD}{ROOMY}"));
    client.progress_of("Endless");
    client.go_to("puzzle \"Roomy\"").actions();
    eventually(|| {
        let hints = client.ask("inlayHint");
        let is_in_roomy = |hint: &&serde_json::Value| hint["position"]["line"] == 5;
        list(&hints)
            .iter()
            .find(is_in_roomy)
            .filter(|hint| string(&hint["label"]).contains("between"))
            .map(drop)
    });
}

#[test]
fn the_server_and_the_command_share_what_they_have_proved() {
    let (cache, klotski) =
        (tempfile::tempdir().unwrap(), include_str!("../../examples/klotski.slide"));
    let check = |text: &str, seconds| {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_slidec"));
        command
            .env("SLIDEC_CACHE_DIR", cache.path())
            .env("SLIDEC_WORK_CLOCK", "1")
            .env_remove("SLIDEC_NO_CACHE");
        command
            .args(["check", "-", "--time-limit", seconds])
            .write_stdin(text)
            .output()
            .unwrap()
            .status
            .success()
    };
    let counts = |text: &str, seconds: f64| {
        let mut client = Client::remembering_in(cache.path(), json!({ "timeLimit": seconds }));
        client.open(text);
        (each(&client.wait_for_counts(1), "label").join(" "), client)
    };
    // No search can do anything in a microsecond.
    assert!(!check(klotski, "0.000001") && check(klotski, "1000"));
    assert!(counts(klotski, 0.000_001).0.contains("81 finger"));

    let other = "board { ARRB / ARRB / CHHD / CabD / c.d. }\ntarget R at 4, 2\nmoves finger";
    assert!(!check(other, "0.000001"));
    let (hint, _server) = counts(other, 1000.0);
    eventually(|| check(other, "0.000001").then_some(()));
    assert_eq!(counts(other, 0.000_001).0, hint);
}
