//! An edit never lands on a text that it was not made for.

use serde_json::json;

use crate::client::{Client, ClientSupport};
use crate::fixtures::{CORNER, TOO_HARD};
use crate::text::Encoding;

const INSERT: &str = "Insert an optimal solution (unit)";
const REFUSAL: &str = "The text has changed since this action was offered.";

/// The clients for which the server makes an edit only once the action is chosen.
fn clients() -> impl Iterator<Item = Client> {
    let support = ClientSupport::every_combination().filter(|can| can.resolve || can.apply_edit);
    support.map(|support| Client::start(Encoding::Utf16, support, json!({})))
}

#[test]
fn after_a_change_an_action_is_refused_or_names_its_version() {
    for mut client in clients() {
        for (source, title) in [(CORNER, INSERT), ("$0bord { A . }\n", "Write `board`")] {
            client.open(source);
            let (action, version) = (client.action(title), client.version);
            client.write(&format!("// A new line\n{source}"));
            if action["edit"].is_null() {
                assert_eq!(client.choose(&action), Err(REFUSAL.to_owned()));
            } else {
                assert_eq!(
                    action["edit"]["documentChanges"][0]["textDocument"]["version"],
                    version
                );
            }
            client.close();
        }
    }
}

#[test]
fn a_file_that_is_opened_again_is_another_text_under_the_same_version() {
    for mut client in clients() {
        client.open(CORNER);
        let action = client.action(INSERT);
        client.close();
        client.open("board { A . }\ntarget A at right\n");
        assert_eq!(client.choose(&action), Err(REFUSAL.to_owned()));
    }
}

#[test]
fn a_change_during_the_search_ends_it_with_a_refusal() {
    let mut client = Client::start(Encoding::Utf16, ClientSupport::RESOLVE_ONLY, json!({}));
    client.open(TOO_HARD);
    let action = client.action(INSERT);
    let id = client.begin("codeAction/resolve", action);
    client.progress_of("Endless");
    client.write(CORNER);
    assert_eq!(client.answer(id).unwrap_err()["code"], -32801);
    client.wait_for_progress_end();
}
