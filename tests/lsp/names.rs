//! Highlight, definition, references and rename.

use serde_json::{Value, json};

use crate::client::Client;
use crate::text::{ENCODINGS, list, string};

const TWO: &str = "\
puzzle \"🚗\"
board { 🚕🚗🚗. }
target $0🚗 at right // 🚗
solution { 🚗:R }
puzzle \"Other\"
board { 🚗. }
";

/// The text with brackets round each place.
fn marked(client: &Client, places: &[Value]) -> String {
    let edit = |place: &Value| json!({ "range": place["range"], "newText": format!("[{}]", client.slice(&place["range"])) });
    client.encoding.apply(&client.text, &places.iter().map(edit).collect())
}

fn renamed(source: &str, name: &str) -> Result<String, String> {
    let [first, second] = ENCODINGS.map(|encoding| {
        let mut client = Client::with_encoding(encoding, source);
        let edit = client.ask_with("rename", json!({ "newName": name }));
        edit.map(|edit| client.edited(&edit)).map_err(|error| string(&error["message"]).to_owned())
    });
    assert_eq!(first, second);
    first
}

#[test]
fn a_block_is_found_throughout_its_own_puzzle() {
    for encoding in ENCODINGS {
        let mut client = Client::with_encoding(encoding, TWO);
        let uses = client.text.replace("🚗 at", "[🚗] at").replace("🚗:", "[🚗]:");
        for method in ["documentHighlight", "references"] {
            let places = client.ask(method);
            assert_eq!(marked(&client, list(&places)), uses.replace("🚗🚗", "[🚗][🚗]"));
        }
        let places =
            client.ask_with("references", json!({ "context": { "includeDeclaration": false } }));
        assert_eq!(marked(&client, list(&places.unwrap())), uses);
        let definition = client.ask("definition");
        assert_eq!(marked(&client, &[definition]), client.text.replace("🚗🚗", "[🚗]🚗"));
        let range = client.ask("prepareRename");
        assert_eq!(client.slice(&range), "🚗");
        assert_eq!(client.go_to("right").ask("prepareRename"), Value::Null);
    }
}

#[test]
fn rename_keeps_a_compact_grid_or_spaces_it_out() {
    let expected = |board: &str, name: &str| {
        Ok(TWO.replace("🚕🚗🚗.", board).replace("$0🚗", name).replace("🚗:", &format!("{name}:")))
    };
    assert_eq!(renamed(TWO, "X"), expected("🚕XX.", "X"));
    assert_eq!(renamed(TWO, "car"), expected("🚕 car car .", "car"));
    assert_eq!(
        renamed("board { $0Ab / .. }\ntarget { .. / bA }\n", "car").as_deref(),
        Ok("board { car b / . . }\ntarget { . . / b car }\n"),
    );
}

#[test]
fn renaming_a_name_in_a_default_reaches_every_puzzle() {
    let text = "target X at right\npuzzle \"a\"\nboard { X. }\npuzzle \"b\"\nboard { .X. }\n";
    for (place, cursor) in [("X at", "$0X at"), (".X.", ".$0X.")] {
        assert_eq!(renamed(&text.replace(place, cursor), "🚗"), Ok(text.replace('X', "🚗")));
    }
}

#[test]
fn a_puzzle_with_its_own_target_is_renamed_alone() {
    let shared = "lengthwise all\ntarget A at right\npuzzle \"a\"\nboard { AA. }\npuzzle \"b\"\n";
    let own = "board { $0AA. / ZZ. }\ntarget Z at right\n";
    assert_eq!(
        renamed(&format!("{shared}{own}"), "B"),
        Ok(format!("{shared}{}", own.replace("$0AA", "BB")))
    );
    let from_default = format!("{}{}", shared.replace("A at", "$0A at"), own.replace("$0", ""));
    assert_eq!(
        renamed(&from_default, "B"),
        Ok(format!("{}{}", shared.replace('A', "B"), own.replace("$0", "")))
    );
}

#[test]
fn rename_refuses_what_would_change_the_puzzle() {
    for (source, name, reason) in [
        (TWO, "🚕", "already named"),
        (TWO, "all", "A name is made of"),
        (TWO, "a b", "A name is made of"),
        (TWO, "", "A name is made of"),
        ("$0board { A . }\n", "B", "no block here"),
        ("board { $01 2 . }\ntarget ordered\n", "3", "mean something else"),
        (
            "target $0X at right\npuzzle \"a\"\nboard { X. }\npuzzle \"b\"\nboard { YX. }\n",
            "Y",
            "already named",
        ),
    ] {
        let refusal = renamed(source, name).unwrap_err();
        assert!(refusal.contains(reason), "{name}: {refusal}");
    }
}
