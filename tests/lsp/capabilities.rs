//! Editors that can do less, or do it differently.

use serde_json::{Value, json};

use crate::client::{Client, ClientSupport};
use crate::fixtures::{CORNER, TOO_HARD};
use crate::text::{Encoding, each, list, string};
use crate::wire::eventually;

fn client(source: &str, adjust: impl FnOnce(&mut Value)) -> Client {
    let adjust = |params: &mut Value| adjust(&mut params["capabilities"]);
    let mut client = Client::start_with(Encoding::Utf16, ClientSupport::ALL, json!({}), adjust);
    client.open(source);
    client
}

#[test]
fn an_action_that_needs_a_search_is_a_command_and_resolves_at_once() {
    let mut client = Client::with(TOO_HARD);
    let action = client.action("Insert an optimal solution (unit)");
    assert_eq!(action["command"]["command"], "slide.insertSolution");
    assert_eq!(client.request("codeAction/resolve", action.clone()), Ok(action));
}

#[test]
fn without_a_refresh_the_first_hints_have_the_counts() {
    let klotski = "board { ARRB / ARRB / CHHD / CabD / c..d }\ntarget R at 4, 2\n";
    let mut client = client(klotski, |it| it["workspace"]["inlayHint"] = json!({}));
    assert_eq!(each(&client.ask("inlayHint"), "label"), ["116 unit, 90 straight, 81 finger moves"]);
}

#[test]
fn plain_text_has_no_markup() {
    let mut client = client("puzzle \"a*b_\"\nboard { * . }\ntarget * at right\n", |it| {
        it["textDocument"]["hover"] = json!({ "contentFormat": ["plaintext"] });
        it["textDocument"]["completion"] =
            json!({ "completionItem": { "documentationFormat": ["plaintext"] } });
    });
    assert!(client.final_hover().starts_with("a*b_: solvable\n\n- unit moves: 1\n"));
    assert!(
        client
            .go_to("target")
            .hover()
            .contains("`*` touches the right edge, for example:\n\n. *\n")
    );
    assert_eq!(client.ask("hover")["contents"]["kind"], "plaintext");
    assert_eq!(client.ask("completion")[0]["documentation"]["kind"], "plaintext");
}

#[test]
fn a_plain_editor_gets_commands_flat_symbols_and_no_related_information() {
    let mut client = client(&format!("{CORNER}{CORNER}"), |it| it["textDocument"] = json!({}));
    assert!(list(&client.diagnostics()).iter().all(|it| it.get("relatedInformation").is_none()));
    let symbols = client.ask("documentSymbol");
    assert_eq!(
        (&symbols[1]["name"], &symbols[1]["containerName"]),
        (&json!("board"), &json!("Corner"))
    );
    let command = client.action("Insert an optimal solution (unit)");
    assert_eq!(command["command"], "slide.insertSolution");
    assert!(client.choose(&json!({ "command": command })).unwrap().contains("solution unit"));
}

#[test]
fn settings_are_pulled_and_removed_ones_are_forgotten() {
    let mut client = client(CORNER, |it| it["workspace"]["configuration"] = true.into());
    client.replies = false;
    for (settings, lenses) in [(json!({ "codeLens": false }), 0), (json!(null), 1)] {
        let request = client.take(|message| message["method"] == "workspace/configuration");
        assert_eq!(request["params"]["items"][0]["section"], "slide");
        client.wire.send(json!({ "id": request["id"], "result": [settings] }));
        client.wait_for_counts(1);
        eventually(|| (list(&client.ask("codeLens")).len() == lenses).then_some(()));
        client.notify("workspace/didChangeConfiguration", json!({ "settings": null }));
    }
    client.configure(json!({ "codeLens": false }));
    client.configure(json!({}));
    assert_eq!(list(&client.ask("codeLens")).len(), 1);
}

#[test]
fn the_server_registers_for_the_settings_that_it_pulls_if_it_may() {
    for may_register in [true, false] {
        let mut client = client(CORNER, |it| {
            it["workspace"]["configuration"] = true.into();
            it["workspace"]["didChangeConfiguration"] =
                json!({ "dynamicRegistration": may_register });
        });
        client.params_of("workspace/configuration");
        let request = client.inbox.iter().find(|it| it["method"] == "client/registerCapability");
        assert_eq!(
            request.map(|request| each(&request["params"]["registrations"], "method")),
            may_register.then(|| vec!["workspace/didChangeConfiguration"])
        );
    }
}

#[test]
fn only_an_editor_that_prepares_renames_gets_rename_options() {
    for (rename, offer) in [
        (json!({ "prepareSupport": true }), json!({ "prepareProvider": true })),
        (json!({ "prepareSupport": false }), json!(true)),
        (json!({}), json!(true)),
    ] {
        let client = client(CORNER, |it| it["textDocument"]["rename"] = rename);
        assert_eq!(client.capabilities["renameProvider"], offer);
    }
}

#[test]
fn a_rename_that_reaches_other_puzzles_asks_first() {
    let text = "target X at right\npuzzle \"a\"\nboard { $0X. }\npuzzle \"b\"\nboard { .X. }\n";
    let mut client =
        client(text, |it| it["workspace"]["workspaceEdit"]["changeAnnotationSupport"] = json!({}));
    client.ask("prepareRename");
    let warning = client.params_of("window/showMessage")["message"].take();
    assert!(string(&warning).contains("changes 2 puzzles"), "{warning}");
    let edit = client.ask_with("rename", json!({ "newName": "Y" })).unwrap();
    assert_eq!(
        edit["changeAnnotations"]["warning"],
        json!({ "label": warning, "needsConfirmation": true })
    );
    assert_eq!(
        list(&client.ask("references")).len(),
        list(&edit["documentChanges"][0]["edits"]).len()
    );
}
