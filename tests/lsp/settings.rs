//! Limits, switches, and invalid settings.

use serde_json::json;

use crate::client::{Client, ClientSupport};
use crate::fixtures::{CORNER, TOO_HARD};
use crate::text::{Encoding, each, string};

#[test]
fn an_undecided_search_runs_again_only_when_a_limit_is_raised() {
    let mut client =
        Client::start(Encoding::Utf16, ClientSupport::ALL, json!({ "timeLimit": 0.1 }));
    client.open(TOO_HARD);
    let undecided = client.wait_for_codes(&["undecided"]);
    assert!(string(&undecided[0]["message"]).contains("slide.timeLimit"));
    client.final_hover();
    client.configure(json!({ "timeLimit": 0.05 }));
    assert!(client.hover().contains("undecided within the limits"));
    client.configure(json!({ "timeLimit": 0 }));
    client.progress_of("Endless");
    assert!(client.hover().contains("searching…"));
}

#[test]
fn more_memory_settles_what_less_could_not() {
    let mut client =
        Client::start(Encoding::Utf16, ClientSupport::ALL, json!({ "memoryLimit": "1M" }));
    client.open("board { abcd / eFF. / .... }\nlabeled all\nexpect states 1\n");
    let undecided = client.wait_for_codes(&["undecided"]);
    assert!(string(&undecided[0]["message"]).contains("the memory limit ran out"), "{undecided}");
    client.configure(json!({ "memoryLimit": "512M" }));
    client.wait_for_codes(&["expectation-failed"]);
}

#[test]
fn a_new_limit_applies_to_a_running_search() {
    let mut client = Client::with(TOO_HARD);
    client.progress_of("Endless");
    client.configure(json!({ "timeLimit": 0.1 }));
    client.wait_for_codes(&["undecided"]);
}

#[test]
fn hints_and_lenses_can_be_turned_off() {
    let mut client = Client::with(CORNER);
    client.wait_for_counts(1);
    client.params_of("workspace/codeLens/refresh");
    client.discard_messages();
    client.configure(json!({ "inlayHints": false, "codeLens": false }));
    client.params_of("workspace/inlayHint/refresh");
    assert_eq!([client.ask("inlayHint"), client.ask("codeLens")], [json!([]), json!([])]);
}

#[test]
fn a_bad_setting_is_named_and_ignored() {
    let mut client = Client::with("");
    for (name, value) in [
        ("timeLimit", json!(-1)),
        ("memoryLimit", json!("lots")),
        ("threads", json!(1.5)),
        ("inlayHints", json!("no")),
    ] {
        client.configure(json!({ name: value }));
        let warning = client.params_of("window/showMessage");
        assert!(string(&warning["message"]).contains(&format!("slide.{name} is {value}")));
    }
    client.notify("workspace/didChangeConfiguration", json!({ "settings": null }));
    client.write(CORNER);
    assert_eq!(each(&client.wait_for_counts(1), "label").len(), 1);
}
